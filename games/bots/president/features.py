"""What the networks are told about a turn: only what the seat to play can see.

Cards are described by how many unseen sets could beat them, never by rank, so the same weights
serve every pack and any number of seats. A change here needs the weights trained again.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import count
from math import comb
from operator import sub
from typing import Any

from games.bots.president.fast_rules import GOLD, FastHand, Play

_numbers = count()


def _block(*shape: int) -> Any:
    """Fresh feature numbers, as nested lists of this shape."""
    return [_block(*shape[1:]) for _ in range(shape[0])] if shape else next(_numbers)


def _bands(*starts: int) -> list[int]:
    return [bisect_right(starts, number) for number in range(1000)]


_DANGER = _bands(1, 2, 3, 4, 6, 8, 11, 14, 18, 23, 30, 45)
_CARDS = _bands(1, 2, 3, 4, 5, 6, 7, 9, 11, 15)
_UP_TO_4 = _bands(1, 2, 3, 4)
# By size of set: a translation from a number of cards to the ways to take a set from them.
_WAYS = [bytes(comb(min(cards, 8), size) for cards in range(256)) for size in range(5)]

_SET, _SET_SPLIT, _GOLDS = _block(5, 13), _block(5, 13), _block(3, 3)
_HAND, _SETS, _UNSEEN, _FIELD = _block(11), _block(11), _block(13), _block(11, 3)
_OWN_POST, _RIVAL, _RIVAL_POST = _block(5), _block(3, 2, 11), _block(3, 5)
_SHORTEST, _TOP, _WAITING, _OWNER = _block(5, 5), _block(5, 13), _block(5, 5), _block(11)

_PASS, _PASS_OWNER = _block(5, 5), _block(11)
_TAKEN, _PLAYED, _SPENT = _block(2, 5, 5), _block(2, 5, 13), _block(2, 13)
_FROM_BOTTOM, _FROM_TOP, _SETS_LEFT = _block(2, 5), _block(2, 5), _block(2, 11)
_AGAINST_SHORTEST, _GOLD_PLAYED = _block(2, 5, 5), _block(5, 5)

FEATURES = next(_numbers)


def describe(fast: FastHand, plays: Sequence[Play]) -> tuple[list[int], list[list[int]]]:
    """The features of the turn, and those of each of `plays`."""
    seat, (top_level, top_size) = fast.turn, fast.top
    hand = fast.hands[seat]
    unseen = bytes(map(sub, fast.unplayed, hand))

    def danger(level: int, size: int) -> int:
        return _DANGER[sum(unseen[level + 1 :].translate(_WAYS[size]))]

    held = [level for level, cards in enumerate(hand) if cards]
    turn, shortest = _describe_rivals(fast)
    single = {}
    for level in held:
        single[level] = alone = _DANGER[sum(unseen[level + 1 :])]
        size = _UP_TO_4[hand[level]]
        if size > 1:
            turn += _SET[size][danger(level, size)], _SET_SPLIT[size][alone]
        else:
            turn.append(_SET[1][alone])
    turn += (
        _GOLDS[hand[GOLD]][unseen[GOLD]],
        _HAND[_CARDS[fast.sizes[seat]]],
        _SETS[_CARDS[len(held)]],
        _UNSEEN[_DANGER[sum(unseen)]],
        _SHORTEST[top_size][shortest],
    )
    waiting, owner = _UP_TO_4[fast.waiting], _CARDS[fast.sizes[fast.owner]]
    if top_size:
        top = _TOP[top_size][danger(top_level, top_size)]
        turn += top, _WAITING[top_size][waiting], _OWNER[owner]

    lead, described = not top_size, []
    for level, size in plays:
        if not size:
            described.append([_PASS[top_size][waiting], _PASS_OWNER[owner]])
            continue
        index, splits = held.index(level), hand[level] > size
        features = [
            _TAKEN[lead][size][_UP_TO_4[hand[level]]],
            _PLAYED[lead][size][danger(level, size) if size > 1 else single[level]],
            _SPENT[splits][single[level]],
            _FROM_BOTTOM[lead][_UP_TO_4[index]],
            _FROM_TOP[lead][_UP_TO_4[len(held) - 1 - index]],
            _SETS_LEFT[lead][_CARDS[len(held) - 1 + splits]],
            _AGAINST_SHORTEST[lead][size][shortest],
        ]
        if level == GOLD:
            features.append(_GOLD_PLAYED[top_size][size])
        described.append(features)
    return turn, described


def _describe_rivals(fast: FastHand) -> tuple[list[int], int]:
    """The features of the table, and the size of the shortest rival hand, up to four."""
    seat, following, sizes = fast.turn, fast.following, fast.sizes
    features = [
        _FIELD[fast.holders][min(len(fast.finished), 2)],
        _OWN_POST[fast.posts[seat]],
    ]
    rival, where, shortest = following[seat], 0, 4  # where: next, between, or just before
    while rival != seat:
        size = sizes[rival]
        features += (
            _RIVAL[where][fast.plain[rival]][_CARDS[size]],
            _RIVAL_POST[where][fast.posts[rival]],
        )
        if size < shortest:
            shortest = size
        rival = following[rival]
        where = 2 if following[rival] == seat else 1
    return features, shortest
