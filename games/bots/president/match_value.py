"""What a finished hand does for a seat's chance of winning the match."""

import numpy as np

from games.bots.president.hands import Array, Hands
from games.bots.president.network import softmax

# These two are shares of the points between a first and a last place.
_POST_WORTH = 0.35  # of being president in the next hand, and of not being last
_SPREAD = 0.28  # of a player's points in one hand, as the scale of a Gumbel distribution

_POINT_WORTH = 0.03  # so that places still matter when first place is settled


def chances(hands: Hands) -> Array:
    """Gives each seat's chance of winning its match, once these hands are over."""
    points, seats = hands.points(), hands.seats[:, None]
    scores = np.where(np.arange(points.shape[1]) < seats, hands.scores + points, -np.inf)
    posts = 1 - 2 * hands.place / (seats - 1)
    expected = scores / np.ptp(points, 1, keepdims=True) + _POST_WORTH * posts
    open_still = softmax(expected / (_SPREAD * hands.hands_left[:, None].clip(1) ** 0.6))
    leads = scores == scores.max(1, keepdims=True)
    is_decided = (hands.hands_left == 0) & (leads.sum(1) == 1)
    return np.where(is_decided[:, None], leads, open_still)


def match_value(hands: Hands, seat: int) -> Array:
    worth: Array = (chances(hands) + _POINT_WORTH * hands.points())[:, seat]
    return worth
