"""A season is a calendar quarter in UTC, and its points come from places alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

FIRST_PLACE_POINTS = 1000
MIDDLING_POINTS = FIRST_PLACE_POINTS // 2
MIDDLING_MATCHES = 10  # counted into every average, so that a few lucky matches cannot lead


@dataclass(frozen=True, order=True)
class Season:
    year: int
    quarter: int

    @classmethod
    def at(cls, moment: datetime) -> Self:
        moment = moment.astimezone(UTC)
        return cls(moment.year, (moment.month + 2) // 3)

    @classmethod
    def from_key(cls, key: str) -> Self:
        return cls(*map(int, key.split("-Q")))

    @property
    def key(self) -> str:
        """Gives a key such as "2027-Q1". Keys sort as their seasons do."""
        return f"{self.year}-Q{self.quarter}"

    @property
    def begins(self) -> datetime:
        return datetime(self.year, 3 * self.quarter - 2, 1, tzinfo=UTC)

    @property
    def ends(self) -> datetime:
        return self.next.begins

    @property
    def next(self) -> Self:
        return type(self)(self.year + self.quarter // 4, self.quarter % 4 + 1)


def points_for(place: int, places: Sequence[int]) -> int:
    """Spreads points evenly from 1,000 for first to 0 for last.

    A shared place shares its points.
    """
    beaten = sum(other > place for other in places) + (places.count(place) - 1) / 2
    return round(FIRST_PLACE_POINTS * beaten / (len(places) - 1))


def season_score(points: int, matches: int) -> int:
    """Averages the points, so that playing more helps only someone who keeps doing well."""
    return round((points + MIDDLING_POINTS * MIDDLING_MATCHES) / (matches + MIDDLING_MATCHES))
