"""What a finishing order is worth, and what it costs in the next hand."""

from collections.abc import Sequence

from games.rules.events import Json
from games.rules.president.options import FIRST_LEAD

HANDS_PER_MULTIPLIER = 3
LAST_HAND = 60

_POINTS = {2: (2, -1), 3: (2, 0, -1), 4: (2, 1, 0, -1)}


def points_by_place(seats: int) -> tuple[int, ...]:
    return _POINTS.get(seats) or (3, 2, *[1] * (seats - 4), 0, -1)


def multiplier(hand_number: int) -> int:
    return max(hand_number - 1, 0) // HANDS_PER_MULTIPLIER + 1


def points_by_seat(order: Sequence[int], hand_number: int) -> list[int]:
    worth = points_by_place(len(order))
    return [worth[order.index(seat)] * multiplier(hand_number) for seat in range(len(order))]


def first_leader(order: Sequence[int], options: Json) -> int:
    """Says who leads after a hand that finished in `order`."""
    return order[0] if FIRST_LEAD.of(options) == "president" else order[-1]


def tributes(order: Sequence[int]) -> list[tuple[int, int, int]]:
    """Lists (who pays, to whom, how many cards) after a hand that finished in `order`."""
    due = [(order[-1], order[0], 2)] if order else []
    if len(order) >= 4:
        due.append((order[-2], order[1], 1))
    return due
