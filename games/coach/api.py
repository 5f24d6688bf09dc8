"""Hints, reviews and progress."""

from typing import Any, Literal

from ninja import Router
from pydantic import BaseModel, Field

from games.coach.progress import Progress
from games.coach.reviews import ask_for_review, report_of, review_of, seat_to_advise
from games.coach.sentences import explained
from games.matches import bot_moves, store
from games.puzzles import tries
from games.rules.events import Json
from games.site import limits
from games.site.api import REFUSALS, PlayerRequest

router = Router(tags=["reviews"])


class Hint(BaseModel):
    seq: int
    move: dict[str, Any]
    theme: str
    reason: str = Field(description="It rests on nothing that the seat may not know")


class ReviewedDecision(BaseModel):
    seq: int = Field(description="Of the move in the log")
    hand_number: int
    move: dict[str, Any]
    points: float = Field(description="Expected from this hand, after the move made")
    best_move: dict[str, Any]
    best_points: float
    margin: float = Field(description="A difference up to this may be sampling noise")
    mistake: bool
    chance: float | None = Field(None, description="Of winning the match, before the move")
    gain: float | None = Field(None, description="For a fine move: what the obvious one would lose")
    theme: str | None = Field(None, description="For a mistake or a fine move, as is `reason`")
    reason: str | None = None
    line: list[dict[str, Any]] = Field([], description="Every seat's moves, from the better one on")
    line_events: list[dict[str, Any]] = Field([], description="The same, with what follows each")
    legal: list[dict[str, Any]] = Field([], description="For a mistake: the moves that there were")
    good_moves: list[dict[str, Any]] = Field([], description="Those about as good as the best")


class RatedDeal(BaseModel):
    seq: int
    hand_number: int
    points: float | None = Field(None, description="Expected from this hand")
    chance: float | None = Field(None, description="Of winning the match")
    luck: float = Field(description="Expected points above those of an average deal in that post")
    better_than: int = Field(description="The percentage of deals that are worse")


class Review(BaseModel):
    status: Literal["unasked", "working", "done", "failed"]
    done: int = 0
    total: int | None = None
    decisions: list[ReviewedDecision] = []
    costliest: list[int] = Field([], description="The seqs of the worst mistakes, worst first")
    deals: list[RatedDeal] = []


class CostlyTheme(BaseModel):
    theme: str
    mistakes: int
    loss: float


class BotRecord(BaseModel):
    level: str
    wins: int
    matches: int


class OwnProgress(BaseModel):
    matches: int
    decisions: int
    loss_a_decision: float
    loss_margin: float | None = Field(description="Half the width of its 95% interval")
    over_time: list[float] = Field(description="The same in stretches of matches, oldest first")
    luck: float
    themes: list[CostlyTheme] = Field(description="Costliest first")
    bots: list[BotRecord]
    puzzle_rating: int | None


@router.get("/me/progress", response={200: OwnProgress, **REFUSALS})
def get_progress(request: PlayerRequest) -> Json:
    """Sums up the reviews of the caller's matches."""
    progress, skill = Progress(request.auth), tries.skill_if_rated(request.auth)
    margin = progress.loss_margin
    return {
        "matches": progress.matches,
        "decisions": progress.decisions,
        "loss_a_decision": round(progress.loss_a_decision, 3),
        "loss_margin": margin and round(margin, 3),
        "over_time": [round(each, 3) for each in progress.over_time],
        "luck": progress.luck,
        "themes": [each._asdict() for each in progress.themes],
        "bots": [each._asdict() for each in progress.records],
        "puzzle_rating": skill.shown if skill else None,
    }


@router.get("/matches/{id}/hint", response={200: Hint, **REFUSALS})
def get_hint(request: PlayerRequest, id: str) -> Json:
    """Gives the hard bot's choice for the caller's turn, in an unrated match against bots alone."""
    table = store.read(id)
    number = seat_to_advise(table, request.auth)
    limits.spend("hint", request.auth)
    hint = bot_moves.hint(table, number)
    return {"seq": table.progress.seq, "move": hint["move"], **explained(hint["why"])}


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
