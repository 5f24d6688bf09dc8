"""One hand of President with the suits left out: mutable, unchecked and quick, for playing ahead.

Cards are counted by level: a rank's height in the order in force, or GOLD for the top card. A
revolution turns the counts themselves round, so that higher is always better. The real rules
remain the judge of every move that is sent; a test keeps the two in step.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from games.rules.events import Card, Json
from games.rules.president.cards import RANKS, TWO_OF_GOLDS, USUAL_ORDER, Order, order_in
from games.rules.president.options import EQUAL, HIGHEST_CUTS, PASSING, REVOLUTION
from games.rules.president.trick import LARGEST_SET

GOLD = len(RANKS)
TWO = GOLD - 1  # the highest rank
LEVELS = range(GOLD + 1)
LEVEL = USUAL_ORDER.level

Counts = bytearray  # how many cards of each level
Play = tuple[int, int]  # (level, size); at GOLD, the top card with its rank to make up the size
PASS: Play = (-1, 0)  # also stands for an empty table, on which anything may be led


class FastRules(NamedTuple):
    """The house rules that bear on a trick."""

    gold_rank: int = TWO  # the level of the top card's own rank
    equal: bool = False
    skips: bool = False
    final_pass: bool = False
    cuts: bool = False
    revolution: bool = False

    @classmethod
    def in_view(cls, view: Json) -> Self:
        options, order = view["options"], order_in(view)
        return cls(
            gold_rank=order.height[order.top_card or TWO_OF_GOLDS],
            equal=order.allows_equal,
            skips=EQUAL.of(options) == "skips",
            final_pass=PASSING.of(options) == "final",
            cuts=HIGHEST_CUTS.of(options),
            revolution=REVOLUTION.of(options),
        )


USUAL_RULES = FastRules()


def counted(cards: Iterable[Card], order: Order = USUAL_ORDER) -> Counts:
    counts, level = bytearray(len(LEVELS)), order.level
    for card in cards:
        counts[level[card]] += 1
    return counts


def levels_in(counts: Iterable[int]) -> list[int]:
    """Gives a level for each card, lowest first."""
    return [level for level, count in enumerate(counts) for _ in range(count)]


def turned(level: int) -> int:
    """Says where a revolution puts a level."""
    return level if level == GOLD else TWO - level


def turn_round(counts: Counts) -> None:
    counts[:GOLD] = counts[TWO::-1]


def play_of(cards: Sequence[Card], order: Order = USUAL_ORDER) -> Play:
    return (max(order.level[card] for card in cards), len(cards)) if cards else PASS


def plays(hand: Counts, top: Play, rules: FastRules = USUAL_RULES) -> list[Play]:
    above, size = top
    with_gold = hand[rules.gold_rank] + hand[GOLD]
    if size:
        lowest = above + 1 - rules.equal
        found = [(level, size) for level in range(lowest, GOLD) if hand[level] >= size]
        if hand[GOLD]:
            found.append((GOLD, 1))
            if 1 < size <= with_gold:
                found.append((GOLD, size))
        found.append(PASS)
        return found
    found = [
        (level, size)
        for level in range(GOLD)
        if hand[level]
        for size in range(1, min(hand[level], LARGEST_SET) + 1)
    ]
    if hand[GOLD]:
        found += [(GOLD, size) for size in range(1, min(with_gold, LARGEST_SET) + 1)]
    return found


def plain_play(hand: Counts, top: Play, rules: FastRules = USUAL_RULES) -> Play:
    above, size = top
    least = size or 1
    for level in range(above if size and rules.equal else above + 1, GOLD):
        if hand[level] >= least:
            return level, size or min(hand[level], LARGEST_SET)
    return (GOLD, 1) if hand[GOLD] else PASS


def remove(counts: Counts, play: Play, twos: int, gold_rank: int = TWO) -> None:
    """Takes `play` out of `counts`, from a hand with `twos` other cards of the top card's rank."""
    level, size = play
    if level == GOLD:
        twos = min(twos, size - 1)
        counts[gold_rank] -= twos
        size -= twos
    counts[level] -= size


