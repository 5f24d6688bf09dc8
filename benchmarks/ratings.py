"""How well the ratings find skill in President, and how little they invent in Drunkard.

Player k of 100 makes the plain player's move with the chance k/99, and otherwise a random legal
one. Each round seats everyone at random for one match, played through the real rules. Before a
match, the model names the favourite of each pair at the table; the match then tests that claim.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, cycle, islice
from math import log
from random import Random
from statistics import correlation, fmean

from games.bots import BOTS, choose
from games.bots.bot import Bot
from games.ladders.skill import OF_CHANCE, OF_SKILL, Scale
from games.rules.drunkard import DRUNKARD
from games.rules.events import Event, Json, Move
from games.rules.game import Game, Position
from games.rules.president import PRESIDENT
from games.rules.progress import Progress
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


def simulate(
    game: Game, rounds: int, random: Random, sizes: Sequence[int] = (), bots: Sequence[Bot] = ()
) -> list[Outcome]:
    """The rounds take the `sizes` of company in turn. A player who is left over sits one out."""
    outcomes = []
    for size in islice(cycle(sizes or [game.usual_seats]), rounds):
        order = random.sample(range(PLAYERS), PLAYERS)
        for start in range(0, PLAYERS - size + 1, size):
            table = order[start : start + size]
            # With no choice to make, care changes nothing but the time that this takes.
            people = [careful(0 if game.pure_chance else k / (PLAYERS - 1), game) for k in table]
            players = [*people, *bots]
            seated = random.sample(players, len(players)) if bots else players
            places = play_out(game, seated, random)[0].places or ()
            outcomes.append((table, tuple(places[seated.index(each)] for each in people)))
    return outcomes


def careful(care: float, game: Game = PRESIDENT) -> Bot:
    def move(view: Json, history: Sequence[Event], random: Random) -> Move:
        return game.plain_move(view) if random.random() < care else random.choice(view["legal"])

    return move


def play_out(game: Game, players: Sequence[Bot], random: Random) -> tuple[Position, list[Event]]:
    """Plays one match, and gives its last position and its log."""
    progress, shuffle = Progress(game.start(len(players))), Shuffle(random.randbytes(32))
    log: list[Event] = []
    seen: list[list[Event]] = [[] for _ in players]
    while not (position := progress.position).over:
        if position.deal_is_due:
            event = position.deal_from(shuffle, progress.deals + 1)
        else:
            seat = position.to_act[0]
            seen[seat] += (game.seen_by(each, seat) for each in log[len(seen[seat]) :])
            event = players[seat](position.view(seat), seen[seat], random) | {"seat": seat}
        progress, events = progress.after(event)
        log += events
    return position, log


def judge(usual: Scale, outcomes: Sequence[Outcome], seats: int = 0) -> Report:
    """With `seats`, a table of fewer people is weighed as one that bots have filled."""
    skills = [usual.newcomer] * PLAYERS
    claims = []  # (the favourite's chance, whether the favourite finished above)
    for table, places in outcomes:
        scale, before = usual.with_bots(len(table), seats), [skills[player] for player in table]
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


def compare_with_bots(level: str, seed: int, rounds: int) -> None:
    """Sets matches of two people and two bots beside matches of four people."""
    fours = simulate(PRESIDENT, rounds, Random(seed))
    twos = simulate(
        PRESIDENT, rounds, Random(seed), [2], [partial(choose, PRESIDENT.name, level)] * 2
    )
    by_turns = zip(fours, twos[::2], twos[1::2], strict=True)
    mixed = [outcome for some in by_turns for outcome in some]
    for name, outcomes, seats in [
        ("Four people", fours, 0),
        ("With bots, weighed as the site does", twos, 4),
        ("With bots, as if the two were alone", twos, 0),
        ("Both kinds, weighed as the site does", mixed, 4),
        ("Both kinds, as if the two were alone", mixed, 0),
    ]:
        pairs = (pair for each in outcomes for pair in combinations(zip(*each, strict=True), 2))
        better_above = fmean((a > b) == (place_a < place_b) for (a, place_a), (b, place_b) in pairs)
        report = judge(OF_SKILL, outcomes, seats)
        print(f"{name}: the better finishes above in {better_above:.1%}; {report}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--matches", type=int, default=30, help="for each player")
    parser.add_argument("--seats", type=int, nargs="+", default=[4], help="of President, by turns")
    parser.add_argument(
        "--bots", choices=BOTS[PRESIDENT.name], help="compare tables that these fill instead"
    )
    arguments = parser.parse_args()
    if arguments.bots:
        compare_with_bots(arguments.bots, arguments.seeds[0], arguments.matches)
    else:
        main(arguments.seeds, arguments.matches, arguments.seats)
