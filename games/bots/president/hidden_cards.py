"""Where the unseen cards may be, given the exchange and what each rival chose not to play."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import comb
from random import Random
from typing import NamedTuple

from games.bots.president.fast_rules import GOLD, LEVELS, Counts, counted, levels_in, turned
from games.bots.president.history import SeenTurn, hands_of, plainness, turns_seen, unplayed
from games.rules.events import Card, Cards, Event, Json
from games.rules.president.cards import order_of, pack_of
from games.rules.president.score import tributes

_MOST = 8  # cards of one level, with two packs
_RULED_OUT = 1e-6  # not zero, so that sampling can start from any deal and move away
_PLAIN_SLIP = 0.01
_SWAPS_A_CARD = 1.0  # between two samples
_SETTLING = 12  # samples thrown away at the start


class World(NamedTuple):
    hands: list[Counts]  # by the table's order as it is without a revolution
    plain: list[bool]


def pack_in(view: Json) -> Cards:
    return pack_of(view["options"]["pack"], view["options"]["packs"])


def unseen_cards(view: Json, hand: Sequence[Event]) -> Counter[Card]:
    return unplayed(hand, pack_in(view)) - Counter(view["hand"])


class HiddenCards:
    def __init__(self, view: Json, history: Sequence[Event]) -> None:
        self._view, self._seat = view, view["seat"]
        self._order = order = order_of(view["options"])
        seats, hands = len(view["counts"]), hands_of(history)
        self.plainness = plainness(hands, pack_in(view), seats, view["options"])
        for leaver in view["leavers"]:
            self.plainness[leaver] = 1.0
        self.plainness[self._seat] = 0.0

        known = _known_cards(view, hands[-1])
        unseen = unseen_cards(view, hands[-1]) - sum(known, Counter())
        known[self._seat] = Counter(view["hand"])
        self._known = [counted(cards.elements(), order) for cards in known]
        self._loose = levels_in(counted(unseen.elements(), order))
        # A place for each loose card. When only part of the pack was dealt, one more "seat" holds
        # the rest.
        places = [s for s in range(seats) for _ in range(view["counts"][s] - known[s].total())]
        self.all_dealt = len(places) == len(self._loose)
        self._places = places + [seats] * (len(self._loose) - len(places))

        # By seat, level and number of cards held: how much better one more fits what was seen.
        self._fit = [[[1.0] * _MOST for _ in LEVELS] for _ in range(seats + 1)]
        self._weigh_turns(turns_seen(hands[-1], pack_in(view), view["options"]))
        self._weigh_tributes()

    def worlds(self, random: Random) -> Iterator[World]:
        """Endless guesses, each as often as it is likely: a Metropolis walk that swaps cards."""
        cards, chance, width = self._loose[:], random.random, len(LEVELS)
        random.shuffle(cards)
        # These three are by `width * seat + level`; a place is where its seat's levels start.
        fit = [fits for seat in self._fit for fits in seat]
        known = b"".join(self._known)
        held = bytearray(known + bytes(width))
        places = [width * seat for seat in self._places]
        for place, card in zip(places, cards, strict=True):
            held[place + card] += 1
        pairs = [
            (i, j, p, q) for i, p in enumerate(places) for j, q in enumerate(places[:i]) if p != q
        ]
        swaps = int(_SWAPS_A_CARD * len(cards)) if pairs else 0
        rounds, starts = _SETTLING, range(0, len(known), width)
        while True:
            odd = bool(pairs) and chance() < 0.5  # or two last cards would only ever swap back
            for i, j, one, other in random.choices(pairs, k=rounds * swaps + odd):
                a, b = cards[i], cards[j]
                if a == b:
                    continue
                # He gives her an `a` for a `b`.
                his_a, his_b, her_a, her_b = one + a, one + b, other + a, other + b
                gained = fit[his_b][held[his_b]] * fit[her_a][held[her_a]]
                lost = fit[his_a][held[his_a] - 1] * fit[her_b][held[her_b] - 1]
                if chance() * lost < gained:
                    held[his_a] -= 1
                    held[his_b] += 1
                    held[her_a] += 1
                    held[her_b] -= 1
                    cards[i], cards[j] = b, a
            rounds = 1
            hands = [held[start : start + width] for start in starts]
            yield World(hands, [chance() < each for each in self.plainness])

    def _weigh_turns(self, seen: Iterator[SeenTurn]) -> None:
        # A player who holds a set back once will do so again, so only the oddest time counts.
        oddest: defaultdict[tuple[int, int], list[float]] = defaultdict(lambda: [1.0] * (_MOST + 1))
        loose = set(self._loose)
        for turn in seen:
            if turn.seat != self._seat and self._view["counts"][turn.seat]:
                for level, counts, chance in _held_back(turn):
                    level = turned(level) if turn.order.reversed else level
                    if level in loose:
                        chances = oddest[turn.seat, level]
                        for count in counts:
                            if chance < chances[count]:
                                chances[count] = chance
        for (seat, level), chances in oddest.items():
            plain = self.plainness[seat]
            fits = [1 if c == 1 else plain * _PLAIN_SLIP + (1 - plain) * c for c in chances]
            self._fit[seat][level] = [more / fewer for fewer, more in pairwise(fits)]

    def _weigh_tributes(self) -> None:
        view = self._view
        pack = counted(pack_in(view), self._order)
        for payer, payee, count in tributes(view["posts"]):
            if payee == self._seat:
                lowest = min(self._order.level[card] for card in view["exchange"][0]["cards"])
                for level in LEVELS[lowest + 1 :]:
                    self._tilt(payer, level, _RULED_OUT)
            elif payer != self._seat:
                for level in LEVELS:
                    same = max(pack[level] - 1, 0) // 2
                    paid = _among_best(count, sum(pack[level + 1 :]) + same, len(view["counts"]))
                    given = 0.7 * _among_best(count, sum(pack[:level]) + same, len(view["counts"]))
                    self._tilt(payer, level, max(1 - paid + given, _RULED_OUT))
                    self._tilt(payee, level, 1 + paid - given)

    def _tilt(self, seat: int, level: int, factor: float) -> None:
        """Makes each card of `level` so many times likelier to be with `seat`."""
        fits = self._fit[seat][level]
        fits[:] = [fit * factor for fit in fits]


def _known_cards(view: Json, hand: Sequence[Event]) -> list[Counter[Card]]:
    """Gives, by seat, the cards that it had from this seat in the exchange and must still hold."""
    known: list[Counter[Card]] = [Counter() for _ in view["counts"]]
    for event in hand:
        if event["type"] in ("tribute", "give", "play") and "cards" in event:
            if event["seat"] != view["seat"]:
                known[event["seat"]] -= Counter(event["cards"])
            elif "to" in event:
                known[event["to"]] += Counter(event["cards"])
    return known


def _held_back(turn: SeenTurn) -> Iterator[tuple[int, range, float]]:
    """Yields what the player cannot hold now if that turn was plain, as (level, cards, chance).

    The chance is that of a thoughtful player holding those cards and making the same move.
    """
    _, (above, size), (played, played_size), shown, order = turn

    def at_least(cards: int, level: int) -> range:
        return range(max(cards - shown[level], 0), _MOST + 1)

    lowest = above if size and order.allows_equal else above + 1
    for level in LEVELS[lowest : played if played_size else None]:
        enough = at_least(1 if level == GOLD else size or 1, level)
        if not size:
            yield level, enough, 0.45
            continue
        yield level, enough, 0.75
        if level != GOLD and shown[level] <= size:  # no set would have been split
            yield level, enough[:1], 0.5 if level >= GOLD - 2 else 0.2
    if not size and played_size < 4 and played != GOLD:
        yield played, at_least(played_size + 1, played), 0.1


@cache
def _among_best(best: int, better: int, seats: int) -> float:
    """Gives the chance that a card with `better` above it is among its holder's `best`."""
    share = 1 / seats
    return sum(comb(better, k) * share**k * (1 - share) ** (better - k) for k in range(best))
