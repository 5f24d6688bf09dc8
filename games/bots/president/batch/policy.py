"""The trained player's choice in many hands at once: its features and network, on arrays.

The weights stay whole numbers, so every machine comes to the same choice as `TrainedPlayer`.
"""

from collections.abc import Sequence
from functools import cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.bots.network import STORED_BITS
from games.bots.president import features
from games.bots.president.batch.hands import Hands, Numbers, counts_in
from games.bots.president.fast_rules import GOLD, LEVELS, PASS, FastRules, plays
from games.bots.president.trained_player import trained
from games.rules.president.trick import LARGEST_SET

Rows = NDArray[np.int16]  # the last axis is the hidden units

_DANGER, _CARDS, _UP_TO_4 = map(np.array, (features.DANGER, features.CARDS, features.UP_TO_4))
_LANE = 12  # bits; by number of cards, the ways to take a set of each size share one number
_WAYS = np.array(
    [sum(w[n] << _LANE * size for size, w in enumerate(features.WAYS)) for n in range(9)]
)
# A choice is a column: one for each level and size, then one for the pass.
_LEVEL, _SIZE = np.divmod(np.arange(len(LEVELS) * LARGEST_SET), LARGEST_SET) + np.array([[0], [1]])
_PLAY = np.append(8 * _LEVEL + _SIZE, 0)
_ENOUGH = np.arange(9)[:, None] >= _SIZE[:LARGEST_SET]  # by number of cards and size
_NEXT, _BETWEEN, _BEFORE, _SELF = range(4)  # where a seat is from the mover's


@cache
def _fitting(equal: bool) -> NDArray[np.bool_]:
    """Gives, by top play, the choices that a seat with every card would have."""
    fitting, rules = np.zeros((8 * len(LEVELS), len(_LEVEL)), np.bool_), FastRules(equal=equal)
    for top in (0, *_PLAY):
        for level, size in plays(bytearray([4] * len(LEVELS)), divmod(top, 8), rules):
            if (level, size) != PASS:
                fitting[top, LARGEST_SET * level + size - 1] = True
    return fitting


@cache
def _whereabouts(seats: int) -> Numbers:
    """Says where each rival sits: by seat, then by `seats * the holders + the mover`."""
    holding, mover = np.divmod(np.arange(seats << seats), seats)
    steps = (np.arange(seats)[:, None] - mover) % seats
    is_rival = (holding >> np.arange(seats)[:, None] & 1) * steps > 0
    nearest, furthest = np.where(is_rival, steps, seats).min(axis=0), (steps * is_rival).max(axis=0)
    places = [~is_rival, steps == nearest, steps == furthest]
    return np.select(places, [_SELF, _NEXT, _BEFORE], _BETWEEN)


class _Sum:
    """The rows of several features, added beforehand for every value of what they depend on."""

    def __init__(self, rows: Rows) -> None:
        self._shape, self._rows = rows.shape[:-1], rows.reshape(-1, rows.shape[-1])

    def __call__(self, *values: NDArray[np.integer] | NDArray[np.bool_]) -> Rows:
        return self._rows.take(np.ravel_multi_index(values, self._shape), axis=0)


