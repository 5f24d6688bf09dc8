"""What a table's sockets are told after a change, written out once for each kind of viewer."""

from collections.abc import Iterable, Iterator

from pydantic_core import to_json

from games.matches import log, visibility
from games.matches.models import stamped
from games.matches.table import Table
from games.notifications import open_pages
from games.rules.events import Event
from games.site import changes
from games.site.broadcast import Payload

SPECTATORS = "spectators"


def viewer_key(user_id: int | None) -> str:
    return SPECTATORS if user_id is None else str(user_id)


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
    return _push(table, events, [None, *filter(None, (seat.user_id for seat in table.seats))])


def since(table: Table, after: int, user_id: int | None) -> Payload:
    """Gives all that one viewer has missed, from the log."""
    return _push(table, log.events_of(table.match, after), [user_id])


def ending_with(table: Table, texts: list[str], user_id: int | None) -> Payload:
    """Does as `since`, for events that are text already."""
    push, viewer = _push(table, [], [user_id]), viewer_key(user_id)
    return push | {"frames": {viewer: (f"[{','.join(texts)}]", push["frames"][viewer][1])}}


def _push(table: Table, events: list[Event], user_ids: Iterable[int | None]) -> Payload:
    # Most of a view is the same for all, and is written out once.
    opening, frames = to_json(visibility.public_part(table)).decode().removesuffix("}"), {}
    for user_id in user_ids:
        number = table.seat_of(user_id)
        own = to_json(visibility.own_part(table, number)).decode().removeprefix("{")
        frames[viewer_key(user_id)] = (
            to_json(visibility.events_for(table, events, number)).decode(),
            f"{opening},{own}",
        )
    return {
        "revision": table.match.revision,
        "after": table.progress.seq - len(events),
        "seq": table.progress.seq,
        "frames": frames,  # viewer -> (events, view), as JSON text
    }
