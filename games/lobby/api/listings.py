"""Who the caller is, and lists of matches: their own, and the public ones."""

from typing import Literal

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel

from games.lobby.api import tables
from games.matches import schemas, store, visibility
from games.matches.api import callers_view
from games.matches.models import Match, Seat, Status
from games.players.directory import player_named
from games.rules import game_named
from games.rules.events import Json
from games.site.api import ANYONE, REFUSALS, Page, PlayerRequest, page_of

router = Router(tags=["matches"])

StatusName = Literal["open", "playing", "finished", "cancelled"]


class Me(BaseModel):
    name: str
    guest: bool
    program: bool


@router.get("/me", response={200: Me, **REFUSALS})
def get_me(request: PlayerRequest) -> Json:
    return {
        "name": request.auth.username,
        "guest": request.auth.is_guest,
        "program": request.auth.is_bot,
    }


@router.get("/me/matches", response={200: schemas.Matches, **REFUSALS})
def list_my_matches(
    request: PlayerRequest, status: StatusName | None = None, page: Page = 1
) -> Json:
    """Lists the caller's matches, private ones too, newest first."""
    return listing(request, Match.objects.filter(seats__user=request.auth), status, page)


# A path has one router, and `POST /matches` is there.
@tables.router.get("/matches", response={200: schemas.Matches, **REFUSALS}, auth=ANYONE)
def list_matches(
    request: HttpRequest,
    status: StatusName = "open",
    game: str | None = None,
    player: str | None = None,
    page: Page = 1,
) -> Json:
    """Lists the public matches, newest first."""
    matches = Match.objects.filter(visibility.listed())
    if game is not None:
        matches = matches.filter(game=game_named(game).name)
    if player is not None:
        matches = matches.filter(
            pk__in=Seat.objects.filter(user=player_named(player)).values("match")
        )
    return listing(request, matches, status, page)


def listing(request: HttpRequest, matches: QuerySet[Match], status: str | None, page: int) -> Json:
    newest = "-ended_at" if status == Status.FINISHED else "-created_at"
    matches = matches.filter(status=status) if status else matches
    rows, following = page_of(matches.select_related("result").order_by(newest, "pk"), page)
    views = [callers_view(request, table) for table in store.tables_of(rows)]
    return {"matches": views, "next": following}
