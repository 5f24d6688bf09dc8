"""Table chat, private notes, and reports to the staff."""

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from accounts.models import User
from games.api.auth import ANYONE, PlayerRequest
from games.api.errors import REFUSALS
from games.api.schemas import DONE, Body
from games.chat import lines, muting, notes, reports, unread
from games.matches import visibility
from games.membership.directory import player_named
from games.models.chat import LONGEST_LINE, LONGEST_REASON
from games.models.note import LONGEST_NOTES
from games.refusals import NotFoundError
from games.rules.events import Json
from games.rules.phrase import gettext_noop

router = Router(tags=["chat"])


class NewLine(Body):
    text: str = Field(description=f"1 to {LONGEST_LINE} characters", examples=["Well played"])


class LastRead(Body):
    up_to: int = Field(ge=0, description="The id of a line")


class Notes(Body):
    text: str = Field(description=f"At most {LONGEST_NOTES} characters")


class NewReport(Body):
    reason: str = Field("", description=f"At most {LONGEST_REASON} characters")


class NewPlayerReport(NewReport):
    match: str | None = Field(None, description="The id of the match that it is about")


class Line(BaseModel):
    id: int
    name: str
    text: str
    at: str


class Chat(BaseModel):
    lines: list[Line]
    reader: str | None = Field(description="The caller's name")
    muted: list[str] = Field(description="Those at this table whom the caller has muted")
    read_up_to: int = Field(0, description="Lines with a higher id are new to the caller")


@router.get("/matches/{id}/chat", response={200: Chat, **REFUSALS}, auth=ANYONE)
def read_chat(request: HttpRequest, id: str, before: int | None = Query(None, ge=1)) -> Json:  # type: ignore[type-arg]
    """The last 100 lines, or those before a line's id. New ones come on the match's socket.

    At a private table, the caller gets none unless they sit or sat there.
    """
    caller = getattr(request, "auth", None)
    reader = caller if isinstance(caller, User) else None
    table = visibility.read(id, reader.pk if reader else None)
    muted = muting.muted_by(reader) if reader else []
    return {
        "lines": [lines.shown(line) for line in lines.history(table, reader, before)],
        "reader": reader.username if reader else None,
        "muted": [user.username for user in muted if user in table.users],
        "read_up_to": unread.read_up_to(table, table.seat_of(reader.pk if reader else None)),
    }


@router.post("/matches/{id}/chat", response={201: Line, **REFUSALS})
def say(request: PlayerRequest, id: str, body: NewLine) -> Status[Json]:
    """For the players at the table. One who has left may write again after the end."""
    table = visibility.read(id, request.auth.pk)
    return Status(201, lines.shown(lines.say(table, request.auth, body.text)))


@router.post("/matches/{id}/chat/read", response=DONE)
def mark_chat_read(request: PlayerRequest, id: str, body: LastRead) -> Status[None]:
    """Notes how far the caller has read, for all their devices."""
    unread.mark_read(visibility.read(id, request.auth.pk).match, request.auth, body.up_to)
    return Status(204, None)


@router.get("/matches/{id}/notes", response={200: Notes, **REFUSALS})
def read_notes(request: PlayerRequest, id: str) -> Json:
    """The caller's private notes on a match in which they have a seat."""
    return {"text": notes.read(visibility.read(id, request.auth.pk), request.auth)}


@router.put("/matches/{id}/notes", response={200: Notes, **REFUSALS})
def write_notes(request: PlayerRequest, id: str, body: Notes) -> Json:
    """Replaces them. An empty text deletes them."""
    return {"text": notes.write(visibility.read(id, request.auth.pk), request.auth, body.text)}


@router.post("/matches/{id}/chat/{line}/report", response=DONE)
def report_line(
    request: PlayerRequest, id: str, line: int, body: NewReport | None = None
) -> Status[None]:
    """Sends a line to the staff."""
    table = visibility.read(id, request.auth.pk)
    if not lines.open_to(table, request.auth).filter(pk=line).exists():  # a report quotes it
        raise NotFoundError(gettext_noop("there is no such message"))
    reports.report_line(table, request.auth, line, body.reason if body else "")
    return Status(204, None)


@router.post("/players/{name}/report", response=DONE)
def report_player(request: PlayerRequest, name: str, body: NewPlayerReport) -> Status[None]:
    """Complains to the staff about a player. It needs a reason."""
    reported = player_named(name)
    match = reports.match_with(reported, body.match)
    reports.report_player(request.auth, reported, body.reason, match)
    return Status(204, None)
