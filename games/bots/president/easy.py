"""A beginner: the plain player, with the slips that people make in their first matches."""

from collections.abc import Callable, Sequence
from random import Random

from games.bots.president.blunders import without_blunders
from games.rules.events import Event, Json, Move
from games.rules.president.cards import order_in
from games.rules.president.plain import plain_move

Slip = Callable[[Json, Move, Move], bool]  # says if a move is that slip, beside the plain move


def easy_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    moves, sound = without_blunders(view), plain_move(view)
    for slip, chance in _SLIPS[sound["type"]]:
        if random.random() < chance and (slips := [m for m in moves if slip(view, sound, m)]):
            return random.choice(slips)
    return sound if sound in moves else moves[0]


def _height(view: Json, move: Move) -> int:
    return max((order_in(view).level[card] for card in move.get("cards", ())), default=-1)


def _plays_too_high(view: Json, sound: Move, move: Move) -> bool:
    higher = _height(view, move) > _height(view, sound)
    return higher and len(move["cards"]) == len(sound["cards"])


def _splits_a_set(view: Json, sound: Move, move: Move) -> bool:
    same_rank = _height(view, move) == _height(view, sound)
    return same_rank and len(move["cards"]) < len(sound["cards"])


def _overlooks_a_set(view: Json, sound: Move, move: Move) -> bool:
    return move["type"] == "pass" and len(sound["cards"]) > 1


def _gives_middling_cards(view: Json, sound: Move, move: Move) -> bool:
    return _height(view, move) <= order_in(view).level[view["hand"][len(view["hand"]) // 2]]


_SLIPS: dict[str, list[tuple[Slip, float]]] = {
    "play": [(_plays_too_high, 0.35), (_splits_a_set, 0.35), (_overlooks_a_set, 0.3)],
    "give": [(_gives_middling_cards, 0.5)],
    "pass": [],
}
