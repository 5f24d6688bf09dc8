import json
import os
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.arena import ENTRANTS, Bout, Standing, play_bout, standings
from games.rules.errors import RuleError
from games.rules.events import Json
from games.rules.president import PRESIDENT

ROW = "{:<10}{:>26}{:>26}{:>12}"


class Command(BaseCommand):
    help = "Bots play President matches with seats rotated. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("bots", nargs="+", choices=ENTRANTS, metavar="BOT", help=", ".join(ENTRANTS))
        add("--matches", type=int, default=100)
        add("--seed", type=int, default=0, help="the same seed gives the same matches")
        add("--options", type=json.loads, metavar="JSON", help='as in the API: {"equal": "skips"}')
        add("--records", type=Path, metavar="DIR", help="write each match there as a .json file")
        add("--jobs", type=int, default=os.cpu_count() or 1, help="processes; by default all cores")

    def handle(
        self, *, bots: list[str], matches: int, seed: int, jobs: int, **options: Any
    ) -> None:
        if matches < 1 or jobs < 1:
            raise CommandError("--matches and --jobs must be at least 1.")
        folder, results = options["records"] and Path(options["records"]), []
        house_rules = options["options"]
        try:
            PRESIDENT.start(len(bots), house_rules)
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            bouts = _bouts(bots, matches, seed, jobs, house_rules)
            for bout in tqdm(bouts, total=matches, unit="match", disable=None, leave=False):
                results.append(bout.results)
                if folder:
                    name = f"match-{bout.number + 1:0{len(str(matches))}}.json"
                    (folder / name).write_text(json.dumps(bout.record) + "\n")
        except (RuleError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Matches: {matches}. Seed: {seed}. In brackets: 95% confidence.")
        self.stdout.write(ROW.format("bot", "first places", "points a hand", "ms a move"))
        for standing in standings(bots, results):
            self.stdout.write(_row(standing))


def _bouts(
    bots: list[str], matches: int, seed: int, jobs: int, options: Json | None
) -> Iterator[Bout]:
    play = partial(play_bout, bots, seed, options=options)
    if jobs == 1:
        yield from map(play, range(matches))
        return
    pool = ProcessPoolExecutor(min(jobs, matches))
    try:
        yield from pool.map(play, range(matches))
    finally:
        pool.shutdown(cancel_futures=True)


def _row(standing: Standing) -> str:
    return ROW.format(
        standing.name,
        "{:.1%} ({:.1%} to {:.1%})".format(*standing.firsts),
        "{:.2f} ({:.2f} to {:.2f})".format(*standing.points_a_hand),
        f"{standing.seconds_a_move * 1000:.2f}",
    )
