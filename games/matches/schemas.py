"""The bodies and answers of the match routes, and what the other routes share with them."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from games.site.api import Body


class Replacement(Body):
    seat: int


class Vote(Body):
    agree: bool = True


class Orders(Body):
    """All of a player's standing orders; `{}` revokes them. Each game knows its own fields."""

    model_config = ConfigDict(extra="allow")


class Move(BaseModel):
    model_config = ConfigDict(strict=True)

    seq: int = Field(description="Of the view that the move was chosen from")
    type: str = Field(examples=["play", "pass", "give", "flip"])
    cards: list[str] | None = None
    target: str | int | None = Field(None, description="A card or a seat, if `legal` names one")


class Answer(BaseModel):
    """Each game adds fields of its own."""

    model_config = ConfigDict(extra="allow")


class Player(Answer):
    name: str
    bot: str | None
    left: bool


class View(Answer):
    id: str
    game: str
    status: Literal["open", "playing", "finished", "cancelled"]
    seq: int
    seats: int
    options: dict[str, Any]
    turn_seconds: int | None
    bank_seconds: int | None
    night_pause: bool
    private: bool
    rated: bool
    players: list[Player]
    seat: int | None
    to_act: list[int]
    legal: list[dict[str, Any]]
    hand: list[str] | None
    counts: list[int]
    table: list[dict[str, Any]]
    scores: list[int] | None
    orders: dict[str, Any]
    deadline: str | None
    commitment: str | None
    places: list[int] | None


class Event(Answer):
    seq: int
    at: str
    type: str


class Events(BaseModel):
    events: list[Event]


class Matches(BaseModel):
    matches: list[View]
    next: int | None


class Finish(BaseModel):
    place: int | None
    left: str | None = Field(description="How the player left, in a word or two")


class Result(BaseModel):
    headline: str
    reasons: list[str]
    void: bool
    seats: list[Finish]
    rematch_refusal: str | None = Field(description="Why the caller can have no rematch just now")
    series_score: str | None = Field(None, description="In words, once there has been a rematch")


class Record(Answer):
    format: int
    game: str
    rules: int
    options: dict[str, Any]
    players: list[str]
    events: list[Event]
    result: dict[str, Any]
