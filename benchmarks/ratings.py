"""How well the ratings find skill in President, and how little they invent in Drunkard.

Player k of 100 makes the plain player's move with the chance k/99, and otherwise a random legal
one. Each round seats everyone at random for one match, played through the real rules. Before a
match, the model names the favourite of each pair at the table; the match then tests that claim.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, cycle, islice
from math import log
from random import Random
from statistics import correlation, fmean

from games.bots.careless import move_with_care
from games.ladders.skill import OF_CHANCE, OF_SKILL, Scale
from games.rules.drunkard import DRUNKARD
from games.rules.game import Game
from games.rules.president import PRESIDENT
from games.rules.shuffle import Shuffle

PLAYERS = 100
LEAST_CORRELATION = 0.93
WIDEST_GAP = 0.03

Outcome = tuple[list[int], tuple[int, ...]]  # the players by seat, and their places


@dataclass(frozen=True)
class Report:
    correlation: float
    claimed: float
    actual: float
    log_loss: float
    lowest: int
    highest: int

    def __str__(self) -> str:
        return (
            f"correlation {self.correlation:6.3f}, claimed {self.claimed:.1%},"
            f" actual {self.actual:.1%}, log-loss {self.log_loss:.3f},"
            f" ratings {self.lowest} to {self.highest}"
        )


def simulate(game: Game, rounds: int, random: Random, sizes: Sequence[int] = ()) -> list[Outcome]:
    """The rounds take the `sizes` of table in turn. A player who is left over sits one out."""
    outcomes = []
    for size in islice(cycle(sizes or [game.usual_seats]), rounds):
        order = random.sample(range(PLAYERS), PLAYERS)
        for start in range(0, PLAYERS - size + 1, size):
            table = order[start : start + size]
            # With no choice to make, care changes nothing but the time that this takes.
            cares = [0 if game.pure_chance else k / (PLAYERS - 1) for k in table]
            outcomes.append((table, play(game, cares, random)))
    return outcomes


def play(game: Game, cares: Sequence[float], random: Random) -> tuple[int, ...]:
    position, shuffle, deals = game.start(len(cares)), Shuffle(random.randbytes(32)), 0
    while position.places is None:
        if position.deal_is_due:
            deals += 1
            event = {"type": "deal", "cards": shuffle.deal(deals, position.pack, len(cares))}
        else:
            seat = position.to_act[0]
            event = {**move_with_care(game, position, seat, cares[seat], random), "seat": seat}
        position, _ = position.apply(event)
    return position.places


def judge(scale: Scale, outcomes: Sequence[Outcome]) -> Report:
    skills = [scale.newcomer] * PLAYERS
    claims = []  # (the favourite's chance, whether the favourite finished above)
    for table, places in outcomes:
        before = [skills[player] for player in table]
        for one, other in combinations(range(len(table)), 2):
            chance = scale.chance(before[one], before[other])
            if chance != 0.5 and places[one] != places[other]:
                claims.append(
                    (max(chance, 1 - chance), (chance > 0.5) == (places[one] < places[other]))
                )
        for player, skill in zip(table, scale.after(before, places), strict=True):
            skills[player] = skill
    by_rating = sorted(range(PLAYERS), key=lambda player: skills[player].mu)
    return Report(
        correlation=correlation(by_rating, range(PLAYERS)),  # both are ranks: this is Spearman's
        claimed=fmean(chance for chance, _ in claims),
        actual=fmean(came_true for _, came_true in claims),
        log_loss=-fmean(log(chance if came_true else 1 - chance) for chance, came_true in claims),
        lowest=skills[by_rating[0]].shown,
        highest=skills[by_rating[-1]].shown,
    )


def main(seeds: Sequence[int], rounds: int, sizes: Sequence[int] = ()) -> None:
    seasons = [simulate(PRESIDENT, rounds, Random(seed), sizes) for seed in seeds]
    reports = [judge(OF_SKILL, outcomes) for outcomes in seasons]
    print(f"President, {rounds} matches each, {OF_SKILL}")
    for seed, report in zip(seeds, reports, strict=True):
        met = (
            report.correlation >= LEAST_CORRELATION
            and abs(report.claimed - report.actual) <= WIDEST_GAP
        )
        print(f"  seed {seed}: {report}: {'met' if met else 'MISSED'}")
    print(f"  mean correlation {fmean(report.correlation for report in reports):.3f}")
    print(f"Other values of beta, seed {seeds[0]} (the library's default is half of sigma)")
    for ratio in (0.5, 1, 2, 3):
        scale = replace(OF_SKILL, beta=ratio * OF_SKILL.sigma)
        print(f"  {ratio:3} sigma: {judge(scale, seasons[0])}")
    print(f"Drunkard, {rounds} matches each, seed {seeds[0]}")
    outcomes = simulate(DRUNKARD, rounds, Random(seeds[0]))
    print(f"  its own constants: {judge(OF_CHANCE, outcomes)}")
    print(f"  President's:       {judge(OF_SKILL, outcomes)}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--matches", type=int, default=30, help="for each player")
    parser.add_argument("--seats", type=int, nargs="+", default=[4], help="of President, by turns")
    arguments = parser.parse_args()
    main(arguments.seeds, arguments.matches, arguments.seats)
