"""The Spanish pack in President's order."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby

from games.rules.events import Card, Cards

RANKS = (3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1, 2)  # low to high
SUITS = "oceb"
TWO_OF_GOLDS = "2o"
THREE_OF_GOLDS = "3o"

RANK = {f"{rank}{suit}": rank for rank in RANKS for suit in SUITS}
# The place of a card's rank in RANKS. The two of golds is a two here; its powers are in the trick.
HEIGHT = {card: RANKS.index(rank) for card, rank in RANK.items()}
# Suits never decide a trick, but a tribute takes them in the order of SUITS.
_WORTH = {card: (height, -SUITS.index(card[-1])) for card, height in HEIGHT.items()}


@cache
def pack_of(size: int, packs: int) -> Cards:
    return tuple(card for card, rank in RANK.items() if size == 48 or rank not in (8, 9)) * packs


def low_to_high(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_WORTH.__getitem__))


def by_rank(cards: Iterable[Card]) -> list[Cards]:
    """The cards in sets of one rank, lowest first."""
    return [tuple(same) for _, same in groupby(low_to_high(cards), key=HEIGHT.__getitem__)]


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return tuple(rest)
