"""Flat Monte Carlo, the arena's yardstick: deal the unseen cards at random, then play plainly."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.bots.president.hands import plain_plays
from games.bots.president.lookahead import after, dealt_anew, finished
from games.bots.president.turn import Turn
from games.rules.events import Event, Json, Move
from games.rules.president.plain import plain_move

WORLDS = 30


def flat_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    if len(view["legal"]) == 1 or view["legal"][0]["type"] == "give":
        return plain_move(view)
    # It remembers the cards that were played, and nothing of the exchange.
    turn = Turn(view, [event for event in history if "to" not in event])
    choices, by_room = list(turn.moves), turn.hands.sizes.T * np.ones(turn.known.shape)
    worlds = dealt_anew(turn, WORLDS, np.random.default_rng(random.getrandbits(64)), by_room)
    hands = finished(after(worlds, choices), lambda hands: plain_plays(hands.legal()))
    return turn.moves[choices[hands.points()[:, turn.seat].reshape(-1, WORLDS).sum(1).argmax()]]
