"""Companions, and the code for a big screen."""

from functools import partial

from django.urls import reverse
from ninja import Router
from pydantic import BaseModel, Field

from games.matches.api import VIEW, table_for, view_after
from games.one_room import codes, companions
from games.players import strangers
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.series import rematches
from games.site.api import REFUSALS, Body, PlayerRequest
from games.site.refusals import ConflictError
from games.site.shortcuts import outside_address

router = Router(tags=["one room"])


class Companion(Body):
    name: str


class ScreenCode(BaseModel):
    code: str
    url: str = Field(description="Where it is typed")
    seconds: int = Field(description="For which it lasts. It works once")


@router.post("/matches/{id}/companions", response=VIEW)
def add_companion(request: PlayerRequest, id: str, body: Companion) -> Json:
    """Takes one more seat at an open, unrated table, for someone who shares the caller's device."""
    return view_after(request, id, partial(companions.add, keeper=request.auth, typed=body.name))


@router.post("/matches/{id}/screen-code", response={200: ScreenCode, **REFUSALS})
def get_screen_code(request: PlayerRequest, id: str) -> Json:
    """Gives a player a short code that opens the big screen on a TV."""
    table = table_for(request, id)
    table.require_player(request.auth)
    if table.match.club_id:
        raise ConflictError(gettext_noop("only a member's browser can show a club's table"))
    leads_on = rematches.may_know_series(table.match, request.auth.pk)
    key = rematches.series_of(table.match).pk if leads_on else ""
    code = codes.issue(request.auth, strangers.path_to(table.match, "screen", key=key))
    return {
        "code": code,
        "url": outside_address(request, reverse("tv")),
        "seconds": codes.LASTS_FOR,
    }
