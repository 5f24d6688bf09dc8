"""What the networks are told about a turn: only what the seat to play can see.

Cards are described by how many unseen sets could beat them, never by rank, so the same weights
serve every pack and any number of seats. A change here needs the weights trained again, and the
same change in `batch.policy`.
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
    """Gives fresh feature numbers, as nested lists of this shape."""
    return [_block(*shape[1:]) for _ in range(shape[0])] if shape else next(_numbers)


def _bands(*starts: int) -> list[int]:
    return [bisect_right(starts, number) for number in range(1000)]


DANGER = _bands(1, 2, 3, 4, 6, 8, 11, 14, 18, 23, 30, 45)
CARDS = _bands(1, 2, 3, 4, 5, 6, 7, 9, 11, 15)
UP_TO_4 = _bands(1, 2, 3, 4)
# By size of set: a translation from a number of cards to the ways to take a set from them.
WAYS = [bytes(comb(min(cards, 8), size) for cards in range(256)) for size in range(5)]

SET, SET_SPLIT, GOLDS = _block(5, 13), _block(5, 13), _block(3, 3)
HAND, SETS, UNSEEN, FIELD = _block(11), _block(11), _block(13), _block(11, 3)
OWN_POST, RIVAL, RIVAL_POST = _block(5), _block(3, 2, 11), _block(3, 5)
SHORTEST, TOP, WAITING, OWNER = _block(5, 5), _block(5, 13), _block(5, 5), _block(11)

PASS, PASS_OWNER = _block(5, 5), _block(11)
TAKEN, PLAYED, SPENT = _block(2, 5, 5), _block(2, 5, 13), _block(2, 13)
FROM_BOTTOM, FROM_TOP, SETS_LEFT = _block(2, 5), _block(2, 5), _block(2, 11)
AGAINST_SHORTEST, GOLD_PLAYED = _block(2, 5, 5), _block(5, 5)

FEATURES = next(_numbers)


def describe(fast: FastHand, plays: Sequence[Play]) -> tuple[list[int], list[list[int]]]:
    """Gives the features of the turn, and those of each of `plays`."""
    seat, (top_level, top_size) = fast.turn, fast.top
    hand = fast.hands[seat]
    unseen = bytes(map(sub, fast.unplayed, hand))

    def danger(level: int, size: int) -> int:
        return DANGER[sum(unseen[level + 1 :].translate(WAYS[size]))]

    held = [level for level, cards in enumerate(hand) if cards]
    turn, shortest = _describe_rivals(fast)
    single = {}
    for level in held:
        single[level] = alone = DANGER[sum(unseen[level + 1 :])]
        size = UP_TO_4[hand[level]]
        if size > 1:
            turn += SET[size][danger(level, size)], SET_SPLIT[size][alone]
        else:
            turn.append(SET[1][alone])
    turn += (
        GOLDS[hand[GOLD]][unseen[GOLD]],
        HAND[CARDS[fast.sizes[seat]]],
        SETS[CARDS[len(held)]],
        UNSEEN[DANGER[sum(unseen)]],
        SHORTEST[top_size][shortest],
    )
    waiting, owner = UP_TO_4[fast.waiting], CARDS[fast.sizes[fast.owner]]
    if top_size:
        top = TOP[top_size][danger(top_level, top_size)]
        turn += top, WAITING[top_size][waiting], OWNER[owner]

    lead, described = not top_size, []
    for level, size in plays:
        if not size:
            described.append([PASS[top_size][waiting], PASS_OWNER[owner]])
            continue
        index, splits = held.index(level), hand[level] > size
        features = [
            TAKEN[lead][size][UP_TO_4[hand[level]]],
            PLAYED[lead][size][danger(level, size) if size > 1 else single[level]],
            SPENT[splits][single[level]],
            FROM_BOTTOM[lead][UP_TO_4[index]],
            FROM_TOP[lead][UP_TO_4[len(held) - 1 - index]],
            SETS_LEFT[lead][CARDS[len(held) - 1 + splits]],
            AGAINST_SHORTEST[lead][size][shortest],
        ]
        if level == GOLD:
            features.append(GOLD_PLAYED[top_size][size])
        described.append(features)
    return turn, described


def _describe_rivals(fast: FastHand) -> tuple[list[int], int]:
    """Gives the features of the table, and the size of the shortest rival hand, up to four."""
    seat, following, sizes = fast.turn, fast.following, fast.sizes
    features = [
        FIELD[fast.holders][min(len(fast.finished), 2)],
        OWN_POST[fast.posts[seat]],
    ]
    rival, where, shortest = following[seat], 0, 4  # where: next, between, or just before
    while rival != seat:
        size = sizes[rival]
        features += (
            RIVAL[where][fast.plain[rival]][CARDS[size]],
            RIVAL_POST[where][fast.posts[rival]],
        )
        if size < shortest:
            shortest = size
        rival = following[rival]
        where = 2 if following[rival] == seat else 1
    return features, shortest
