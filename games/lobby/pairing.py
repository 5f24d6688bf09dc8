"""Who should sit with whom, among those who wait."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import combinations

FIRST_REACH = 100  # rating points between the best and the worst at a table, before any waiting
NEAREST = 12  # neighbours tried for each table, which bounds the search

Pairs = Collection[frozenset[int]]


@dataclass(frozen=True)
class Waiter:
    id: int
    rating: int
    reach: float  # the widest table that they have waited long enough for


def tables(waiters: Sequence[Waiter], size: int, kept_apart: Pairs) -> Iterator[list[int]]:
    """Tables of ids. `waiters` come longest-waiting first, and are served in that order."""
    free = {waiter.id: waiter for waiter in waiters}
    for waiter in waiters:
        if free.pop(waiter.id, None) is None:
            continue
        if company := _company_for(waiter, free.values(), size - 1, kept_apart):
            yield [waiter.id, *(free.pop(other.id).id for other in company)]


def _company_for(
    waiter: Waiter, others: Collection[Waiter], count: int, kept_apart: Pairs
) -> tuple[Waiter, ...] | None:
    def gap(other: Waiter) -> int:
        return abs(other.rating - waiter.rating)

    def spread(company: Sequence[Waiter]) -> int:
        ratings = [each.rating for each in (waiter, *company)]
        return max(ratings) - min(ratings)

    def get_on(*players: Waiter) -> bool:
        return not any(frozenset((a.id, b.id)) in kept_apart for a, b in combinations(players, 2))

    in_reach = (other for other in others if gap(other) <= waiter.reach and get_on(waiter, other))
    possible = (
        company
        for company in combinations(nsmallest(NEAREST, in_reach, key=gap), count)
        if spread(company) <= waiter.reach and get_on(*company)
    )
    return min(possible, key=spread, default=None)
