"""Reading a match's log. These events hold every card: show them only through `visibility`."""

from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from typing import Final, Literal

from django.core.cache import caches

from games.matches.models import LoggedEvent, Match, stamped
from games.records.pieces import PIECE, Pieces, as_piece
from games.rules import cache
from games.rules.events import Event
from games.rules.game import Game, Position
from games.rules.progress import Progress

SHARED_PIECES = 300  # about 15 MB
REPLAY_KEPT_FOR = 60  # seconds
ALL_OPEN: Final = "open"

Viewer = int | Literal["open"] | None  # a seat, all cards open, or a spectator


def events_of(match: Match, after: int = 0, limit: int | None = None) -> list[Event]:
    """Events up to `match.seq` and no further, so that they agree with that row's state."""
    last = match.seq if limit is None else min(match.seq, after + limit)
    return _between(match.pk, after, last) if after < last else []


def in_pieces(match: Match, viewer: Viewer) -> Pieces:
    return Pieces(list(texts_after(match, viewer, 0)), match.seq)


def texts_after(match: Match, viewer: Viewer, after: int) -> Iterator[str]:
    """Yields the log as `viewer` may see it, a piece at a time. All callers share whole pieces."""
    ends = range(after // PIECE * PIECE + PIECE, match.seq + 1, PIECE)
    logged_at = dict(match.events.filter(seq__in=ends).values_list("seq", "at")) if ends else {}
    for last in dict.fromkeys([*ends, match.seq]):
        if last - after == PIECE and last in logged_at:
            yield _shared_text(match.pk, match.rules, viewer, after, logged_at[last])
        elif last > after:
            yield _text(match.pk, match.rules, viewer, after, last)
        after = last


@lru_cache(SHARED_PIECES)
def _shared_text(match_id: str, rules: Game, viewer: Viewer, after: int, at: datetime) -> str:
    """Only a restore changes what has been logged, and then the piece ends `at` another time."""
    return _text(match_id, rules, viewer, after, after + PIECE)


def _text(match_id: str, rules: Game, viewer: Viewer, after: int, last: int) -> str:
    events = _between(match_id, after, last)
    if viewer != ALL_OPEN:
        events = [rules.seen_by(event, viewer) for event in events]
    return as_piece(events)


def _between(match_id: str, after: int, last: int) -> list[Event]:
    rows = LoggedEvent.objects.filter(match=match_id, seq__gt=after, seq__lte=last).order_by("seq")
    return [stamped(*row) for row in rows.values_list("seq", "at", "data")]


def copied(match: Match) -> int:
    """Says how many events a practice match began with. They were all logged as it started."""
    return match.events.filter(at__lte=match.started_at).count() if match.practice else 0


def replayed(match: Match) -> Progress[Position]:
    """Gives the state that the log alone gives."""
    start = Progress(match.rules.start(match.size, match.house_rules))
    return start.after_all(events_of(match))


def replayed_lately(match: Match) -> Progress[Position]:
    """Replays a log only to look at it.

    An older state is stored anew by a move, which may never come.
    """
    if not match.seq:
        return replayed(match)
    key = f"replayed:{match.pk}:{match.revision}:{match.seq}"
    if not (progress := cache.load(match.rules, caches["local"].get(key, ""))):
        progress = replayed(match)
        caches["local"].set(key, cache.dump(match.rules, progress), REPLAY_KEPT_FOR)
    return progress
