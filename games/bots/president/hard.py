"""The hard bot: a network proposes a few choices, and playing them out decides."""

from collections.abc import Sequence
from functools import partial
from random import Random

from games.bots.president.match_value import match_value
from games.bots.president.simulation import Simulation
from games.bots.president.turn import Choice
from games.rules.events import Event, Json, Move

CANDIDATES = 4
WORST_IMPRESSION = -5.0  # log-odds against the favourite, below which a choice is not tried
TRUST = 0.2  # the standard errors of evidence that outweigh one unit of log-odds
WORLDS = 40  # a count, not a time, so that a seed settles every move


def hard_move(
    view: Json, history: Sequence[Event], random: Random, candidates: int = CANDIDATES
) -> Move:
    legal: list[Move] = view["legal"]
    if len(legal) == 1:
        return legal[0]
    simulation = Simulation(view, history, random, worth=partial(match_value, view))
    impressions = simulation.turn.first_impressions(simulation.typical)
    if wins := simulation.sure_wins():
        return simulation.turn.moves[max(wins, key=impressions.__getitem__)]
    promising = [choice for choice, odds in impressions.items() if odds > WORST_IMPRESSION]
    return simulation.turn.moves[_best(simulation, promising[:candidates], impressions)]


def hasty_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    """Plays the network's favourite, with nothing played out."""
    return hard_move(view, history, random, candidates=1)


def _best(
    simulation: Simulation, choices: list[Choice], impressions: dict[Choice, float]
) -> Choice:
    def lead(choice: Choice, other: Choice) -> float:
        trust = TRUST * (impressions[choice] - impressions[other])
        return simulation.gap(choice, other).certainty + trust

    leader, *others = choices
    if others:
        simulation.run(choices, WORLDS)
    for choice in others:
        if lead(choice, leader) > 0:
            leader = choice
    return leader
