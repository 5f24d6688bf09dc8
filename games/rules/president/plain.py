"""The plain player: the fixed yardstick for bots, and the source of default moves."""

from collections.abc import Iterable

from games.rules.events import Card, Cards, Json, Move
from games.rules.president.cards import USUAL_ORDER, Order, by_rank, low_to_high, order_in
from games.rules.president.trick import LARGEST_SET, beats, top_of


def plain_move(view: Json) -> Move:
    hand, first, order = view["hand"], view["legal"][0], order_in(view)
    if first["type"] == "give":
        return {"type": "give", "cards": list(low_to_high(hand, order)[: len(first["cards"])])}
    if cards := lowest_set(hand, top_of(view), order):
        return {"type": "play", "cards": list(cards)}
    if order.top_card in hand:
        return {"type": "play", "cards": [order.top_card]}
    return {"type": "pass"}


def lowest_set(hand: Iterable[Card], top: Cards, order: Order = USUAL_ORDER) -> Cards:
    """Gives the lowest lead, or the lowest answer to `top`, without the top card. Maybe none."""
    size = len(top) or LARGEST_SET
    sets = by_rank((card for card in hand if card != order.top_card), order)
    return next((same[:size] for same in sets if beats(same[:size], top, order)), ())
