"""Positions that are shared with a caption, or as a question."""

from typing import Any

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field

from games.matches.api import table_for
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.sharing import positions
from games.sharing.models import LONGEST_CAPTION, SharedPosition
from games.site.api import ANYONE, DONE, REFUSALS, Body, PlayerRequest, viewer_of
from games.site.refusals import ForbiddenError

router = Router(tags=["shared positions"])


class NewPosition(Body):
    at: int = Field(description="The seq of the last event before the position")
    caption: str = Field("", description=f"At most {LONGEST_CAPTION} characters")
    asks: bool = Field(False, description="A friend chooses the next move, and then sees it")
    shows_coach: bool = Field(False, description="For a move of the caller's own")


class CoachsView(BaseModel):
    best_move: dict[str, Any]
    mistake: bool
    reason: str | None


class Question(BaseModel):
    view: dict[str, Any]
    events: list[dict[str, Any]]
    players: list[str]
    made: dict[str, Any]
    coach: CoachsView | None


class Position(BaseModel):
    id: str
    url: str
    author: str
    caption: str
    question: Question | None


@router.post("/matches/{id}/positions", response={201: Position, **REFUSALS})
def share_position(request: PlayerRequest, id: str, body: NewPosition) -> Status[Json]:
    """Makes a link to a position of a finished match."""
    choices = {"asks": body.asks, "shows_coach": body.shows_coach}
    shared = positions.share(table_for(request, id), request.auth, body.at, body.caption, **choices)
    return Status(201, _shown(request, shared))


@router.get("/positions/{id}", response={200: Position, **REFUSALS}, auth=ANYONE)
def get_position(request: HttpRequest, id: str) -> Json:
    """Gives a shared position."""
    return _shown(request, positions.find(id, viewer_of(request)))


@router.delete("/positions/{id}", response=DONE)
def delete_position(request: PlayerRequest, id: str) -> Status[None]:
    """Ends a link that the caller has made."""
    if (shared := positions.find(id, request.auth)).author != request.auth:
        raise ForbiddenError(gettext_noop("only whoever shared it can do that"))
    shared.delete()
    return Status(204, None)


def _shown(request: HttpRequest, shared: SharedPosition) -> Json:
    return {
        "id": shared.pk,
        "url": request.build_absolute_uri(shared.get_absolute_url()),
        "author": shared.author.username,
        "caption": shared.caption,
        "question": positions.question_of(shared) if shared.asks else None,
    }
