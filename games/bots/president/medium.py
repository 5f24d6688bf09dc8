"""A fair player: it often sees what the hard bot sees, and otherwise plays from habit."""

from collections.abc import Sequence
from random import Random

from games.bots.president.blunders import without_blunders
from games.bots.president.hard import best_first
from games.rules.events import Event, Json, Move
from games.rules.president.plain import plain_move

HABIT = 0.55  # how often it makes the plain move without a thought


def medium_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    moves, habit = without_blunders(view), plain_move(view)
    if len(moves) == 1:
        return moves[0]
    if random.random() < HABIT and habit in moves:
        return habit
    return next((move for move in best_first(view, history, random) if move in moves), moves[0])
