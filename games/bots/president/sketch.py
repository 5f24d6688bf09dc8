"""One hand of President with the suits left out: mutable, unchecked and quick, for playing ahead.

Cards are counted by level: a rank's height, or GOLD for the two of golds. The real rules remain
the judge of every move that is sent; a test keeps the two in step.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from games.rules.events import Card
from games.rules.president.cards import HEIGHT, RANKS, TWO_OF_GOLDS
from games.rules.president.trick import LARGEST_SET

GOLD = len(RANKS)
TWO = GOLD - 1
LEVELS = range(GOLD + 1)
LEVEL = HEIGHT | {TWO_OF_GOLDS: GOLD}

Counts = bytearray  # how many cards of each level
Play = tuple[int, int]  # (level, size); at GOLD, the two of golds with twos to make up the size
PASS: Play = (-1, 0)  # also stands for an empty table, on which anything may be led


def counted(cards: Iterable[Card]) -> Counts:
    counts = bytearray(len(LEVELS))
    for card in cards:
        counts[LEVEL[card]] += 1
    return counts


def levels_in(counts: Iterable[int]) -> list[int]:
    """A level for each card, lowest first."""
    return [level for level, count in enumerate(counts) for _ in range(count)]


def play_of(cards: Sequence[Card]) -> Play:
    return (max(LEVEL[card] for card in cards), len(cards)) if cards else PASS


def plays(hand: Counts, top: Play) -> list[Play]:
    above, size = top
    if size:
        found = [(level, size) for level in range(above + 1, GOLD) if hand[level] >= size]
        if hand[GOLD]:
            found.append((GOLD, 1))
            if 1 < size <= hand[TWO] + hand[GOLD]:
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
        found += [(GOLD, size) for size in range(1, min(hand[TWO] + hand[GOLD], LARGEST_SET) + 1)]
    return found


def plain_play(hand: Counts, top: Play) -> Play:
    above, size = top
    least = size or 1
    for level in range(above + 1, GOLD):
        if hand[level] >= least:
            return level, size or min(hand[level], LARGEST_SET)
    return (GOLD, 1) if hand[GOLD] else PASS


def remove(counts: Counts, play: Play, twos: int) -> None:
    """Takes `play` out of `counts`, as played from a hand with that many other `twos`."""
    level, size = play
    if level == GOLD:
        twos = min(twos, size - 1)
        counts[TWO] -= twos
        size -= twos
    counts[level] -= size


class Sketch:
    __slots__ = (
        "finished", "following", "hands", "holders", "owner", "plain", "posts", "sizes", "top",
        "turn", "unplayed", "waiting",
    )  # fmt: skip

    def __init__(
        self,
        hands: Sequence[Counts],
        turn: int,
        plain: Sequence[bool],
        posts: Sequence[int],
        finished: Sequence[int] = (),
    ) -> None:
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

    def copy(self) -> "Sketch":
        twin = Sketch.__new__(Sketch)
        twin.hands = [hand[:] for hand in self.hands]
        twin.finished, twin.sizes = self.finished[:], self.sizes[:]
        twin.unplayed, twin.following = self.unplayed[:], self.following.copy()
        twin.turn, twin.plain, twin.posts = self.turn, self.plain, self.posts
        twin.holders, twin.top = self.holders, self.top
        twin.owner, twin.waiting = self.owner, self.waiting
        return twin

    def make(self, play: Play) -> None:
        """Plays for the seat whose turn it is. When the hand ends, `holders` falls to 0."""
        seat = self.turn
        self.turn = self.following[seat]
        level, size = play
        if not size:
            self.waiting -= 1
            if not self.waiting:
                self.top = PASS
            return
        hand = self.hands[seat]
        self.sizes[seat] -= size
        if level == GOLD:
            remove(self.unplayed, play, hand[TWO])
            remove(hand, play, hand[TWO])
            self.top = PASS
            if self.sizes[seat]:
                self.turn = seat
        else:
            hand[level] -= size
            self.unplayed[level] -= size
            self.top, self.owner, self.waiting = play, seat, self.holders - 1
        if not self.sizes[seat]:
            self._go_out(seat)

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
        """The finishing order if everyone goes on as the plain player."""
        hands = self.hands
        while self.holders:
            self.make(plain_play(hands[self.turn], self.top))
        return self.finished
