"""The geometry of the charts, in percent of their box, so that their text keeps its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from games.ladders.skill import Luck

MOST_GRID_LINES = 5
GRID_STEPS = (5, 10, 25, 50, 100, 250, 500, 1000)


@dataclass(frozen=True)
class RatingChart:
    """One step across for each match. Coordinates are text, so that no locale gives them commas."""

    points: str
    grid: list[tuple[int, str]]  # a rating, and its height
    last_height: str
    began: datetime
    ended: datetime
    first: int
    last: int
    peak: int


def rating_chart(history: Sequence[tuple[datetime, int]]) -> RatingChart | None:
    if len(history) < 2:
        return None
    ratings = [rating for _, rating in history]
    lines = _grid_lines(min(ratings), max(ratings))

    def height(rating: int) -> str:
        return _percent(lines[-1] - rating, lines[-1] - lines[0])

    return RatingChart(
        points=" ".join(
            f"{_percent(index, len(ratings) - 1)},{height(rating)}"
            for index, rating in enumerate(ratings)
        ),
        grid=[(rating, height(rating)) for rating in lines],
        last_height=height(ratings[-1]),
        began=history[0][0],
        ended=history[-1][0],
        first=ratings[0],
        last=ratings[-1],
        peak=max(ratings),
    )


def _grid_lines(low: int, high: int) -> range:
    """Gives round numbers, from one at or below `low` to one above `high`."""
    for step in GRID_STEPS:
        lines = range(low // step * step, high + step + 1, step)
        if len(lines) <= MOST_GRID_LINES:
            break
    return lines


@dataclass(frozen=True)
class LuckChart:
    """A line from no wins to all of them, with luck's band and the player's mark on it."""

    band_start: str
    band_width: str
    mark: str


def luck_chart(luck: Luck) -> LuckChart:
    low, high = luck.band
    whole = luck.decided + 1  # each possible count of wins gets a cell
    return LuckChart(
        band_start=_percent(low, whole),
        band_width=_percent(high - low + 1, whole),
        mark=_percent(luck.wins + 0.5, whole),
    )


def _percent(part: float, whole: float) -> str:
    return f"{100 * part / whole:.1f}"
