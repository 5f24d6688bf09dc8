"""`FastHand` many times over: each array has an entry for every hand, and all move at once.

A call of NumPy costs more than its arithmetic here, so things are packed into single numbers: a
seat's cards with four bits for each level, a set of seats with a bit for each, and a play as
`8 * level + size`, where 0 is a pass or an empty table. A test keeps this in step with `FastHand`.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.bots.president.fast_rules import GOLD, LEVELS, TWO, FastHand, Play, turned
from games.rules.president.trick import LARGEST_SET

Numbers = NDArray[np.int64]

_SHIFTS = 4 * np.arange(len(LEVELS))
_ONE_CARD = 1 << _SHIFTS
_LEVEL, _SIZE = np.divmod(np.arange(8 * len(LEVELS)), 8)  # by play
_CARDS = _SIZE * _ONE_CARD[_LEVEL]
# By top play: added to a seat's cards, this sets the high bit of each level with enough to answer.
_FILLING = (8 - _SIZE.clip(1)) * _ONE_CARD[:GOLD].sum() + 7 * _ONE_CARD[GOLD]
_TURNED = np.array([turned(level) for level in LEVELS])


def packed(play: Play) -> int:
    level, size = play
    return 8 * level + size if size else 0


def counts_in(cards: Numbers) -> Numbers:
    """Unpacks the cards into counts, along one more axis for the levels."""
    return cards[..., None] >> _SHIFTS & 15


@cache
def _high_enough(equal: bool) -> Numbers:
    """Gives, by top play, the high bit of each level that may be played on it."""
    lowest = np.where(_SIZE, _LEVEL + 1 - equal, 0)
    return np.array([8 * _ONE_CARD[level:].sum() for level in lowest])


@cache
def _going_round(seats: int) -> tuple[Numbers, Numbers]:
    """Gives the first of a set of seats and those on the way, by `seats * the set + a start`."""
    sets, start = np.divmod(np.arange(seats << seats), seats)
    order = (start[:, None] + np.arange(seats)) % seats
    steps = (sets[:, None] >> order & 1).argmax(axis=1)
    return (start + steps) % seats, ((np.arange(seats) < steps[:, None]) << order).sum(axis=1)


class Hands:
    def __init__(self, like: FastHand, counts: Sequence[bytes], plain: Sequence[bytes]) -> None:
        """All stand as `like` does, but each with its own `counts` and `plain`, seat by seat."""
        many, self.seats = len(counts), len(like.hands)
        self.rules, self._finished = like.rules, like.finished
        held = np.frombuffer(b"".join(counts), np.uint8).reshape(many, self.seats, len(LEVELS))
        # These are by seat, then by hand.
        self.cards: Numbers = (held @ _ONE_CARD).T.copy()
        self.sizes: Numbers = held.sum(axis=2, dtype=np.int64).T.copy()
        self.plain = np.frombuffer(b"".join(plain), np.bool_).reshape(many, self.seats).T.copy()
        self.posts = np.array(like.posts)[:, None]
        self._moves_in = np.zeros_like(self.sizes)  # made at the table while the seat held cards

        self._each, self._bits = np.arange(many), 1 << np.arange(self.seats)
        self._first, self._on_the_way = _going_round(self.seats)
        self._high_enough: Numbers = _high_enough(like.rules.equal)
        self._goes_on = np.where((TWO if like.rules.cuts else GOLD) <= _LEVEL, 0, -1)  # by play

        self.holding: Numbers = self._bits @ (self.sizes > 0)
        self.waiting = np.full(many, sum(1 << seat for seat in like.yet_to_answer()))
        self.locked_out = np.full(many, sum(1 << seat for seat in like.locked_out))
        self.top, self.owner = np.full(many, packed(like.top)), np.full(many, like.owner)
        self.gold_rank = np.full(many, like.rules.gold_rank)
        self._give_turn(np.full(many, like.turn))

    def _give_turn(self, turn: Numbers) -> None:
        self.turn = turn
        self.at = turn * len(turn) + self._each  # where the mover is in a flattened array by seat
        self.own = self.cards.take(self.at)

    def _playable(self, cards: Numbers) -> Numbers:
        playable: Numbers = (cards + _FILLING[self.top]) & self._high_enough[self.top]
        return playable

    def plain_plays(self) -> Numbers:
        playable = self._playable(self.own)
        lowest = np.bitwise_count((playable & -playable) - 1).astype(np.int64) - 3  # as a shift
        size = self.top & 7
        size = np.where(size, size, np.minimum(self.own >> lowest & 15, LARGEST_SET))
        plays: Numbers = np.minimum(2 * lowest + size, packed((GOLD, 1))) * np.sign(playable)
        return plays

    def open_with(self, plays: Sequence[Play]) -> None:
        self.make(np.array([packed(play) for play in plays]))

    def make(self, plays: Numbers) -> None:
        """Makes the plays, then passes for all who cannot answer, so the next mover can play."""
        rules, played, mover = self.rules, plays != 0, self._bits[self.turn]
        left = self.own - self._cards_of(plays)
        self.cards.put(self.at, left)
        self.sizes.put(self.at, self.sizes.take(self.at) - _SIZE[plays])
        self._moves_in += np.sign(self.sizes)
        self.holding &= ~(mover * (left == 0))
        np.putmask(self.owner, played, self.turn)
        np.putmask(self.waiting, played, self.holding & self._goes_on[plays] & ~self.locked_out)
        self.waiting &= ~mover
        if rules.final_pass:
            self.locked_out |= mover * ~played
        if rules.skips:
            skips = played & (self.top != 0) & (_LEVEL[plays] == _LEVEL[self.top])
            following = self._first[self.seats * self.waiting + self.owner]
            self.waiting &= ~(self._bits[following] * skips)
        np.putmask(self.top, played, plays)
        if rules.revolution:
            self._revolve(np.flatnonzero(_SIZE[plays] == LARGEST_SET))
        self._move_on()

    def _cards_of(self, plays: Numbers) -> Numbers:
        cards: Numbers = _CARDS[plays]
        if len(sets := (plays > packed((GOLD, 1))).nonzero()[0]):
            rank = self.gold_rank[sets]
            others = np.minimum(self.own[sets] >> 4 * rank & 15, _SIZE[plays[sets]] - 1)
            cards[sets] += others * (_ONE_CARD[rank] - _ONE_CARD[GOLD])
        return cards

    def _revolve(self, which: Numbers) -> None:
        if len(which):
            self.cards[:, which] = counts_in(self.cards[:, which]) @ _ONE_CARD[_TURNED]
            self.top[which] = 8 * _TURNED[_LEVEL[self.top[which]]] + LARGEST_SET
            self.gold_rank[which] = _TURNED[self.gold_rank[which]]

    def _move_on(self) -> None:
        able = self.waiting & self._bits.dot(np.sign(self._playable(self.cards)))
        goes_on = np.sign(able)
        way = self.seats * np.where(able, able, self.holding) + self.owner
        passed = self.waiting & self._on_the_way[way]
        self.waiting ^= passed
        self.top *= goes_on
        if self.rules.final_pass:
            self.locked_out = (self.locked_out | passed) * goes_on
        self._give_turn(self._first[way])

    def unfinished(self) -> NDArray[np.bool_]:
        """Says which hands go on.

        In the others the last player plays alone, which changes no place.
        """
        return np.bitwise_count(self.holding) > 1

    def finishing_orders(self) -> list[list[int]]:
        for place, seat in enumerate(self._finished):
            self._moves_in[seat] = place - self.seats
        orders: list[list[int]] = self._moves_in.argsort(axis=0).T.tolist()
        return orders
