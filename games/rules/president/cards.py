"""The Spanish pack, and the order in which its cards rank."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby

from games.rules.events import Card, Cards, Json
from games.rules.president.options import EQUAL, TOP_CARD, TWOS

RANKS = (3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1, 2)  # low to high, by the usual rules
SUITS = "oceb"
TWO_OF_GOLDS = "2o"
THREE_OF_GOLDS = "3o"

RANK = {f"{rank}{suit}": rank for rank in RANKS for suit in SUITS}


@dataclass(frozen=True, eq=False)
class Order:
    """The order in force: what beats what at one moment of one table."""

    ranks: tuple[int, ...]  # low to high
    top_card: Card | None
    allows_equal: bool
    reversed: bool  # by a revolution; `ranks` already are

    @cached_property
    def height(self) -> dict[Card, int]:
        """Gives the place of each card's rank.

        The top card has its rank's; its powers are elsewhere.
        """
        return {card: self.ranks.index(rank) for card, rank in RANK.items()}

    @cached_property
    def level(self) -> dict[Card, int]:
        """Gives each card's `height`, but with the top card above all."""
        return self.height | ({self.top_card: len(RANKS)} if self.top_card else {})

    @cached_property
    def worth(self) -> dict[Card, tuple[int, int]]:
        # Suits never decide a trick, but a tribute takes them in the order of SUITS.
        return {card: (level, -SUITS.index(card[-1])) for card, level in self.level.items()}


def order_of(options: Json, *, revolution: bool = False) -> Order:
    return _order(TWOS.of(options), TOP_CARD.of(options), EQUAL.of(options) != "no", revolution)


def order_in(view: Json) -> Order:
    return order_of(view["options"], revolution=view.get("reversed", False))


@cache
def _order(twos: str, top_card: str, allows_equal: bool, revolution: bool) -> Order:
    ranks = RANKS if twos == "high" else (2, *RANKS[:-1])
    top = top_card if top_card in RANK else None
    return Order(ranks[::-1] if revolution else ranks, top, allows_equal, revolution)


USUAL_ORDER = order_of({})


@cache
def pack_of(size: int, packs: int) -> Cards:
    return tuple(card for card, rank in RANK.items() if size == 48 or rank not in (8, 9)) * packs


def low_to_high(cards: Iterable[Card], order: Order = USUAL_ORDER) -> Cards:
    return tuple(sorted(cards, key=order.worth.__getitem__))


def by_rank(cards: Iterable[Card], order: Order = USUAL_ORDER) -> list[Cards]:
    """Gives the cards in sets of one rank, lowest first."""
    height = order.height.__getitem__
    ranked = sorted(low_to_high(cards, order), key=height)
    return [tuple(same) for _, same in groupby(ranked, key=height)]


def without(hand: Cards, cards: Iterable[Card]) -> Cards:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return tuple(rest)
