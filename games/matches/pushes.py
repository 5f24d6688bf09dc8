"""What a table's sockets are told after a change, written out once for each kind of viewer."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pydantic_core import to_json

from games.matches import log, visibility
from games.matches.models import stamped
from games.matches.table import Table
from games.notifications import open_pages
from games.rules.events import Event
from games.site import changes
from games.site.broadcast import Payload


class Viewer(NamedTuple):
    """Someone at a socket. With no account, or on a big screen, they are a spectator."""

    user_id: int | None = None
    seat: int | None = None  # that they act as, if they have named one
    covered: bool = False  # if they have companions, they want no hand shown

    @property
    def key(self) -> str:
        return f"{self.user_id}:{self.seat}:{self.covered}"

    def frame_in(self, push: Payload) -> tuple[str, str]:
        """Gives their events and their view, as JSON text."""
        known = (each.key for each in (self, Viewer(self.user_id), Viewer()))
        frame: tuple[str, str] = next(filter(None, map(push["frames"].get, known)))
        return frame

    def is_covered_at(self, table: Table) -> bool:
        return self.covered and visibility.shares_a_device(table, self.user_id)

    def sees(self, table: Table) -> int | None:
        """Gives the seat whose cards they are shown."""
        return None if self.is_covered_at(table) else table.acting_as(self.user_id, self.seat)


def all_about(table: Table) -> Iterator[tuple[str, Payload]]:
    """Yields each topic that the change just made concerns, and what it is told."""
    match = table.match
    yield match.pk, of(table)
    for user_id, to_act in table.turn_news.items():
        yield open_pages.topic_of(user_id), {"match": match.pk, "to_act": to_act}
    if not match.private and match.started_at in (None, table.now):
        yield open_pages.LOBBY, {}
    if match.bot_due_at or match.due_at == table.now:  # so that the worker does not sleep on
        yield changes.TOPIC, {}


def of(table: Table) -> Payload:
    """Gives the change just made, for everyone."""
    events = [stamped(new.seq, table.now, new.data) for new in table.new_events]
    viewers = [Viewer(), *(Viewer(seat.user_id) for seat in table.seats if seat.user_id)]
    for keeper in {seat.keeper_id for seat in table.seats if seat.keeper_id}:
        viewers.append(Viewer(keeper, covered=True))
        viewers += [Viewer(keeper, seat) for seat in table.held_by(keeper)]
    return _push(table, events, viewers)


def since(table: Table, after: int, viewer: Viewer) -> Payload:
    """Gives all that one viewer has missed, from the log."""
    return _push(table, log.events_of(table.match, after), [viewer])


def ending_with(table: Table, texts: list[str], viewer: Viewer) -> Payload:
    """Does as `since`, for events that are text already."""
    push = _push(table, [], [viewer])
    return push | {"frames": {viewer.key: (f"[{','.join(texts)}]", viewer.frame_in(push)[1])}}


def _push(table: Table, events: list[Event], viewers: Iterable[Viewer]) -> Payload:
    # Most of a view is the same for all, and is written out once.
    opening, frames = to_json(visibility.public_part(table)).decode().removesuffix("}"), {}
    for viewer in viewers:
        number = table.acting_as(viewer.user_id, viewer.seat)
        own = visibility.own_part(table, number, covered=viewer.is_covered_at(table))
        frames[viewer.key] = (
            to_json(visibility.events_for(table, events, viewer.sees(table))).decode(),
            f"{opening},{to_json(own).decode().removeprefix('{')}",
        )
    return {
        "revision": table.match.revision,
        "after": table.progress.seq - len(events),
        "seq": table.progress.seq,
        "frames": frames,  # viewer -> (events, view), as JSON text
    }
