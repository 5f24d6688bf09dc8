"""The hard bot: the network's favourite, unless a search of the endgame proves another better."""

from collections.abc import Sequence
from random import Random

from games.bots.president.forced_wins import forced_wins
from games.bots.president.lookahead import Lookahead
from games.bots.president.turn import Turn
from games.rules.events import Event, Json, Move

MOST_CARDS = 12  # between the last two players, for a search to be tried
MOST_POSITIONS = 600  # a count, not a time, so that the same position gets the same move


def hard_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    moves = best_first(view, history, random)
    if len(moves) == 1 or not is_endgame(view):
        return moves[0]
    wins = forced_wins(view, history, MOST_POSITIONS) or []
    return next((move for move in moves if move in wins), moves[0])


def is_endgame(view: Json) -> bool:
    counts = [count for count in view["counts"] if count]
    return len(counts) == 2 and sum(counts) <= MOST_CARDS and view["legal"][0]["type"] != "give"


def hasty_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    """Plays the network's favourite, with no search."""
    return best_first(view, history, random)[0]


def best_first(view: Json, history: Sequence[Event], random: Random) -> list[Move]:
    if len(view["legal"]) == 1:
        return list(view["legal"])
    turn = Turn(view, history)
    return [turn.moves[choice] for choice in Lookahead(turn, random).likings]
