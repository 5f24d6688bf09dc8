"""Reading a match's log. These events hold every card: show them only through `visibility`."""

from games.models.event import LoggedEvent, stamped
from games.models.match import Match
from games.rules.events import Event
from games.rules.game import Position
from games.rules.progress import Progress


def events_of(match: Match, after: int = 0, limit: int | None = None) -> list[Event]:
    """Events up to `match.seq` and no further, so that they agree with that row's state."""
    last = match.seq if limit is None else min(match.seq, after + limit)
    if after >= last:
        return []
    rows = LoggedEvent.objects.filter(match=match, seq__gt=after, seq__lte=last).order_by("seq")
    return [stamped(*row) for row in rows.values_list("seq", "at", "data")]


def copied(match: Match) -> int:
    """How many events a practice match began with. They were all logged as it started."""
    return match.events.filter(at__lte=match.started_at).count() if match.practice else 0


def replayed(match: Match) -> Progress[Position]:
    """The state that the log alone gives."""
    start = Progress(match.rules.start(match.size, match.house_rules))
    return start.after_all(events_of(match))
