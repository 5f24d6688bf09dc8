"""Judges one decision by its expected points, on what the player could know."""

from collections.abc import Sequence
from random import Random

from games.bots.president.simulation import Gap, Simulation
from games.bots.president.turn import Choice, Turn, choice_of
from games.rules.events import Event, Json, read_move
from games.rules.president.score import points_by_place, points_by_seat

CANDIDATES = 4
SCOUTING_WORLDS = 48
JUDGING_WORLDS = 160
CERTAINTY = 2.5  # standard errors by which a loss must stand out from the sampling noise
LEAST_LOSS = 0.15  # points, before the hand's multiplier; less is within the bot's own errors


def has_choice(view: Json) -> bool:
    return len(Turn(view).moves) > 1


def judge_move(view: Json, history: Sequence[Event], event: Event, random: Random) -> Json:
    def points(order: Sequence[int]) -> float:
        return points_by_seat(order, view["hand_number"])[view["seat"]]

    # Varied, or else a single line of play would pass for certainty where no card is hidden.
    simulation, move = (
        Simulation(view, history, random, worth=points, varied=True),
        read_move(event),
    )
    made, wins = choice_of(move, simulation.turn.order), simulation.sure_wins()
    best, expected, loss = (
        _sampled(simulation, made) if wins is None else _solved(simulation, made, wins)
    )
    margin = CERTAINTY * loss.error
    return {
        "hand_number": view["hand_number"],
        "move": move,
        "points": round(expected, 2),
        "best_move": move if best == made else simulation.turn.moves[best],
        "best_points": round(expected + loss.mean, 2),
        "margin": round(margin, 2),
        "mistake": loss.mean > max(margin, LEAST_LOSS * view["multiplier"]),
    }


def _sampled(simulation: Simulation, made: Choice) -> tuple[Choice, float, Gap]:
    others = [
        choice for choice in simulation.turn.first_impressions(simulation.typical) if choice != made
    ]
    others = others[:CANDIDATES]
    simulation.run(others, SCOUTING_WORLDS if len(others) > 1 else 1)
    rival = max(others, key=simulation.mean)
    # The best of several noisy figures flatters its choice, so the verdict takes new worlds.
    simulation.start_afresh()
    simulation.run([made, rival], JUDGING_WORLDS)
    loss = simulation.gap(rival, made)
    if loss.mean <= 0:
        return made, simulation.mean(made), Gap(0, loss.error)
    return rival, simulation.mean(made), loss


def _solved(
    simulation: Simulation, made: Choice, wins: Sequence[Choice]
) -> tuple[Choice, float, Gap]:
    view = simulation.turn.view
    *_, won, lost = (each * view["multiplier"] for each in points_by_place(len(view["counts"])))
    if wins and made not in wins:
        return wins[0], lost, Gap(won - lost, 0)
    return made, won if wins else lost, Gap(0, 0)
