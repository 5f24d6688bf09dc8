"""Series, seats that change hands, and the group's chat."""

from functools import partial
from typing import Any, Literal

from django.http import HttpRequest
from django.urls import reverse
from ninja import Router
from pydantic import BaseModel, Field

from accounts.models import User
from games.house_rules.api import HouseRules
from games.matches import visibility
from games.matches.api import VIEW, callers_view, table_for
from games.matches.commands import perform
from games.matches.models import Match, iso
from games.matches.schemas import Vote
from games.matches.table import Table
from games.players.directory import player_named
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.series import claims, hooks, regulars, rematches, standings
from games.series.models import LONGEST_NAME, Claim, Hook, Series
from games.site.api import ANYONE, REFUSALS, Body, PlayerRequest, viewer_id, viewer_of
from games.site.refusals import ForbiddenError

router = Router(tags=["series"])


class Changes(Body):
    """What is left out stays as it was. A clock is given whole."""

    seats: int | None = None
    options: HouseRules | None = None
    turn_seconds: int | None = None
    bank_seconds: int | None = None
    night_pause: bool = False
    bots: list[str] | None = None


class SeriesName(Body):
    name: str = Field(description=f"At most {LONGEST_NAME} characters")


class NextMatch(Body):
    next: Literal["play", "skip", "leave"] = "play"
    automatic: bool = Field(False, description="It starts by itself once all have chosen this")


class NewHook(Body):
    url: str
    often: bool = Field(False, description="Ten times as many posts a day")


class NewClaim(Body):
    seat: int


class SeriesStanding(BaseModel):
    name: str
    matches: int
    wins: int
    points: int
    streak: int
    longest_streak: int
    posts: dict[str, int]


class ShownHook(BaseModel):
    service: str
    connected_by: str
    often: bool
    status: Literal["testing", "working", "refused"]


class ShownSeries(BaseModel):
    url: str
    name: str = ""
    number: int
    current: str
    standings: list[SeriesStanding]
    score: str | None = Field(None, description="In words, once there has been a rematch")
    expected: list[str] = Field([], description="Who plays the next match")
    hook: ShownHook | None = None


class ShownClaim(BaseModel):
    seat: int
    name: str
    status: Literal["asked", "refused", "agreed", "taken_back"]
    at: str
    answered_by: str | None
    is_mine: bool
    may_answer: bool


class Claims(BaseModel):
    claims: list[ShownClaim]
    may_take_back: list[int] = Field(description="Seats that the caller gets by asking alone")


SERIES: dict[Any, Any] = {200: ShownSeries, **REFUSALS}
CLAIMS: dict[Any, Any] = {200: Claims, **REFUSALS}


@router.post("/matches/{id}/rematch", response=VIEW)
def rematch(request: PlayerRequest, id: str, body: Changes | None = None) -> Json:
    """Opens or joins the next match of the series, and answers with its view."""
    if not (body and (changes := body.model_dump(exclude_unset=True))):
        return callers_view(request, rematches.rematch(request.auth, id))
    series = series_for(request, id)
    plan = rematches.changed(
        rematches.next_plan(regulars.last_table(series), request.auth), changes
    )
    return callers_view(request, rematches.rematch_with(request.auth, series, plan))


@router.get("/matches/{id}/series", response=SERIES, auth=ANYONE)
def get_series(request: HttpRequest, id: str, key: str = "") -> Json:
    """Gives the match's series.

    Where strangers can find the match, they get it alone, unless `key` is the id of the series.
    """
    match = table_for(request, id).match
    if rematches.may_know_series(match, viewer_id(request), key):
        return _shown(request, id, rematches.series_of(match))
    url = request.build_absolute_uri(match.get_absolute_url())
    return {"url": url, "number": 1, "current": id, "standings": _standings(match, alone=True)}


@router.put("/matches/{id}/series", response=SERIES)
def rename_series(request: PlayerRequest, id: str, body: SeriesName) -> Json:
    """Names the series. Any of its players may."""
    regulars.rename(series := series_for(request, id), request.auth, body.name)
    return _shown(request, id, series)


@router.put("/matches/{id}/series/me", response=SERIES)
def choose_next_match(request: PlayerRequest, id: str, body: NextMatch) -> Json:
    """Says whether the caller plays the next match. A newcomer joins the series in this way."""
    series = series_for(request, id)
    regulars.choose(series, request.auth, regulars.Next(body.next), automatic=body.automatic)
    return _shown(request, id, series)