class FastHand:
    __slots__ = (
        "finished", "following", "hands", "holders", "locked_out", "owner", "plain", "posts",
        "rules", "sizes", "top", "turn", "unplayed", "waiting",
    )  # fmt: skip

    def __init__(
        self,
        hands: Sequence[Counts],
        turn: int,
        plain: Sequence[bool],
        posts: Sequence[int],
        finished: Sequence[int] = (),
        rules: FastRules = USUAL_RULES,
    ) -> None:
        self.rules = rules
        self.hands = list(hands)
        self.turn = turn
        self.plain = plain  # by seat: whether it plays like the plain player
        self.posts = posts  # by seat: cards received as tribute, negative if paid
        self.finished = list(finished)
        self.sizes = [sum(hand) for hand in hands]
        self.unplayed = bytearray(map(sum, zip(*hands, strict=True)))
        holders = [seat for seat, size in enumerate(self.sizes) if size]
        self.holders = len(holders)
        self.following = dict(pairwise([*holders, holders[0]]))
        self.top = PASS
        self.owner = turn  # of the top play
        self.waiting = 0  # passes until the trick is taken
        self.locked_out: tuple[int, ...] = ()

    def copy(self) -> "FastHand":
        twin = FastHand.__new__(FastHand)
        twin.hands = [hand[:] for hand in self.hands]
        twin.finished, twin.sizes = self.finished[:], self.sizes[:]
        twin.unplayed, twin.following = self.unplayed[:], self.following.copy()
        twin.turn, twin.plain, twin.posts = self.turn, self.plain, self.posts
        twin.holders, twin.top = self.holders, self.top
        twin.owner, twin.waiting = self.owner, self.waiting
        twin.rules, twin.locked_out = self.rules, self.locked_out
        return twin

    def plays(self) -> list[Play]:
        return plays(self.hands[self.turn], self.top, self.rules)

    def plain_play(self) -> Play:
        return plain_play(self.hands[self.turn], self.top, self.rules)

    def yet_to_answer(self) -> list[int]:
        seats = len(self.sizes)
        in_turn = ((self.turn + step) % seats for step in range(seats))
        return [s for s in in_turn if self.sizes[s] and s not in self.locked_out][: self.waiting]

    def make(self, play: Play) -> None:
        """Plays for the seat whose turn it is. When the hand ends, `holders` falls to 0."""
        seat, rules = self.turn, self.rules
        self.turn = self.following[seat]
        level, size = play
        if not size:
            if rules.final_pass:
                self.locked_out += (seat,)
            self.waiting -= 1
            self._move_on()
            return
        hand = self.hands[seat]
        self.sizes[seat] -= size
        if level == GOLD:
            remove(self.unplayed, play, hand[rules.gold_rank], rules.gold_rank)
            remove(hand, play, hand[rules.gold_rank], rules.gold_rank)
        else:
            hand[level] -= size
            self.unplayed[level] -= size
        takes = level == GOLD or (rules.cuts and level == TWO)
        skips = rules.skips and level == self.top[0]
        self.top, self.owner = play, seat
        self.waiting = 0 if takes else self.holders - 1 - len(self.locked_out)
        if not self.sizes[seat]:
            self._go_out(seat)
        if rules.revolution and size == LARGEST_SET:
            self._revolve()
        self._move_on()
        if skips and self.waiting:
            self.turn = self.following[self.turn]
            self.waiting -= 1
            self._move_on()

    def _move_on(self) -> None:
        """Moves past those who are locked out, or to the next lead if nobody is left to answer."""
        if self.waiting:
            while self.turn in self.locked_out:
                self.turn = self.following[self.turn]
            return
        self.top, self.locked_out, self.turn = PASS, (), self.owner
        while not self.sizes[self.turn]:
            self.turn = (self.turn + 1) % len(self.sizes)

    def _revolve(self) -> None:
        for counts in (*self.hands, self.unplayed):
            turn_round(counts)
        self.top = turned(self.top[0]), self.top[1]
        self.rules = self.rules._replace(gold_rank=turned(self.rules.gold_rank))

    def _go_out(self, seat: int) -> None:
        self.finished.append(seat)
        self.holders -= 1
        if self.holders == 1:
            self.finished.append(self.turn)
            self.holders = 0
            return
        before = self.turn
        while self.following[before] != seat:
            before = self.following[before]
        self.following[before] = self.turn

    def finish_plainly(self) -> list[int]:
        """Gives the finishing order if everyone goes on as the plain player."""
        hands = self.hands
        while self.holders:
            self.make(plain_play(hands[self.turn], self.top, self.rules))
        return self.finished
