"""Which cards may be played on which, and why not."""

from collections.abc import Iterator
from itertools import combinations

from games.rules.errors import IllegalError
from games.rules.events import Cards, Json
from games.rules.phrase import Phrase, gettext_noop
from games.rules.president.cards import HEIGHT, RANK, TWO_OF_GOLDS, by_rank

LARGEST_SET = 4

_HOW_TO_ANSWER = {
    1: gettext_noop("a single card was led: play one card higher than %(rank)s, or pass"),
    2: gettext_noop("a pair was led: play two cards higher than %(rank)s, or pass"),
    3: gettext_noop("three of a kind were led: play three cards higher than %(rank)s, or pass"),
    4: gettext_noop("four of a kind were led: play four cards higher than %(rank)s, or pass"),
}
_RANK_NAMES = {
    10: gettext_noop("the sota (10)"),
    11: gettext_noop("the caballo (11)"),
    12: gettext_noop("the rey (12)"),
    1: gettext_noop("the ace (1)"),
}


def beats(cards: Cards, top: Cards) -> bool:
    """Whether a set of one rank may go on `top`, which is empty for a lead."""
    if not top or cards == (TWO_OF_GOLDS,):
        return True
    return len(cards) == len(top) and (TWO_OF_GOLDS in cards or HEIGHT[cards[0]] > HEIGHT[top[0]])


def plays(hand: Cards, top: Cards) -> Iterator[Cards]:
    """Every distinct set that `hand` may play on `top`, lowest first."""
    sizes = sorted({1, len(top)}) if top else range(1, LARGEST_SET + 1)
    for same in by_rank(hand):
        for size in sizes:
            yield from (cards for cards in choices(same, size) if beats(cards, top))


def choices(cards: Cards, size: int) -> Iterator[Cards]:
    """The distinct ways to take `size` of the sorted `cards`; two packs make some equal."""
    return iter(dict.fromkeys(combinations(cards, size)))


def check_play(cards: Cards, top: Cards) -> None:
    if len({RANK[card] for card in cards}) > 1:
        raise IllegalError(gettext_noop("cards played together must be of one rank"))
    if not 1 <= len(cards) <= LARGEST_SET:
        raise IllegalError(gettext_noop("play one to four cards of one rank"))
    if beats(cards, top):
        return
    rank = RANK[top[0]]
    if rank == 2:
        raise IllegalError(gettext_noop("only the two of golds beats a two: play it, or pass"))
    name = Phrase(_RANK_NAMES[rank]) if rank in _RANK_NAMES else rank
    raise IllegalError(_HOW_TO_ANSWER[len(top)], rank=name)


def top_of(view: Json) -> Cards:
    """The cards to beat in a seat's view; none for a lead."""
    played = (tuple(move["cards"]) for move in reversed(view["table"]) if "cards" in move)
    return next(played, ())
