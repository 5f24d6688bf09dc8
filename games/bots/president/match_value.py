"""What a finished hand does for a seat's chance of winning the match."""

import numpy as np

from games.bots.president.hands import Array, Hands
from games.bots.president.network import softmax

# These two are shares of the points between a first and a last place.
_POST_WORTH = 0.25  # of being president in the next hand, and of not being last
_SPREAD = 0.28  # of a player's points in one hand, as the scale of a Gumbel distribution

_POINT_WORTH = 0.03  # so that places still matter when first place is settled


def match_value(hands: Hands, seat: int) -> Array:
    """The hands must all be of one table, and over."""
    points = hands.points()
    scores, left = hands.scores + points, max(hands.hands_left[0], 1)
    posts = 1 - 2 * hands.place / (hands.seats[0] - 1)
    expected = scores / np.ptp(points[0]) + _POST_WORTH * posts
    chance = softmax(expected / (_SPREAD * left**0.6))[:, seat]
    leads = scores == scores.max(1, keepdims=True)
    is_decided = (hands.hands_left == 0) & (leads.sum(1) == 1)
    worth: Array = np.where(is_decided, leads[:, seat], chance) + _POINT_WORTH * points[:, seat]
    return worth