class Policy:
    def __init__(self, weights: Rows) -> None:
        def rows(block: object, *indices: Numbers) -> Rows:
            return weights.take(np.array(block)[indices], axis=0)

        def only(condition: NDArray[np.bool_], added: Rows) -> Rows:
            return added * condition[..., None]

        def grid(*shape: int) -> Sequence[Numbers]:
            return np.indices(shape, sparse=True)

        f = features
        self._signs = np.resize(np.array([0.5, -0.5], np.float32), weights.shape[1])

        size, danger, alone = grid(5, 13, 13)
        split = only(size > 1, rows(f.SET_SPLIT, size, alone))
        self._set = _Sum(only(size > 0, rows(f.SET, size, danger)) + split)
        where, plain, post, cards = grid(4, 2, 5, 11)
        rival = rows(f.RIVAL, where % 3, plain, cards) + rows(f.RIVAL_POST, where % 3, post)
        own = rows(f.OWN_POST, post) + rows(f.HAND, cards)
        self._seat = _Sum(only(cards > 0, only(where < _SELF, rival) + only(where == _SELF, own)))
        golds, other_golds, unseen = grid(3, 3, 13)
        self._unseen = _Sum(rows(f.GOLDS, golds, other_golds) + rows(f.UNSEEN, unseen))
        holders, finished, sets = grid(11, 3, 11)
        self._field = _Sum(rows(f.FIELD, holders, finished) + rows(f.SETS, sets))
        size, danger, shortest = grid(5, 13, 5)
        on_top = only(size > 0, rows(f.TOP, size, danger))
        self._top = _Sum(on_top + rows(f.SHORTEST, size, shortest))
        size, waiting, owner = grid(5, 5, 11)
        self._trick = _Sum(only(size > 0, rows(f.WAITING, size, waiting) + rows(f.OWNER, owner)))
        self._pass = _Sum(rows(f.PASS, size, waiting) + rows(f.PASS_OWNER, owner))

        top, gold, size, held, shortest = grid(5, 2, 5, 5, 5)
        lead = np.where(top, 0, 1)
        taken = rows(f.TAKEN, lead, size, held) + rows(f.AGAINST_SHORTEST, lead, size, shortest)
        self._taken = _Sum(taken + only(gold > 0, rows(f.GOLD_PLAYED, top, size)))
        lead, size, danger = grid(2, 5, 13)
        self._played = _Sum(rows(f.PLAYED, lead, size, danger))
        lead, splits, alone, sets = grid(2, 2, 13, 11)
        self._left = _Sum(rows(f.SPENT, splits, alone) + rows(f.SETS_LEFT, lead, sets))
        lead, below, over = grid(2, 5, 5)
        self._among = _Sum(rows(f.FROM_BOTTOM, lead, below) + rows(f.FROM_TOP, lead, over))

    def choose(self, hands: Hands, which: Numbers, whim: np.random.Generator | None) -> Numbers:
        """Picks the best play in each hand, or with `whim` each play as often as it looks good."""
        each, own, top = np.arange(len(which)), hands.own[which], hands.top[which]
        top_size, cards, sizes = top & 7, hands.cards.take(which, 1), hands.sizes.take(which, 1)
        held, unseen = counts_in(own), counts_in(cards.sum(axis=0) - own)
        ways = _WAYS.take(unseen).cumsum(axis=1)
        above = ways[:, -1:] - ways
        set_size, alone, rank = _UP_TO_4.take(held), _danger(above, 1), np.sign(held).cumsum(1)
        sets, holding = rank[:, -1], hands.holding[which]
        where = _whereabouts(hands.seats).take(hands.seats * holding + hands.turn[which], axis=1)
        shortest = np.where(where == _SELF, 4, sizes).min(axis=0)
        holders, bands = np.bitwise_count(holding), _CARDS[sizes]
        waiting = _UP_TO_4[np.bitwise_count(hands.waiting[which])]
        owner, posts = bands[hands.owner[which], each], hands.posts % 5

        turn = self._set(set_size.T, _danger(above, set_size).T, alone.T).sum(0, np.int16)
        turn += self._seat(where, hands.plain.take(which, 1), posts, bands).sum(0, np.int16)
        turn += self._unseen(held[:, GOLD], unseen[:, GOLD], _danger(ways[:, -1], 1))
        turn += self._field(holders, np.minimum(hands.seats - holders, 2), _CARDS[sets])
        turn += self._top(top_size, _danger(above[each, top >> 3], top_size), shortest)
        turn += self._trick(top_size, waiting, owner)

        most = held.copy()
        most[:, GOLD] += held[each, hands.gold_rank[which]] * (held[:, GOLD] > 0)
        possible = _fitting(hands.rules.equal).take(top, axis=0).ravel()
        possible &= _ENOUGH.take(most, axis=0).ravel()
        hand, choice = np.divmod(possible.nonzero()[0], len(_SIZE))
        level, size, on, all_sets = _LEVEL[choice], _SIZE[choice], top_size[hand], sets[hand]
        at, lead = len(LEVELS) * hand + level, on == 0
        splits, number = held.take(at) > size, rank.take(at)

        play = turn.take(hand, axis=0)
        play += self._taken(on, level == GOLD, size, set_size.take(at), shortest[hand])
        play += self._played(lead, size, _danger(above.take(at), size))
        play += self._left(lead, splits, alone.take(at), _CARDS[all_sets - 1 + splits])
        play += self._among(lead, _UP_TO_4[number - 1], _UP_TO_4[all_sets - number])

        turn += self._pass(top_size, waiting, owner)
        output = self._output(np.concatenate((play, turn)), whim)
        scores = np.full((len(which), len(_PLAY)), -np.inf, np.float32)
        scores[hand, choice] = output[: len(play)]
        scores[:, -1] = np.where(top, output[len(play) :], -np.inf)
        chosen: Numbers = _PLAY[scores.argmax(axis=1)]
        return chosen

    def _output(self, hidden: Rows, whim: np.random.Generator | None) -> NDArray[np.float32]:
        hidden += np.abs(hidden)  # twice the rectified units, and far quicker than `maximum`
        scores: NDArray[np.float32] = hidden.astype(np.float32).dot(self._signs)
        if whim:  # the best score with Gumbel noise is a draw from the softmax
            scores += whim.gumbel(scale=1 << STORED_BITS, size=len(scores))
        return scores


def _danger(ways: Numbers, size: Numbers | int) -> Numbers:
    danger: Numbers = _DANGER.take((ways >> _LANE * size) & (2**_LANE - 1))
    return danger


@cache
def _policy() -> Policy:
    return Policy(np.array(trained().policy.stored_weights(), np.int16))


def play_out(hands: Hands, seat: int, whim: Random | None = None) -> list[list[int]]:
    """Gives what `TrainedPlayer.play_out` gives for each of them."""
    chance = np.random.default_rng(whim.getrandbits(64)) if whim else None
    while (unfinished := hands.unfinished()).any():
        chosen = hands.plain_plays()
        thinks = unfinished & (hands.sizes[seat] > 0) & ~hands.plain.take(hands.at)
        thinks &= (chosen & 7) < hands.sizes.take(hands.at)
        if len(which := thinks.nonzero()[0]):
            chosen[which] = _policy().choose(hands, which, chance)
        hands.make(chosen)
    return hands.finishing_orders()
