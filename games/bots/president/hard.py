"""The hard bot: a network proposes a few choices, and playing them out decides."""

from collections.abc import Sequence
from functools import partial
from random import Random

from games.bots.president.match_value import match_value
from games.bots.president.simulation import Simulation
from games.bots.president.turn import Choice
from games.rules.events import Event, Json, Move

CANDIDATES = 4
WORST_IMPRESSION = -7.0  # log-odds against the favourite, below which a choice is not tried
TRUST = 0.2  # the standard errors of evidence that outweigh one unit of log-odds
CLEAR = 2.2  # standard errors behind the leader, at which a choice is dropped
ROUND = 16  # worlds between two such looks
# Counted in cards that the network must play, not in time, so that a seed settles every move.
EFFORT = 1500
MOST_WORLDS = 96


def hard_move(view: Json, history: Sequence[Event], random: Random) -> Move:
    legal: list[Move] = view["legal"]
    if len(legal) == 1:
        return legal[0]
    simulation = Simulation(view, history, random, worth=partial(match_value, view))
    impressions = simulation.turn.first_impressions(simulation.typical)
    if wins := simulation.sure_wins():
        return simulation.turn.moves[max(wins, key=impressions.__getitem__)]
    promising = [choice for choice, odds in impressions.items() if odds > WORST_IMPRESSION]
    return simulation.turn.moves[_best(simulation, promising[:CANDIDATES], impressions)]


def _best(
    simulation: Simulation, choices: list[Choice], impressions: dict[Choice, float]
) -> Choice:
    def lead(choice: Choice, other: Choice) -> float:
        trust = TRUST * (impressions[choice] - impressions[other])
        return simulation.gap(choice, other).certainty + trust

    counts, plainness = simulation.turn.view["counts"], simulation.hidden.plainness
    cost = sum(count * (1.1 - plain) for count, plain in zip(counts, plainness, strict=True))
    leader, spent = choices[0], 0.0
    for _ in range(MOST_WORLDS // ROUND):
        if len(choices) == 1 or spent >= EFFORT:
            break
        simulation.run(choices, ROUND)
        spent += ROUND * len(choices) * cost
        leader = choices[0]
        for choice in choices[1:]:
            if lead(choice, leader) > 0:
                leader = choice
        choices = [choice for choice in choices if lead(leader, choice) < CLEAR]
    return leader
