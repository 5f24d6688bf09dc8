"""Reads the public history: who played what on what, and who plays like the plain player."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import exp, log
from typing import NamedTuple

from games.bots.bot import DEALS_REMEMBERED
from games.bots.president.fast_rules import (
    PASS,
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
_PLAIN_MOVE, _OTHER_MOVE = log(1.4), log(0.05)


class SeenTurn(NamedTuple):
    seat: int
    top: Play
    play: Play
    shown: Counts  # the cards that it is now known to have held at that moment
    order: Order = USUAL_ORDER  # in force then, and the one that these levels count by


def hands_of(history: Sequence[Event]) -> list[list[Event]]:
    """Gives the events of the last few hands; the present one comes last."""
    hands: list[list[Event]] = [[]]
    for event in history:
        if event["type"] == "deal":
            hands.append([])
        hands[-1].append(event)
    return hands[-DEALS_REMEMBERED:]


def unplayed(hand: Sequence[Event], pack: Cards) -> Counter[Card]:
    played = (card for event in hand if event["type"] == "play" for card in event["cards"])
    return Counter(pack) - Counter(played)


def turns_seen(
    hand: Sequence[Event], pack: Cards, options: Json | None = None
) -> Iterator[SeenTurn]:
    """Yields each turn of a hand, the latest first."""
    options = options or {}
    turns, order = [], order_of(options)
    cards_on_top: Sequence[Card] = ()
    top = PASS
    shown: defaultdict[int, list[Card]] = defaultdict(list)
    for event in hand:
        kind = event["type"]
        if kind == "pass":
            turns.append((event["seat"], top, PASS, (), order))
        elif kind == "play":
            play = play_of(cards_on_top := event["cards"], order)
            turns.append((event["seat"], top, play, event["cards"], order))
            top = play
        elif kind == "trick":
            cards_on_top, top = (), PASS
        elif kind == "revolution":
            order = order_of(options, revolution=event["reversed"])
            top = play_of(cards_on_top, order)
        elif kind == "score" and sum(hand[0].get("counts", ())) == len(pack):
            shown[event["order"][-1]] = list(unplayed(hand, pack).elements())
    counts: dict[int, Counts] = {}
    for seat, top, play, cards, then in reversed(turns):
        if then is not order:
            order, counts = then, {}
        if cards or seat not in counts:
            shown[seat] += cards
            counts[seat] = counted(shown[seat], order)
        yield SeenTurn(seat, top, play, counts[seat], order)


def plainness(
    hands: Sequence[Sequence[Event]], pack: Cards, seats: int, options: Json | None = None
) -> list[float]:
    """Gives each seat's chance of playing plainly, going by the cards that it proved to hold."""
    evidence = [log(_PRIOR_ODDS)] * seats
    rules = FastRules(equal=order_of(options or {}).allows_equal)
    for hand in hands:
        for seat, top, play, shown, _ in turns_seen(hand, pack, options):
            if play != plain_play(shown, top, rules):
                evidence[seat] += _OTHER_MOVE
            elif play != PASS and (top != PASS or len(plays(shown, top, rules)) > 1):
                evidence[seat] += _PLAIN_MOVE
    return [1 - 1 / (1 + exp(each)) for each in evidence]
