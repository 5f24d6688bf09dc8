"""What a seat knows of the present hand, from its view and its history."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.rules.events import Card, Event, Json, Move
from games.rules.president.cards import Order, pack_of


def this_hand(history: Sequence[Event]) -> Sequence[Event]:
    deals = (index for index in reversed(range(len(history))) if history[index]["type"] == "deal")
    return history[next(deals, 0) :]


def unseen_cards(view: Json, history: Sequence[Event]) -> Counter[Card]:
    """Gives the cards that are neither played nor in the seat's own hand."""
    pack = pack_of(view["options"]["pack"], view["options"]["packs"])
    played = (card for e in this_hand(history) if e["type"] == "play" for card in e["cards"])
    return Counter(pack) - Counter(played) - Counter(view["hand"])


def known_cards(view: Json, history: Sequence[Event]) -> list[Counter[Card]]:
    """Gives, by seat, the cards that it had from this seat in the exchange and must still hold."""
    known: list[Counter[Card]] = [Counter() for _ in view["counts"]]
    for event in this_hand(history):
        if event["type"] in ("tribute", "give", "play") and "cards" in event:
            if event["seat"] != view["seat"]:
                known[event["seat"]] -= Counter(event["cards"])
            elif "to" in event:
                known[event["to"]] += Counter(event["cards"])
    return known


def distinct(moves: Iterable[Move], order: Order) -> list[Move]:
    """Keeps one of the moves that differ only in suits. Of two top cards, it holds one back."""
    kept: dict[tuple[int, ...], Move] = {}
    for move in sorted(moves, key=lambda each: each.get("cards", []).count(order.top_card)):
        levels = sorted(order.level[card] for card in move.get("cards", ()))
        kept.setdefault((*levels,) if move["type"] == "give" else (len(levels), *levels[-1:]), move)
    return list(kept.values())
