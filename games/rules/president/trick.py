"""Which cards may be played on which, and whose turn comes next."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from games.rules.errors import IllegalError
from games.rules.events import Cards, Event, Json
from games.rules.phrase import Phrase, gettext_noop
from games.rules.president.cards import RANK, USUAL_ORDER, Order, by_rank
from games.rules.president.options import EQUAL, PASSING
from games.rules.seating import seats_after

LARGEST_SET = 4

_HOW_TO_ANSWER = {
    1: gettext_noop("a single card was led: play one card higher than %(rank)s, or pass"),
    2: gettext_noop("a pair was led: play two cards higher than %(rank)s, or pass"),
    3: gettext_noop("three of a kind were led: play three cards higher than %(rank)s, or pass"),
    4: gettext_noop("four of a kind were led: play four cards higher than %(rank)s, or pass"),
}
# By whether the order is reversed, and whether an equal rank will do.
_HOW_TO_ANSWER_HERE = {
    (False, True): gettext_noop("play as many cards as were led, %(rank)s or higher, or pass"),
    (True, False): gettext_noop(
        "the order is reversed: play as many cards as were led, lower than %(rank)s, or pass"
    ),
    (True, True): gettext_noop(
        "the order is reversed: play as many cards as were led, %(rank)s or lower, or pass"
    ),
}
_RANK_NAMES = {
    10: gettext_noop("the sota (10)"),
    11: gettext_noop("the caballo (11)"),
    12: gettext_noop("the rey (12)"),
    1: gettext_noop("the ace (1)"),
}


class Turn(NamedTuple):
    seat: int
    cards: Cards  # none for a pass

    def event(self) -> Event:
        if self.cards:
            return {"type": "play", "seat": self.seat, "cards": list(self.cards)}
        return {"type": "pass", "seat": self.seat}


class Round(NamedTuple):
    """The turns that follow the last play of a trick."""

    player: int  # who made that play
    skipped: int | None
    waiting: list[int]  # who may still answer, in order


def locked_out(trick: Sequence[Turn], options: Json) -> list[int]:
    """Gives the seats that have no more turns in this trick because they passed."""
    return [seat for seat, cards in trick if not cards] if PASSING.of(options) == "final" else []


def round_of(trick: Sequence[Turn], counts: Sequence[int], options: Json) -> Round:
    *earlier, last = (index for index, turn in enumerate(trick) if turn.cards)
    player, cards = trick[last]
    out = (player, *locked_out(trick[:last], options))
    others = [s for s in seats_after(player, len(counts)) if counts[s] and s not in out]
    equals = earlier and RANK[trick[earlier[-1]].cards[0]] == RANK[cards[0]]
    skipped = others.pop(0) if others and equals and EQUAL.of(options) == "skips" else None
    passes = len(trick) - 1 - last
    return Round(player, skipped, others[passes:])


def beats(cards: Cards, top: Cards, order: Order = USUAL_ORDER) -> bool:
    """Says whether a set of one rank may go on `top`, which is empty for a lead."""
    if not top or cards == (order.top_card,):
        return True
    higher = order.height[cards[0]] + order.allows_equal > order.height[top[0]]
    return len(cards) == len(top) and (higher or order.top_card in cards)


def plays(hand: Cards, top: Cards, order: Order = USUAL_ORDER) -> Iterator[Cards]:
    """Gives every distinct set that `hand` may play on `top`, lowest first."""
    sizes = sorted({1, len(top)}) if top else range(1, LARGEST_SET + 1)
    for same in by_rank(hand, order):
        for size in sizes:
            yield from (cards for cards in choices(same, size) if beats(cards, top, order))


def choices(cards: Cards, size: int) -> Iterator[Cards]:
    """Gives the distinct ways to take `size` of the sorted `cards`; two packs make some equal."""
    return iter(dict.fromkeys(combinations(cards, size)))


def check_play(cards: Cards, top: Cards, order: Order = USUAL_ORDER) -> None:
    if len({RANK[card] for card in cards}) > 1:
        raise IllegalError(gettext_noop("cards played together must be of one rank"))
    if not 1 <= len(cards) <= LARGEST_SET:
        raise IllegalError(gettext_noop("play one to four cards of one rank"))
    if beats(cards, top, order):
        return
    rank = RANK[top[0]]
    if rank == 2 and order is USUAL_ORDER:
        raise IllegalError(gettext_noop("only the two of golds beats a two: play it, or pass"))
    if rank == order.ranks[-1] and not order.allows_equal:
        raise IllegalError(gettext_noop("no rank beats the one on the table"))
    name = Phrase(_RANK_NAMES[rank]) if rank in _RANK_NAMES else rank
    how = _HOW_TO_ANSWER_HERE.get((order.reversed, order.allows_equal), _HOW_TO_ANSWER[len(top)])
    raise IllegalError(how, rank=name)


def top_of(view: Json) -> Cards:
    """Gives the cards to beat in a seat's view; none for a lead."""
    played = (tuple(move["cards"]) for move in reversed(view["table"]) if "cards" in move)
    return next(played, ())
