"""Flat Monte Carlo, the arena's yardstick: deal the unseen cards at random, then play plainly."""

from collections.abc import Sequence
from random import Random

from games.bots.president.dealing import deal
from games.bots.president.fast_rules import counted
from games.bots.president.hidden_cards import World, unseen_cards
from games.bots.president.history import hands_of
from games.bots.president.turn import Turn
from games.rules.events import Event, Json, Move
from games.rules.president.cards import order_of
from games.rules.president.plain import plain_move
from games.rules.president.score import points_by_place

WORLDS = 30


def flat_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    turn = Turn(view)
    if turn.is_gift or len(turn.moves) == 1:
        return plain_move(view)
    order = order_of(view["options"])
    unseen = counted(unseen_cards(view, hands_of(history)[-1]).elements(), order)
    sizes = [0 if seat == turn.seat else count for seat, count in enumerate(view["counts"])]
    points, totals = points_by_place(len(sizes)), dict.fromkeys(turn.moves, 0)
    for _ in range(WORLDS):
        hands = deal(unseen, sizes, random)
        hands[turn.seat] = counted(view["hand"], order)
        fast_hands = turn.after(World(hands, [True] * len(sizes)), totals)
        for choice, fast in zip(turn.moves, fast_hands, strict=True):
            totals[choice] += points[fast.finish_plainly().index(turn.seat)]
    return turn.moves[max(totals, key=totals.__getitem__)]
