"""What the network is told of a turn: only what the seat to play may know."""

from typing import Any, NamedTuple

import numpy as np

from games.bots.president.hands import LEVEL, LEVELS, PASS, SIZE, TOP, Array, Hands

_ONE_TO_FOUR = np.arange(1, 5)
RIVALS_WATCHED = 3  # the next few, of whom it is told what they played and what they went past

_ABOVE = (LEVELS[:, None] > LEVELS).astype(np.float32)
# A set is graded by how many sets could beat it. Unlike its rank, that means the same all hand.
_GRADES = np.array([0, 1, 2, 3, 5, 8, 12, 18, 99])
_AT_MOST = (np.arange(100)[:, None] <= _GRADES).astype(np.float32)
_PLAYS = np.concatenate([LEVEL[:, None] > LEVELS, SIZE[:, None] == LEVELS[:5]], 1)


class Description(NamedTuple):
    table: Any  # a row for each hand; the seats come last, so a small table's is shorter
    legal: Any
    plays: Any  # a row for each legal play, hand after hand


def seats_in_order(hands: Hands) -> Array:
    """Lists the seat to play, the rivals who hold cards in turn, and then those who are out."""
    width = hands.post.shape[1]
    empty = np.arange(width) >= hands.seats[:, None]
    later = width * (hands.sizes == 0) + width * empty
    return np.argsort(hands.steps_from(hands.turn) + later, 1)


def describe(hands: Hands, order: Array) -> Description:
    own, legal = hands.cards[hands.rows, hands.turn], hands.legal()
    unseen = np.einsum("hsl->hl", hands.cards) - own
    threats = threats_in(unseen)
    table = _table(hands, order, own, unseen, threats)
    return Description(table, legal, _plays(hands, order, own, unseen, threats, legal))


def above(counts: Array) -> Array:
    """Gives, for each level, the sum of the counts at higher levels."""
    sums: Array = counts.reshape(-1, len(LEVELS)).astype(np.float32) @ _ABOVE
    return sums.reshape(counts.shape)


def threats_in(cards: Array) -> Array:
    """Counts the sets in these cards that beat each size of set at each level."""
    return above(np.stack([cards // size for size in (1, 2, 3, 4)], 1)).astype(np.int8)


def strengths(cards: Array, threats: Array) -> Array:
    """Counts the sets of each size in these cards that are of each grade or better."""
    rows, levels = cards.nonzero()
    sizes, grades = np.minimum(cards[rows, levels], 4) - 1, len(_GRADES)
    kinds = (4 * rows + sizes) * grades + _GRADES.searchsorted(threats[rows, sizes, levels])
    counts = np.bincount(kinds, minlength=len(cards) * 4 * grades).astype(np.float32)
    return np.reshape(counts.reshape(-1, grades) @ _AT_MOST[_GRADES] / 2, (len(cards), -1))


def _table(hands: Hands, order: Array, own: Array, unseen: Array, threats: Array) -> Array:
    rows, turn = hands.rows, hands.turn
    partner = (hands.post == -hands.post[rows, turn, None]).argmax(1)
    parts = [
        strengths(own, threats),
        _watched(hands.strayed, order),
        own[:, :, None] >= _ONE_TO_FOUR,
        unseen[:, :, None] >= _ONE_TO_FOUR,
        own[:, ::-1].cumsum(1) / 6,
        unseen[:, ::-1].cumsum(1) / 16,
        (hands.sent[rows, turn] - hands.played[rows, partner]).clip(0, None),
        hands.received[rows, turn],
        hands.owed[rows, turn],
        LEVEL[hands.top][:, None] >= LEVELS,
        SIZE[hands.top][:, None] == _ONE_TO_FOUR,
        hands.rank_of_top / 8,
        hands.rules,
        hands.seats / 5,
        (hands.sizes > 0).sum(1)[:, None] > LEVELS[2:6],
        hands.hands_left[:, None] > LEVELS[:3],
    ]
    seats = _seats(hands)[rows[:, None], order]
    for place, seat in enumerate(order.T):
        parts.append(seats[:, place])
        if 0 < place <= RIVALS_WATCHED:
            parts += [hands.played[rows, seat] / 2, hands.declined[rows, seat] > 0]
    return np.concatenate([part.reshape(len(hands), -1) for part in parts], 1, dtype=np.float32)


def _plays(
    hands: Hands, order: Array, own: Array, unseen: Array, threats: Array, legal: Array
) -> Array:
    """Says what each play spends and leaves, in terms that hold for any rank."""
    rows, plays = legal.nonzero()
    level, size = np.minimum(LEVEL[plays], TOP), SIZE[plays]
    left = np.maximum(own[rows, level] - size, 0).clip(max=4)
    kinds = np.stack([own > 0, own == 1, own == 2, own > 2, own, unseen / 4], 1, dtype=np.float32)
    sums = above(kinds)
    higher, here, total = sums[rows, :, level], kinds[rows, :, level], (sums + kinds)[rows, :, 0]
    lower = total - higher - here
    rivals = _watched(hands.sizes, order)[rows]
    gone_past = above(_watched(hands.declined, order) > 0)[rows, :, np.minimum(size, 2), level]
    of_cards = [
        _AT_MOST[threats[rows, size - 1, level], :-1],
        _AT_MOST[threats[rows, left - 1, level], :-1] * (left > 0)[:, None],
        left[:, None] == LEVELS[:3],
        higher / 3,
        lower / 3,
        here[:, 5:] * 2,
        higher[:, :1] == 0,
        lower[:, :1] == 0,
        (total[:, 4] - size)[:, None] <= LEVELS[:3],
        (total[:, 0] - (left == 0))[:, None] <= LEVELS[1:4],
        (level == LEVEL[hands.top[rows]])[:, None],
        rivals == size[:, None],
        rivals < size[:, None],
        gone_past / (TOP + 0.5 - level)[:, None],
    ]
    parts = [
        np.concatenate(of_cards, 1, dtype=np.float32) * (size > 0)[:, None],
        _PLAYS[plays],
        (hands.top == PASS)[rows, None],
        (hands.owed[hands.rows, hands.turn] > 0)[rows, None],
    ]
    return np.concatenate(parts, 1, dtype=np.float32)


def _watched(by_seat: Array, order: Array) -> Array:
    """Picks the rivals who are watched, with zeros where the table has too few."""
    rivals = order[:, 1 : 1 + RIVALS_WATCHED]
    picked = np.zeros((len(order), RIVALS_WATCHED, *by_seat.shape[2:]), by_seat.dtype)
    picked[:, : rivals.shape[1]] = by_seat[np.arange(len(order))[:, None], rivals]
    return picked


def _seats(hands: Hands) -> Array:
    sizes, seats = hands.sizes, np.arange(hands.post.shape[1])
    lead = hands.scores - hands.scores[hands.rows, hands.turn, None]
    parts = [
        *(sizes > few for few in range(4)),
        sizes / 8,
        hands.post / 2,
        abs(hands.post) == 1,
        hands.owner[:, None] == seats,
        hands.waiting,
        hands.locked_out,
        (hands.place + 1) / hands.seats[:, None],
        lead.clip(-9, 9) / 3,
        lead.clip(-1, 1),
    ]
    described: Array = np.stack(parts, 2, dtype=np.float32)
    described *= (seats < hands.seats[:, None])[:, :, None]
    return described
