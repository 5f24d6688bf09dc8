"""The bodies and answers of the match routes, and what the other routes share with them."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from games.lobby.invitations import MOST_PER_TABLE
from games.rules import GAMES
from games.rules.options import options_schema
from games.site.api import Body

# Only described here: the rules check them, and name the option that is wrong.
_BY_GAME = [{"title": game.title, **options_schema(game.options)} for game in GAMES.values()]
HouseRules = Annotated[
    dict[str, Any],
    WithJsonSchema({"type": "object", "additionalProperties": True, "anyOf": _BY_GAME}),
]


class NewMatch(Body):
    game: str = Field(examples=list(GAMES))
    seats: int = Field(description="The caller and the bots included", examples=[4])
    options: HouseRules | None = None
    turn_seconds: int | None = Field(None, description="5 to 600, 3600 to 1209600, or no clock")
    bank_seconds: int | None = Field(None, description="Unused time is kept, up to this much")
    night_pause: bool | None = Field(False, description="For turns of 1 to 12 hours")
    rated: bool | None = False
    private: bool | None = False
    tracker: bool | None = Field(None, description="By default, on by correspondence")
    bots: list[str] | None = Field(None, examples=[["easy", "plain", "hard"]])
    club: str | None = Field(
        None, pattern="^[A-Za-z0-9]*$", min_length=1, description="For its members only"
    )
    invite: list[str] | None = Field(None, max_length=MOST_PER_TABLE, description="Names")


class Join(Body):
    seed: str | None = Field(None, description="32 random bytes as hex, mixed into the shuffle")


class NewBots(Body):
    level: str = Field(examples=["plain"])
    count: int | None = Field(None, description="By default, as many as fill the table")


class Removal(Body):
    name: str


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


class Finish(BaseModel):
    place: int | None
    left: str | None = Field(description="How the player left, in a word or two")


class Result(BaseModel):
    headline: str
    reasons: list[str]
    void: bool
    seats: list[Finish]
    rematch_refusal: str | None = Field(description="Why the caller can have no rematch just now")


class Record(Answer):
    format: int
    game: str
    rules: int
    options: dict[str, Any]
    players: list[str]
    events: list[Event]
    result: dict[str, Any]
