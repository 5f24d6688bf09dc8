"""Time limits, as pure values. Every time is in UTC; only a night follows summer time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta, tzinfo
from itertools import count
from typing import Self

LIVE_SECONDS = range(5, 601)
CORRESPONDENCE_SECONDS = range(3600, 14 * 86400 + 1)
LIVE_PRESETS = (15, 30, 60)
CORRESPONDENCE_PRESETS = (8 * 3600, 86400, 3 * 86400, 7 * 86400, 14 * 86400)
NIGHT_PAUSE_SECONDS = range(3600, 12 * 3600 + 1)  # the turns whose clock may pause at night
NIGHT_PAUSE_PRESETS = (3600, 2 * 3600, 4 * 3600)
BANK_PRESETS = ((12 * 3600, 2 * 86400), (86400, 3 * 86400))  # a turn's time, and the cap
NIGHT_HOURS = 8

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


def from_the_bank(reserve: timedelta | None, turn_seconds: int, bank_seconds: int) -> float:
    """Gives the seconds for a turn, given what the last one left. A bank starts full."""
    if reserve is None:
        return bank_seconds
    return min(reserve.total_seconds() + turn_seconds, bank_seconds)


@dataclass(frozen=True)
class Night:
    """The same hours of every day, by the clock on someone's wall."""

    zone: tzinfo
    starts: int
    hours: int = NIGHT_HOURS

    def end_of(self, moment: datetime) -> datetime | None:
        """Says when the night ends, if it is night at `moment`."""
        begins, ends = next(self._from(moment))
        return ends if begins <= moment else None

    def waking_time(self, start: datetime, end: datetime) -> timedelta:
        awake = end - start
        for begins, ends in self._from(start):
            if begins >= end:
                break
            awake -= min(ends, end) - max(begins, start)
        return awake

    def after(self, start: datetime, awake: timedelta) -> datetime:
        """Gives the moment by which this much waking time has passed since `start`."""
        end = start + awake
        for begins, ends in self._from(start):
            if max(begins, start) >= end:
                break
            end += ends - max(begins, start)
        return end

    def _from(self, moment: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Yields each night that ends after `moment`, in UTC."""
        today = datetime.combine(moment.astimezone(self.zone), time(self.starts), self.zone)
        for days in count(-1):
            begins = today + timedelta(days=days)  # within a zone, sums go by the wall clock
            if (ends := (begins + timedelta(hours=self.hours)).astimezone(UTC)) > moment:
                yield begins.astimezone(UTC), ends


@dataclass(frozen=True)
class Clock:
    """One turn's time. Nothing before `runs_from` counts, or is given back again."""

    runs_from: datetime
    deadline: datetime
    night: Night | None = None  # during which it stands still

    @classmethod
    def start(cls, now: datetime, seconds: float, night: Night | None = None) -> Self:
        length = timedelta(seconds=seconds)
        return cls(now, night.after(now, length) if night else now + length, night)

    @property
    def spans_a_night(self) -> bool:
        """Says whether a night, during which it stands still, comes before its deadline."""
        return self.left(self.runs_from) < self.deadline - self.runs_from

    def left(self, now: datetime) -> timedelta:
        """Gives the time that it has yet to count. Negative once the deadline has passed."""
        start = max(now, self.runs_from)
        if self.night and start < self.deadline:
            return self.night.waking_time(start, self.deadline)
        return self.deadline - start

    def held_until(self, moment: datetime, now: datetime) -> Self:
        """Stops the clock from `now` until `moment`, and keeps the time that is left as it is."""
        left = self.left(now)
        deadline = self.night.after(moment, left) if self.night else moment + left
        return replace(self, runs_from=moment, deadline=deadline)

    def after_outages(self, outages: Iterable[tuple[datetime, datetime]]) -> Self:
        """Gives back the time of each outage, a pair of (began, ended). They come oldest first."""
        clock = self
        for began, ended in outages:
            if ended > clock.runs_from:
                clock = clock.held_until(ended, now=began)
        return clock
