"""Hints and reviews."""

from typing import Any, Literal

from ninja import Router
from pydantic import BaseModel, Field

from games.coach.reviews import ask_for_review, report_of, review_of, seat_to_advise
from games.matches import bot_moves, store
from games.rules.events import Json
from games.site import limits
from games.site.api import REFUSALS, PlayerRequest

router = Router(tags=["reviews"])


class Hint(BaseModel):
    seq: int
    move: dict[str, Any]


class ReviewedDecision(BaseModel):
    seq: int = Field(description="Of the move in the log")
    hand_number: int
    move: dict[str, Any]
    points: float = Field(description="Expected from this hand, after the move made")
    best_move: dict[str, Any]
    best_points: float
    margin: float = Field(description="A difference up to this may be sampling noise")
    mistake: bool


class RatedDeal(BaseModel):
    seq: int
    hand_number: int
    luck: float = Field(description="Expected points above those of an average deal in that post")
    better_than: int = Field(description="The percentage of deals that are worse")


class Review(BaseModel):
    status: Literal["unasked", "working", "done", "failed"]
    done: int = 0
    total: int | None = None
    decisions: list[ReviewedDecision] = []
    costliest: list[int] = Field([], description="The seqs of the worst mistakes, worst first")
    deals: list[RatedDeal] = []


@router.get("/matches/{id}/hint", response={200: Hint, **REFUSALS})
def get_hint(request: PlayerRequest, id: str) -> Json:
    """Gives the hard bot's choice for the caller's turn, in an unrated match against bots alone."""
    table = store.read(id)
    number = seat_to_advise(table, request.auth)
    limits.spend("hint", request.auth)
    return {"seq": table.progress.seq, "move": bot_moves.hint(table, number)}


@router.post("/matches/{id}/review", response={200: Review, **REFUSALS})
def request_review(request: PlayerRequest, id: str, seat: int | None = None) -> Json:
    """Starts the review of the caller's play in a finished match, unless there is one already.

    The staff may name any `seat` of a rated match.
    """
    return report_of(ask_for_review(store.read(id), request.auth, seat))


@router.get("/matches/{id}/review", response={200: Review, **REFUSALS})
def get_review(request: PlayerRequest, id: str, seat: int | None = None) -> Json:
    """Says how far the caller's review has come, and its findings once it is done."""
    return report_of(review_of(store.read(id), request.auth, seat))
