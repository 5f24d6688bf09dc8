"""The French pack, and which card wins a battle."""

from collections.abc import Mapping
from functools import cache

from games.rules.events import Card, Cards, Json

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")  # low to high
SUITS = "SHDC"
JOKERS = ("XR", "XB")

_LOWEST_RANK = {32: "7", 36: "6", 52: "2", 54: "2"}


@cache
def pack_of(size: int) -> Cards:
    ranks = RANKS[RANKS.index(_LOWEST_RANK[size]) :]
    return (*(rank + suit for rank in ranks for suit in SUITS), *(JOKERS if size == 54 else ()))


def highest(face_up: Mapping[int, Card], options: Json) -> tuple[int, ...]:
    """Gives the seats whose face-up card is best, in the order given. Several mean a dispute."""
    ranks = {seat: card[:-1] for seat, card in face_up.items()}
    promoted = options["low_beats_ace"] and "A" in ranks.values()
    order = (*RANKS, _LOWEST_RANK[options["pack"]], "X") if promoted else (*RANKS, "X")
    best = next(rank for rank in reversed(order) if rank in ranks.values())
    return tuple(seat for seat, rank in ranks.items() if rank == best)
