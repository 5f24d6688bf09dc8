"""What the network is told of a turn: only what the seat to play may know."""

import numpy as np

from games.bots.president.hands import LEVEL, LEVELS, SIZE, Array, Hands

_ONE_TO_FOUR = np.arange(1, 5)
RIVALS_WATCHED = 3  # the next few, of whom it is told what they played and what they went past


def seats_in_order(hands: Hands) -> Array:
    """Lists the seat to play, the rivals who hold cards in turn, and then those who are out."""
    width = hands.post.shape[1]
    empty = np.arange(width) >= hands.seats[:, None]
    later = width * (hands.sizes == 0) + width * empty
    return np.argsort(hands.steps_from(hands.turn) + later, 1)


def describe(hands: Hands, order: Array) -> Array:
    """Gives a row of numbers for each hand. The seats come last, so a small table's is shorter."""
    rows, turn = hands.rows, hands.turn
    own = hands.cards[rows, turn]
    unseen = hands.cards.sum(1) - own
    partner = (hands.post == -hands.post[rows, turn, None]).argmax(1)
    parts = [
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
