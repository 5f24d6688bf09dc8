"""Rates a deal: what a good player could expect from these cards, against others in that seat."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.bots.president.hands import counted
from games.bots.president.lookahead import foreseen
from games.bots.president.turn import table_in
from games.rules.events import Event, Json
from games.rules.president.cards import THREE_OF_GOLDS, order_of, pack_of, without

OTHER_HANDS = 200
WORLDS_FOR_THIS_HAND = 56


def judge_deal(view: Json, history: Sequence[Event], event: Event, random: Random) -> Json:
    seat, sizes, options = view["seat"], event["counts"], view["options"]
    pack, own, order = (
        pack_of(options["pack"], options["packs"]),
        event["cards"][seat],
        order_of(options),
    )
    rest, deals, openers = list(without(pack, own)), [], []
    for number in range(WORLDS_FOR_THIS_HAND + OTHER_HANDS):
        is_own = number < WORLDS_FOR_THIS_HAND
        cards = random.sample(rest, len(rest)) if is_own else random.sample(pack, len(pack))
        hands = [
            own if is_own and each == seat else [cards.pop() for _ in range(size)]
            for each, size in enumerate(sizes)
        ]
        deals.append([counted(hand, order) for hand in hands])
        openers.append(next((s for s, hand in enumerate(hands) if THREE_OF_GOLDS in hand), 0))
    tables = table_in(view)[np.zeros(len(deals), int)]
    dealt = tables.dealt(np.array(deals), tables.post, np.array(openers))
    points, chances = foreseen(dealt, seat, 1, np.random.default_rng(random.getrandbits(64)))
    expected, others = points[:WORLDS_FOR_THIS_HAND].mean(), points[WORLDS_FOR_THIS_HAND:]
    return {
        "hand_number": view["hand_number"],
        "chance": round(float(np.nan_to_num(chances[:WORLDS_FOR_THIS_HAND]).clip(0, 1).mean()), 2),
        "points": round(float(expected) * view["multiplier"], 2),
        "luck": round(float(expected - others.mean()) * view["multiplier"], 2),
        "better_than": round(100 * float((expected > others).mean())),
    }
