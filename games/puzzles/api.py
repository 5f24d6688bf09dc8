"""Puzzles: the list, a try at one, and its solution."""

from typing import Any, Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from accounts.models import User
from games.coach.sentences import theme_name
from games.matches import schemas
from games.puzzles import stock, tries
from games.puzzles.models import Puzzle
from games.records.writing import record_json
from games.rules.events import Json
from games.site import limits
from games.site.api import ANYONE, REFUSALS, Page, PlayerRequest, page_of, viewer_of

router = Router(tags=["puzzles"])


class ListedPuzzle(BaseModel):
    id: str
    rating: int


class Puzzles(BaseModel):
    puzzles: list[ListedPuzzle]
    total: int
    next: int | None


class PuzzleTry(BaseModel):
    id: str
    rating: int | None = Field(description="A player's own puzzle has none")
    status: Literal["playing", "solved", "failed"]
    solved_first: bool | None = Field(description="How the first try went, once that is settled")
    theme: str | None = Field(description="It is given once the first try is settled")
    theme_name: str | None
    player_rating: int | None
    view: dict[str, Any] = Field(description="The game's own part of a seat's view")
    events: list[dict[str, Any]] = Field(description="As the solver's seat saw them")
    unseen: list[str] = Field(description="The cards that the others hold between them")


class Solution(BaseModel):
    record: dict[str, Any] = Field(description="It ends at the puzzle's position")
    seat: int
    moves: list[dict[str, Any]] = Field(description="Every first move that solves it")
    theme: str


TRY: dict[Any, Any] = {200: PuzzleTry, **REFUSALS}


def shown(puzzle: Puzzle, user: User | None) -> Json:
    state = tries.state_of(puzzle, user)
    return state | {"theme_name": state["theme"] and theme_name(state["theme"])}


def _to_try(request: PlayerRequest, puzzle_id: str) -> Puzzle:
    limits.spend("puzzle", request.auth)
    return tries.find(puzzle_id, request.auth)


@router.get("/puzzles", response={200: Puzzles, **REFUSALS}, auth=ANYONE)
def list_puzzles(request: HttpRequest, page: Page = 1, theme: str | None = None) -> Json:
    """Lists the public puzzles, or those of one theme."""
    puzzles = stock.public().filter(**{"theme": theme} if theme else {})
    rows, following = page_of(puzzles.order_by("pk").values_list("pk", "mu"), page)
    listed = [{"id": pk, "rating": round(mu)} for pk, mu in rows]
    return {"puzzles": listed, "total": puzzles.count(), "next": following}


@router.get("/puzzles/{id}", response=TRY, auth=ANYONE)
def get_puzzle(request: HttpRequest, id: str) -> Json:
    """Gives the puzzle, as far as the caller's try has gone."""
    user = viewer_of(request)
    return shown(tries.find(id, user), user)


@router.post("/puzzles/{id}/moves", response=TRY)
def make_puzzle_move(request: PlayerRequest, id: str, body: schemas.Move) -> Json:
    """Makes a move, which the defence answers at once. `seq` is that of the last event."""
    tries.play(puzzle := _to_try(request, id), request.auth, body.model_dump())
    return shown(puzzle, request.auth)


@router.delete("/puzzles/{id}/moves", response=TRY)
def start_puzzle_again(request: PlayerRequest, id: str) -> Json:
    """Goes back to the start. That fails a first try in which a move has been made."""
    tries.start_again(puzzle := _to_try(request, id), request.auth)
    return shown(puzzle, request.auth)


@router.post("/puzzles/{id}/solution", response={200: Solution, **REFUSALS})
def get_solution(request: PlayerRequest, id: str) -> Json:
    """Gives the solution. Asking before solving counts as a failed try."""
    tries.give_up(puzzle := _to_try(request, id), request.auth)
    table, names = tries.table_of(puzzle, []), [f"Player {n + 1}" for n in range(puzzle.seats)]
    record = record_json(puzzle.rules, names, table.log, table.position, proof=None)
    return {"record": record, "seat": puzzle.seat, "moves": puzzle.solutions, "theme": puzzle.theme}
