"""Reads the public history: who played what on what, and who plays like the plain player."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import exp, log
from typing import NamedTuple

from games.bots.president.fast_rules import (
    Counts,
    FastRules,
    Play,
    counted,
    plain_play,
    play_of,
    plays,
)
from games.rules.events import Card, Cards, Event, Json
from games.rules.president.cards import USUAL_ORDER, Order, order_of

_PRIOR_ODDS = 0.6  # that a stranger plays plainly
# How much likelier a plain move, and any other, is from a plain player than from a thoughtful one.
_PLAIN_MOVE, _OTHER_MOVE = 1.4, 0.05
_HANDS_REMEMBERED = 3


class SeenTurn(NamedTuple):
    seat: int
    top: Play
    play: Play
    shown: Counts  # the cards that it is now known to have held at that moment
    order: Order = USUAL_ORDER  # in force then, and the one that these levels count by


def hands_of(history: Sequence[Event]) -> list[list[Event]]:
    """The events of the last few hands; the present one comes last."""
    hands: list[list[Event]] = [[]]
    for event in history:
        if event["type"] == "deal":
            hands.append([])
        hands[-1].append(event)
    return hands[-_HANDS_REMEMBERED:]


def unplayed(hand: Sequence[Event], pack: Cards) -> Counter[Card]:
    played = (card for event in hand if event["type"] == "play" for card in event["cards"])
    return Counter(pack) - Counter(played)


def turns_seen(
    hand: Sequence[Event], pack: Cards, options: Json | None = None
) -> Iterator[SeenTurn]:
    """Each turn of a hand, the latest first."""
    options = options or {}
    turns, order = [], order_of(options)
    top: Sequence[Card] = ()
    shown: dict[int, list[Card]] = {}
    for event in hand:
        if event["type"] == "trick":
            top = ()
        elif event["type"] == "revolution":
            order = order_of(options, revolution=event["reversed"])
        elif event["type"] == "score" and sum(hand[0].get("counts", ())) == len(pack):
            shown[event["order"][-1]] = list(unplayed(hand, pack).elements())
        elif event["type"] in ("play", "pass"):
            cards = event.get("cards", [])
            turns.append((event["seat"], top, cards, order))
            top = cards or top
    for seat, top, cards, order in reversed(turns):
        shown.setdefault(seat, []).extend(cards)
        yield SeenTurn(
            seat, play_of(top, order), play_of(cards, order), counted(shown[seat], order), order
        )


def plainness(
    hands: Sequence[Sequence[Event]], pack: Cards, seats: int, options: Json | None = None
) -> list[float]:
    """By seat: the chance that it plays plainly, going by the cards that it proved to hold."""
    evidence = [log(_PRIOR_ODDS)] * seats
    for hand in hands:
        for seat, top, play, shown, order in turns_seen(hand, pack, options):
            rules = FastRules(equal=order.allows_equal)
            if play != plain_play(shown, top, rules):
                evidence[seat] += log(_OTHER_MOVE)
            elif len(plays(shown, top, rules)) > 1:
                evidence[seat] += log(_PLAIN_MOVE)
    return [1 - 1 / (1 + exp(each)) for each in evidence]
