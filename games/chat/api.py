"""Table chat and private notes."""

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from games.chat import lines, muting, notes
from games.chat.models import LONGEST_LINE, LONGEST_NOTES
from games.matches import visibility
from games.rules.events import Json
from games.site.api import ANYONE, DONE, REFUSALS, Body, PlayerRequest, viewer_id, viewer_of

router = Router(tags=["chat"])


class NewLine(Body):
    text: str = Field(description=f"1 to {LONGEST_LINE} characters", examples=["Well played"])


class LastRead(Body):
    up_to: int = Field(ge=0, description="The id of a line")


class Notes(Body):
    text: str = Field(description=f"At most {LONGEST_NOTES} characters")


class Line(BaseModel):
    id: int
    name: str
    text: str
    at: str


class Chat(BaseModel):
    lines: list[Line]
    reader: str | None = Field(description="The caller's name")
    muted: list[str] = Field(description="Those at this table whom the caller has muted")
    read_up_to: int = Field(description="Lines with a higher id are new to the caller")


@router.get("/matches/{id}/chat", response={200: Chat, **REFUSALS}, auth=ANYONE)
def read_chat(request: HttpRequest, id: str, before: int | None = Query(None, ge=1)) -> Json:  # type: ignore[type-arg]
    """Gives the last 100 lines, or those before a line's id. New ones come on the match's socket.

    At a private table, the caller gets none unless they sit or sat there.
    """
    reader, table = viewer_of(request), visibility.read(id, viewer_id(request))
    muted = muting.muted_by(reader) if reader else []
    return {
        "lines": [lines.shown(line) for line in lines.history(table, reader, before)],
        "reader": reader.username if reader else None,
        "muted": [user.username for user in muted if user in table.users],
        "read_up_to": lines.read_up_to(table, table.seat_of(viewer_id(request))),
    }


@router.post("/matches/{id}/chat", response={201: Line, **REFUSALS})
def say(request: PlayerRequest, id: str, body: NewLine) -> Status[Json]:
    """Says a line. Only the table's players may, and one who has left may again after the end."""
    table = visibility.read(id, request.auth.pk)
    return Status(201, lines.shown(lines.say(table, request.auth, body.text)))


@router.post("/matches/{id}/chat/read", response=DONE)
def mark_chat_read(request: PlayerRequest, id: str, body: LastRead) -> Status[None]:
    """Notes how far the caller has read, for all their devices."""
    lines.mark_read(visibility.read(id, request.auth.pk).match, request.auth, body.up_to)
    return Status(204, None)


@router.get("/matches/{id}/notes", response={200: Notes, **REFUSALS})
def read_notes(request: PlayerRequest, id: str) -> Json:
    """Gives the caller's private notes on a match in which they have a seat."""
    return {"text": notes.read(visibility.read(id, request.auth.pk), request.auth)}


@router.put("/matches/{id}/notes", response={200: Notes, **REFUSALS})
def write_notes(request: PlayerRequest, id: str, body: Notes) -> Json:
    """Replaces them. An empty text deletes them."""
    return {"text": notes.write(visibility.read(id, request.auth.pk), request.auth, body.text)}
