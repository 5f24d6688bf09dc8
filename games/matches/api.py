"""Reading a match, and playing it."""

from functools import partial
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from pydantic import Field

from games.lobby import seating
from games.matches import (
    leaving,
    log,
    moves,
    nudges,
    orders,
    pausing,
    results,
    schemas,
    store,
    visibility,
)
from games.matches.commands import Command, perform
from games.matches.models import Seat
from games.matches.record import record_response
from games.matches.table import Table
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.series import rematches, standings
from games.site.api import ANYONE, REFUSALS, AnyPage, PlayerRequest, page_of, viewer_id
from games.site.refusals import ConflictError, sentence_of

EVENTS_PER_PAGE = 1000
VIEW: dict[Any, Any] = {200: schemas.View, **REFUSALS}
ActingAs = Annotated[int | None, Query(), Field(description="The caller's own, or a companion's")]

router = Router(tags=["matches"])


def table_for(request: HttpRequest, match_id: str) -> Table:
    return visibility.read(match_id, viewer_id(request))


def callers_view(request: HttpRequest, table: Table, seat: int | None = None) -> Json:
    return visibility.view_for(table, table.acting_as(viewer_id(request), seat))


def view_after(request: HttpRequest, match_id: str, command: Command) -> Json:
    return callers_view(request, perform(match_id, command))


@router.get("/matches/{id}", response=VIEW, auth=ANYONE)
def get_match(request: HttpRequest, id: str, seat: ActingAs = None) -> Json:
    """Gives the caller's view. Anyone without a seat spectates."""
    return callers_view(request, table_for(request, id), seat)


@router.get("/matches/{id}/events", response={200: schemas.Events, **REFUSALS}, auth=ANYONE)
def list_events(
    request: HttpRequest,
    id: str,
    after: int = Query(0, ge=0),  # type: ignore[type-arg]
    seat: ActingAs = None,
) -> Json:
    """Gives up to 1,000 events after a seq, as the caller may see them.

    Ask again until none come.
    """
    table = table_for(request, id)
    number = table.acting_as(viewer_id(request), seat)
    events = log.events_of(table.match, after, limit=EVENTS_PER_PAGE)
    return {"events": visibility.events_for(table, events, number)}


@router.get("/matches/{id}/record", response={200: schemas.Record, **REFUSALS}, auth=ANYONE)
def get_record(request: HttpRequest, id: str) -> HttpResponse:
    """Gives the whole of a finished match, with the proof of its shuffle."""
    table = visibility.find(id, viewer_id(request))
    return record_response(request, table)  # 409 for everyone until it opens


@router.get("/matches/{id}/result", response={200: schemas.Result, **REFUSALS}, auth=ANYONE)
def get_result(request: HttpRequest, id: str, key: str = "", screen: bool = False) -> Json:
    """Says how a match ended, in the caller's language. It is from their seat, unless `screen`."""
    table = table_for(request, id)
    if not table.match.ended_at:
        raise ConflictError(gettext_noop("the match is not over yet"))
    number = None if screen else table.seat_of(viewer_id(request))
    user = None if number is None else table.seats[number].user
    refusal = rematches.refusal(table, user) if user and table.match.started_at else None
    result = results.of_match(table.match, table.seats, table.position, number)
    knows = rematches.may_know_series(table.match, viewer_id(request), key)
    return result | {
        "rematch_refusal": sentence_of(refusal) if refusal else None,
        "series_score": standings.score_line(table.match) if knows else None,
    }


@router.post("/matches/{id}/moves", response=VIEW)
def make_move(request: PlayerRequest, id: str, body: schemas.Move, seat: ActingAs = None) -> Json:
    """Answers once the move is durable. Sending the same move again does no harm."""
    scope = getattr(request, "scope", {})  # only a running server has a writer
    in_line = scope["state"]["writer"].perform if "state" in scope else perform
    arrived = scope.get("arrived")
    move = partial(
        moves.move, user=request.auth, body=body.model_dump(), arrived=arrived, acting_as=seat
    )
    return callers_view(request, in_line(id, move), seat)


@router.put("/matches/{id}/orders", response=VIEW)
def give_orders(
    request: PlayerRequest, id: str, body: schemas.Orders, seat: ActingAs = None
) -> Json:
    """Replaces the caller's standing orders."""
    give = partial(orders.give_orders, user=request.auth, given=body.model_dump(), acting_as=seat)
    return callers_view(request, perform(id, give), seat)


@router.post("/matches/{id}/resign", response=VIEW)
def resign(request: PlayerRequest, id: str, seat: ActingAs = None) -> Json:
    """Hands the seat to a stand-in. Before the start it only frees the seat."""
    return view_after(request, id, partial(seating.leave, user=request.auth, acting_as=seat))


@router.post("/matches/{id}/leave", response=VIEW)
def leave_open_table(request: PlayerRequest, id: str, seat: ActingAs = None) -> Json:
    """Frees the caller's seat before the start. After it this is refused, and resigns nothing."""
    return view_after(request, id, partial(seating.stand_up, user=request.auth, acting_as=seat))


@router.post("/matches/{id}/replace", response=VIEW)
def replace_idle_player(request: PlayerRequest, id: str, body: schemas.Replacement) -> Json:
    """Hands a seat that has been idle for 10 minutes to a stand-in, at a table with no clock."""
    return view_after(request, id, partial(leaving.replace_idle, user=request.auth, idle=body.seat))


@router.post("/matches/{id}/cancel", response=VIEW)
def vote_to_cancel(request: PlayerRequest, id: str, body: schemas.Vote) -> Json:
    """The match is cancelled, unrated, once everyone who remains agrees."""
    vote = partial(leaving.vote_to_cancel, user=request.auth, agree=body.agree)
    return view_after(request, id, vote)


@router.post("/matches/{id}/pause", response=VIEW)
def vote_to_pause(request: PlayerRequest, id: str, body: schemas.Vote) -> Json:
    """An unrated match is paused once everyone agrees. One who stops agreeing resumes it."""
    vote = partial(pausing.vote_to_pause, user=request.auth, agree=body.agree)
    return view_after(request, id, vote)


@router.post("/matches/{id}/nudge", response=VIEW)
def nudge(request: PlayerRequest, id: str) -> Json:
    """Reminds those whose turn it is. Each is told once a turn at most."""
    return view_after(request, id, partial(nudges.nudge, user=request.auth))


@router.get("/me/turns", response={200: schemas.Matches, **REFUSALS})
def list_my_turns(request: PlayerRequest, page: AnyPage = None) -> Json:
    """Gives the matches that wait for the caller, most urgent first."""
    seats = Seat.objects.waiting_on(request.auth).select_related("match")
    found, following = page_of(seats, page)
    waiting = store.tables_of(seat.match for seat in found)
    return {"matches": [callers_view(request, table) for table in waiting], "next": following}
