"""Time limits, as pure values. Every time is in UTC, so summer time moves nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

LIVE_SECONDS = range(5, 601)
CORRESPONDENCE_SECONDS = range(3600, 14 * 86400 + 1)
LIVE_PRESETS = (15, 30, 60)
CORRESPONDENCE_PRESETS = (8 * 3600, 86400, 3 * 86400, 7 * 86400, 14 * 86400)

LONGEST_HICCUP = timedelta(seconds=1)  # any longer silence of a server is an outage
TIME_TO_RECONNECT = timedelta(seconds=10)  # for the players of a server that has gone
IDLE_LIMIT = timedelta(minutes=10)  # without a clock, until the others may replace a player
PRESENT_FOR = timedelta(seconds=12.5)  # after a sign of life, which an open page gives every 5
TIME_TO_ARRIVE = timedelta(seconds=30)  # at a tournament's live table, before its clocks count
MISSES_IN_ALL = 5


def is_correspondence(turn_seconds: int | None) -> bool:
    return turn_seconds is not None and turn_seconds in CORRESPONDENCE_SECONDS


def is_forfeit(misses_in_a_row: int, misses: int, *, correspondence: bool) -> bool:
    return misses_in_a_row >= (2 if correspondence else 3) or misses >= MISSES_IN_ALL


@dataclass(frozen=True)
class Clock:
    """One turn's time. Nothing before `runs_from` counts, or is given back again."""

    runs_from: datetime
    deadline: datetime

    @classmethod
    def start(cls, now: datetime, seconds: int) -> Self:
        return cls(now, now + timedelta(seconds=seconds))

    def held_until(self, moment: datetime, now: datetime) -> Self:
        """Stopped from `now` until `moment`, with the time that is left kept as it is."""
        return type(self)(moment, moment + (self.deadline - max(now, self.runs_from)))

    def after_outages(self, outages: Iterable[tuple[datetime, datetime]]) -> Self:
        """With the time of each (began, ended) given back; they come oldest first."""
        clock = self
        for began, ended in outages:
            if ended > clock.runs_from:
                clock = clock.held_until(ended, now=began)
        return clock
