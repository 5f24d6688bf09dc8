"""Reports to the staff."""

from ninja import Router, Status
from pydantic import Field

from games.matches import visibility
from games.moderation import reports
from games.moderation.models import LONGEST_REASON
from games.players.directory import player_named
from games.series.api import series_for
from games.sharing import positions
from games.site.api import DONE, Body, PlayerRequest

router = Router(tags=["reports"])


class NewReport(Body):
    reason: str = Field("", description=f"At most {LONGEST_REASON} characters")


class NewPlayerReport(NewReport):
    match: str | None = Field(None, description="The id of the match that it is about")


@router.post("/matches/{id}/chat/{line}/report", response=DONE)
def report_line(
    request: PlayerRequest, id: str, line: int, body: NewReport | None = None
) -> Status[None]:
    """Sends a line to the staff."""
    table = visibility.read(id, request.auth.pk)
    reports.report_line(table, request.auth, line, body.reason if body else "")
    return Status(204, None)


@router.post("/matches/{id}/series/report", response=DONE)
def report_series(request: PlayerRequest, id: str, body: NewReport | None = None) -> Status[None]:
    """Sends the name of the match's series to the staff."""
    reports.report_series(request.auth, series_for(request, id), body.reason if body else "")
    return Status(204, None)


@router.post("/positions/{id}/report", response=DONE)
def report_caption(request: PlayerRequest, id: str, body: NewReport | None = None) -> Status[None]:
    """Sends the caption of a shared position to the staff."""
    shared = positions.find(id, request.auth)
    reports.report_caption(request.auth, shared, body.reason if body else "")
    return Status(204, None)


@router.post("/players/{name}/report", response=DONE)
def report_player(request: PlayerRequest, name: str, body: NewPlayerReport) -> Status[None]:
    """Complains to the staff about a player. It needs a reason."""
    reported = player_named(name)
    match = reports.match_with(request.auth, reported, body.match)
    reports.report_player(request.auth, reported, body.reason, match)
    return Status(204, None)
