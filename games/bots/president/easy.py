"""A beginner: the plain player, with the slips that people make in their first matches."""

from collections.abc import Callable, Sequence
from random import Random

from games.rules.events import Event, Json, Move
from games.rules.president.cards import order_in
from games.rules.president.plain import plain_move


def easy_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    sound = plain_move(view)
    if sound["type"] == "pass" or len(sound["cards"]) == len(view["hand"]):
        return sound  # nobody overlooks going out
    for slip, chance in _SLIPS[sound["type"]]:
        if random.random() < chance and (moves := slip(view, sound)):
            return random.choice(moves)
    return sound


def _plays(view: Json) -> list[Move]:
    return [move for move in view["legal"] if move["type"] == "play"]


def _height(view: Json, move: Move) -> int:
    return max(order_in(view).height[card] for card in move["cards"])


def _play_too_high(view: Json, sound: Move) -> list[Move]:
    size = len(sound["cards"])
    return [
        m
        for m in _plays(view)
        if len(m["cards"]) == size and _height(view, m) > _height(view, sound)
    ]


def _split_a_set(view: Json, sound: Move) -> list[Move]:
    size = len(sound["cards"])
    return [
        m
        for m in _plays(view)
        if len(m["cards"]) < size and _height(view, m) == _height(view, sound)
    ]


def _show_off_the_top_card(view: Json, sound: Move) -> list[Move]:
    return [move for move in _plays(view) if move["cards"] == [order_in(view).top_card]]


def _overlook_a_set(view: Json, sound: Move) -> list[Move]:
    return [{"type": "pass"}] if view["table"] and len(sound["cards"]) > 1 else []


def _give_middling_cards(view: Json, sound: Move) -> list[Move]:
    middle = order_in(view).height[view["hand"][len(view["hand"]) // 2]]
    return [move for move in view["legal"] if _height(view, move) <= middle]


_SLIPS: dict[str, list[tuple[Callable[[Json, Move], list[Move]], float]]] = {
    "play": [
        (_play_too_high, 0.25),
        (_split_a_set, 0.25),
        (_overlook_a_set, 0.2),
        (_show_off_the_top_card, 0.15),
    ],
    "give": [(_give_middling_cards, 0.5)],
}
