"""The hard bot: the network's favourite, unless a search late in the hand finds better."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.bots.president.forced_wins import forced_wins
from games.bots.president.lookahead import Lookahead
from games.bots.president.match_value import match_value
from games.bots.president.turn import Choice, Turn
from games.rules.events import Event, Json, Move

# Effort is counted, not timed, so that a seed settles every move.
# The share of the cards still held, by hands left after this one. Earlier, a search gains little.
PLAYED_OUT_FROM = (0.8, 0.75, 0.55)
OPEN = (0.02, 0.92)  # outside these chances the match is all but lost or won
CANDIDATES, LEAST_LIKING = 4, 0.0003  # to try an unlikely move pays better than more deals
WORLDS = 24
TRUST = 0.003  # the chance of winning that outweighs one unit of the network's log-odds
SOLVED_FROM, MOST_POSITIONS = 12, 400  # cards between the last two players


def hard_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    return searched_first(view, history, random)[0]


def searched_first(view: Json, history: Sequence[Event], random: Random) -> list[Move]:
    """Gives the move that the search picks, and then the rest as the network likes them."""
    if len(view["legal"]) == 1:
        return list(view["legal"])
    ahead = Lookahead(turn := Turn(view, history), random)
    best = _searched(ahead, view, history)
    return [turn.moves[each] for each in sorted(ahead.likings, key=lambda each: each != best)]


def _searched(ahead: Lookahead, view: Json, history: Sequence[Event]) -> Choice:
    turn, choices = ahead.turn, list(ahead.likings)
    counts = [count for count in view["counts"] if count]
    if len(choices) == 1 or turn.hands.owed.any():
        return choices[0]
    if len(counts) == 2 and sum(counts) <= SOLVED_FROM:
        wins = forced_wins(view, history, MOST_POSITIONS) or []
        if win := next((each for each in choices if turn.moves[each] in wins), None):
            return win
    promising = [each for each in choices[:CANDIDATES] if ahead.likings[each] > LEAST_LIKING]
    held = sum(counts) / (sum(counts) + turn.hands.played.sum())
    is_early = held > PLAYED_OUT_FROM[min(turn.hands.hands_left[0], 2)]
    is_open = OPEN[0] < ahead.opinion.chance[0] < OPEN[1]
    if is_early or not is_open or len(promising) == 1:
        return choices[0]
    # With one rival, no card is hidden.
    return _best_played_out(ahead, promising, WORLDS if counts[2:] else 1)


def _best_played_out(ahead: Lookahead, choices: list[Choice], worlds: int) -> Choice:
    worths = match_value(ahead.played_out(choices, worlds), ahead.turn.seat)
    trust = TRUST * np.log([ahead.likings[each] for each in choices])
    return choices[int(np.argmax(worths.reshape(-1, worlds).mean(1) + trust))]


def hasty_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    """Plays the network's favourite, with no search."""
    return best_first(view, history, random)[0]


def best_first(view: Json, history: Sequence[Event], random: Random) -> list[Move]:
    if len(view["legal"]) == 1:
        return list(view["legal"])
    turn = Turn(view, history)
    return [turn.moves[choice] for choice in Lookahead(turn, random).likings]
