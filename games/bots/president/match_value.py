"""What a hand's finishing order does for a seat's chance of winning the match."""

from collections.abc import Sequence
from math import ceil

from games.bots.president.dealing import posts_after
from games.bots.president.trained_player import softmax
from games.rules.events import Json
from games.rules.president.score import multiplier, points_by_place, points_by_seat

# These three are shares of the points between a first and a last place.
_TRIBUTE_WORTH = 0.1  # of each card received, in the next hand
_SPREAD = 0.28  # of a player's points in one hand, as the scale of a Gumbel distribution
_OWN_EDGE = 0.1  # what the bot expects to gain on each rival in a hand

_POINT_WORTH = 0.02  # so that places still matter when first place is settled


def match_value(view: Json, order: Sequence[int]) -> float:
    seat, number = view["seat"], view["hand_number"]
    points = points_by_seat(order, number)
    scores = [before + gained for before, gained in zip(view["scores"], points, strict=True)]
    for_places = _POINT_WORTH * points[seat] / multiplier(number)
    return _winning_chance(view, order, scores) + for_places


def _winning_chance(view: Json, order: Sequence[int], scores: Sequence[int]) -> float:
    seat, number, options = view["seat"], view["hand_number"], view["options"]
    contenders = [
        each for each in range(len(scores)) if each == seat or each not in view["leavers"]
    ]
    best = max(scores[each] for each in contenders)
    first, *_, last = points_by_place(len(scores))
    stake = (first - last) * multiplier(number + 1)
    if options["goal"]:
        hands_left = ceil((options["goal"] - best) / (stake / 2))
    else:
        hands_left = options["hands"] - number
    if hands_left <= 0:
        leaders = [each for each in contenders if scores[each] == best]
        if len(leaders) == 1:
            return float(leaders == [seat])
        hands_left = 1

    posts = posts_after(order, len(scores))
    lasting = 1.4 if hands_left > 1 else 1  # a good post tends to win the next one
    expected = [
        scores[each] / stake
        + _TRIBUTE_WORTH * lasting * posts[each]
        + _OWN_EDGE * hands_left * (each == seat)
        for each in contenders
    ]
    spread = _SPREAD * hands_left**0.6
    return softmax([each / spread for each in expected])[contenders.index(seat)]
