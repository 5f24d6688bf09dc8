"""The plain player: the fixed yardstick for bots, and the source of default moves."""

from collections.abc import Iterable

from games.rules.events import Card, Cards, Json, Move
from games.rules.president.cards import TWO_OF_GOLDS, by_rank, low_to_high
from games.rules.president.trick import LARGEST_SET, beats, top_of


def plain_move(view: Json) -> Move:
    hand, first = view["hand"], view["legal"][0]
    if first["type"] == "give":
        return {"type": "give", "cards": list(low_to_high(hand)[: len(first["cards"])])}
    if cards := lowest_set(hand, top_of(view)):
        return {"type": "play", "cards": list(cards)}
    if TWO_OF_GOLDS in hand:
        return {"type": "play", "cards": [TWO_OF_GOLDS]}
    return {"type": "pass"}


def lowest_set(hand: Iterable[Card], top: Cards) -> Cards:
    """The lowest lead, or the lowest answer to `top`, without the two of golds. Maybe none."""
    size = len(top) or LARGEST_SET
    sets = (same[:size] for same in by_rank(card for card in hand if card != TWO_OF_GOLDS))
    return next((cards for cards in sets if beats(cards, top)), ())
