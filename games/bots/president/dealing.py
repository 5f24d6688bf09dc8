"""Random deals and the exchange, on counts."""

from collections.abc import Iterable, Sequence
from random import Random

from games.bots.president.fast_rules import LEVELS, Counts, levels_in
from games.rules.president.score import tributes

_SET_WORTH = 3  # how many levels higher a lone card may be and still go before one of a set


def counts_of(levels: Iterable[int]) -> Counts:
    counts = bytearray(len(LEVELS))
    for level in levels:
        counts[level] += 1
    return counts


def deal(cards: Counts, sizes: Sequence[int], random: Random) -> list[Counts]:
    levels = levels_in(cards)
    random.shuffle(levels)
    return [counts_of(levels.pop() for _ in range(size)) for size in sizes]


def posts_after(order: Sequence[int], seats: int) -> list[int]:
    """Gives, by seat, how many cards it receives as tribute. It is negative for one that pays."""
    posts = [0] * seats
    for payer, payee, count in tributes(order):
        posts[payer], posts[payee] = -count, count
    return posts


def hand_over(giver: Counts, taker: Counts, levels: Iterable[int]) -> None:
    for level in levels:
        giver[level] -= 1
        taker[level] += 1


def give_back(giver: Counts, taker: Counts, count: int, plain: bool) -> None:
    """The plain player gives its lowest cards; others would rather part with low lone ones."""
    worth = 0 if plain else _SET_WORTH
    for _ in range(count):
        _, level = min((level + worth * (n - 1), level) for level, n in enumerate(giver) if n)
        hand_over(giver, taker, [level])


def exchange(hands: Sequence[Counts], order: Sequence[int], plain: Sequence[bool]) -> None:
    for payer, payee, count in tributes(order):
        hand_over(hands[payer], hands[payee], levels_in(hands[payer])[-count:])
        give_back(hands[payee], hands[payer], count, plain[payee])
