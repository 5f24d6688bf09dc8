"""Small facts about seats round a table, common to all games."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def seats_after(seat: int, seats: int) -> list[int]:
    """Gives every seat in turn order, from the next one round to `seat` itself."""
    return [(seat + step) % seats for step in range(1, seats + 1)]


def with_seat(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def places_by(
    merit: Callable[[int], tuple[int, ...]], seats: int, leavers: Sequence[int]
) -> tuple[int, ...]:
    """Places by seat, equals sharing (1, 1, 3). Leavers come last, the first to leave lowest."""
    merits = [
        (0, leavers.index(seat)) if seat in leavers else (1, *merit(seat)) for seat in range(seats)
    ]
    return tuple(1 + sum(other > own for other in merits) for own in merits)
