"""Scoring as in duplicate bridge: a player is compared only with those who held the same cards.

A tally says how many entrants took each place on a board, from the first.
"""

from collections.abc import Iterable, Sequence
from math import fsum

BEST_DAYS = 15
DIGITS = 6  # so that equal fractions, summed in any order, are a tie


def board_percent(tally: Sequence[int], place: int, *, counted: bool = True) -> float:
    """Gives the share of the others whom `place` beats, a tie being half.

    `counted` says whether the tally includes this try.
    """
    others = sum(tally) - counted
    if others <= 0:
        return 50.0
    return 100 * (sum(tally[place:]) + (tally[place - 1] - counted) / 2) / others


def day_percent(percents: Iterable[float], boards: int) -> float:
    """A board that was never begun scores nothing."""
    return round(fsum(percents) / boards, DIGITS)


def month_points(days: Iterable[float]) -> float:
    return round(fsum(sorted(days, reverse=True)[:BEST_DAYS]), DIGITS)
