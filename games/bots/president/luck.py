"""Rates a deal: what a good player could expect from these cards, against others in that seat."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from games.bots.president.dealing import deal, exchange, posts_after
from games.bots.president.fast_rules import LEVELS, Counts, FastHand, counted
from games.bots.president.hidden_cards import pack_in
from games.bots.president.trained_player import trained
from games.rules.events import Event, Json
from games.rules.president.cards import order_of
from games.rules.president.options import GIVE_BACK
from games.rules.president.score import points_by_place

OTHER_HANDS = 200
WORLDS_FOR_THIS_HAND = 60
WORLDS_FOR_ANOTHER = 4


def judge_deal(view: Json, history: Sequence[Event], event: Event, random: Random) -> Json:
    seat, sizes = view["seat"], event["counts"]
    order = order_of(view["options"])
    pack = counted(pack_in(view), order)
    first, *_, last = (each * view["multiplier"] for each in points_by_place(len(sizes)))

    def expected_points(hand: Counts, worlds: int) -> float:
        rest = bytearray(pack[level] - hand[level] for level in LEVELS)
        result = fmean(_prospects(view, hand, rest, sizes, random) for _ in range(worlds))
        return float(last + (first - last) * (min(max(result, -1), 1) + 1) / 2)

    points = expected_points(counted(event["cards"][seat], order), WORLDS_FOR_THIS_HAND)
    others = [
        expected_points(deal(pack, [sizes[seat]], random)[0], WORLDS_FOR_ANOTHER)
        for _ in range(OTHER_HANDS)
    ]
    return {
        "hand_number": view["hand_number"],
        "luck": round(points - fmean(others), 2),
        "better_than": round(100 * fmean(points > other for other in others)),
    }


def _prospects(
    view: Json, hand: Counts, rest: Counts, sizes: Sequence[int], random: Random
) -> float:
    """Deals the rivals in, makes the exchange, and sizes up the hand as if it had the lead.

    Who really leads is the same for every hand in this seat, so it does not bear on luck.
    """
    seat, nobody_plain = view["seat"], [False] * len(sizes)
    hands = deal(rest, [size * (each != seat) for each, size in enumerate(sizes)], random)
    hands[seat] = hand[:]
    exchange(hands, view["posts"], [GIVE_BACK.of(view["options"]) == "worst"] * len(sizes))
    fast = FastHand(hands, seat, nobody_plain, posts_after(view["posts"], len(sizes)))
    return trained().prospects(fast)