@router.delete("/matches/{id}/series/players/{name}", response=SERIES)
def leave_out(request: PlayerRequest, id: str, name: str) -> Json:
    """Stops waiting for someone who did not play the last match."""
    regulars.leave_out(series := series_for(request, id), request.auth, player_named(name))
    return _shown(request, id, series)


@router.put("/matches/{id}/hook", response=SERIES)
def connect_hook(request: PlayerRequest, id: str, body: NewHook) -> Json:
    """Connects the series to a group's chat, which then gets a test."""
    hooks.connect(series := series_for(request, id), request.auth, body.url, often=body.often)
    return _shown(request, id, series)


@router.delete("/matches/{id}/hook", response=SERIES)
def disconnect_hook(request: PlayerRequest, id: str) -> Json:
    """Disconnects the group's chat."""
    hooks.require_account(request.auth)
    hooks.disconnect(series := series_for(request, id), request.auth)
    return _shown(request, id, series)


@router.get("/matches/{id}/claims", response=CLAIMS, auth=ANYONE)
def list_claims(request: HttpRequest, id: str) -> Json:
    """Gives every handover, and the requests that the caller has made or may answer."""
    return _shown_claims(table_for(request, id), viewer_of(request))


@router.post("/matches/{id}/claims", response=CLAIMS)
def claim_seat(request: PlayerRequest, id: str, body: NewClaim) -> Json:
    """Asks for a seat. One that the caller has lost in this way is theirs again at once."""
    visibility.find(id, request.auth.pk)
    ask = partial(claims.claim, user=request.auth, number=body.seat)
    return _shown_claims(perform(id, ask), request.auth)


@router.post("/matches/{id}/claims/{name}", response=CLAIMS)
def answer_claim(request: PlayerRequest, id: str, name: str, body: Vote) -> Json:
    """Gives the seat to the player of this name, or refuses it."""
    answer = partial(claims.answer, user=request.auth, name=name, agree=body.agree)
    return _shown_claims(perform(id, answer), request.auth)


def _shown_claims(table: Table, user: User | None) -> Json:
    numbers, shown = {seat.pk: number for number, seat in enumerate(table.seats)}, []
    for claim in (
        claims.at(table).filter(seat__in=numbers).select_related("claimant", "answered_by")
    ):
        seat, is_asked = table.seats[numbers[claim.seat_id]], claim.status == Claim.Status.ASKED
        may_answer = bool(user and is_asked and claims.may_answer(table, seat, user))
        if claim.taken_from_id or may_answer or claim.claimant == user:
            shown.append(
                {
                    "seat": numbers[claim.seat_id],
                    "name": claim.claimant.username,
                    "status": claim.status,
                    "at": iso(claim.at),
                    "answered_by": claim.answered_by and claim.answered_by.username,
                    "is_mine": claim.claimant == user,
                    "may_answer": may_answer,
                }
            )
    back = []
    if user and user not in table.users:
        back = [at for at, seat in enumerate(table.seats) if claims.may_take_back(seat, user)]
    return {"claims": shown, "may_take_back": back if back and claims.takes_claims(table) else []}


def series_for(request: PlayerRequest, match_id: str) -> Series:
    match = table_for(request, match_id).match
    if not rematches.may_know_series(match, request.auth.pk):
        raise ForbiddenError(gettext_noop("only a player of this series can do that"))
    return rematches.series_of(match)


def _shown(request: HttpRequest, match_id: str, series: Series) -> Json:
    match, hook = series.matches.get(pk=match_id), Hook.objects.filter(series=series).first()
    current = series.current
    return {
        "url": request.build_absolute_uri(reverse("current_match", args=[series.pk])),
        "name": series.name,
        "number": standings.number_of(match),
        "current": current.pk,
        "standings": _standings(current),
        "score": standings.score_line(current),
        "expected": [each.username for each in rematches.able_after(regulars.last_table(series))],
        "hook": hook
        and {
            "service": hook.service,
            "connected_by": hook.connected_by.username,
            "often": hook.often,
            "status": hook.status,
        },
    }


def _standings(match: Match, *, alone: bool = False) -> list[Json]:
    return [
        vars(each) | {"name": each.seat.name} for each in standings.table_of(match, alone=alone)
    ]
