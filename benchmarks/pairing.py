"""The slowest pairing of a round, in each format, for the largest field."""

import sys
import time
from argparse import ArgumentParser
from dataclasses import replace
from random import Random

from games.rules import GAMES
from games.tournaments.formats import FORMATS, Field, Format, Table

MOST_SECONDS = 1


def slowest_round(kind: Format, field: Field, most_rounds: int) -> tuple[float, int]:
    """Results are drawn at random. Returns the CPU seconds, and the rounds that were paired."""
    random, slowest = Random(0), 0.0
    while len(field.rounds) < most_rounds and not kind.is_complete(field):
        began = time.process_time()
        seated = kind.next_round(field)
        slowest = max(slowest, time.process_time() - began)
        places = (tuple(random.sample(range(1, len(each) + 1), len(each))) for each in seated)
        tables = [Table(each, True, drawn) for each, drawn in zip(seated, places, strict=True)]
        field = replace(field, rounds=[*field.rounds, tables])
    return slowest, len(field.rounds)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=30, help="at most")
    given, worst = parser.parse_args(), 0.0
    for game in GAMES.values():
        for kind in FORMATS.values():
            field = Field(seeds=range(given.entrants), seats=game.usual_seats)
            seconds, rounds = slowest_round(kind, field, given.rounds)
            print(f"{game.title:<11}{kind.title:<10}{1000 * seconds:>5.0f} ms, of {rounds} rounds")
            worst = max(worst, seconds)
    return int(worst >= MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
