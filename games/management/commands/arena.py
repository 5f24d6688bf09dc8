import json
import os
import tempfile
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.arena import ENTRANTS, BotError, Bout, Standing, play_bout, standings
from games.bots.estimate import Estimate
from games.rules.errors import RuleError
from games.rules.events import Json
from games.rules.president import PRESIDENT

BOTS = f"{', '.join(ENTRANTS)}, or a Python file that defines choose(view, history)"


class Command(BaseCommand):
    help = "Bots play President matches with seats rotated. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("bots", nargs="+", type=_entrant, metavar="BOT", help=BOTS)
        add("--matches", type=int, default=100)
        add("--duplicate", action="store_true", help="play each set of deals in every rotation")
        add("--seed", type=int, default=0, help="the same seed gives the same matches")
        add("--options", type=json.loads, metavar="JSON", help='as in the API: {"equal": "skips"}')
        add("--records", type=Path, metavar="DIR", help="write each match there as a .json file")
        add("--jobs", type=int, default=os.cpu_count() or 1, help="processes; by default all cores")
        add("--json", action="store_true", help="print the standings as JSON")

    def handle(
        self, *, bots: list[str], matches: int, seed: int, jobs: int, **options: Any
    ) -> None:
        if matches < 1 or jobs < 1:
            raise CommandError("--matches and --jobs must be at least 1.")
        folder, results = options["records"] and Path(options["records"]), []
        if duplicate := options["duplicate"]:
            matches += -matches % len(bots)  # whole rotations
        play = partial(play_bout, bots, seed, options=options["options"], duplicate=duplicate)
        try:
            PRESIDENT.start(len(bots), options["options"])
            if folder:
                folder.mkdir(parents=True, exist_ok=True)
            bouts = _bouts(play, matches, jobs)
            for bout in tqdm(bouts, total=matches, unit="match", disable=None, leave=False):
                results.append(bout.results)
                if folder:
                    name = f"match-{bout.number + 1:0{len(str(matches))}}.json"
                    (folder / name).write_text(json.dumps(bout.record) + "\n")
        except BotError as error:
            raise CommandError(_report(error, folder)) from None
        except BrokenExecutor:
            raise CommandError("A bot ended its process. Try again with --jobs 1.") from None
        except (RuleError, OSError) as error:
            raise CommandError(error) from error
        table = standings(bots, results, duplicate=duplicate)
        if options["json"]:
            run = {"matches": matches, "seed": seed, "duplicate": duplicate}
            self.stdout.write(json.dumps(run | {"standings": list(map(_as_json, table))}, indent=2))
        else:
            self.stdout.write(f"Matches: {matches}. Seed: {seed}. In brackets: 95% confidence.")
            self._write_table(table)

    def _write_table(self, table: list[Standing]) -> None:
        row = f"{{:<{max(10, *(len(each.name) for each in table))}}}{{:>26}}{{:>26}}{{:>12}}"
        self.stdout.write(row.format("bot", "first places", "points a hand", "ms a move"))
        for standing in table:
            self.stdout.write(row.format(*_cells(standing)))


def _entrant(name: str) -> str:
    if name not in ENTRANTS and not Path(name).is_file():
        raise ArgumentTypeError(f"{name} is no bot and no file. Choose {BOTS}")
    return name


def _bouts(play: Callable[[int], Bout], matches: int, jobs: int) -> Iterator[Bout]:
    if jobs == 1:
        yield from map(play, range(matches))
        return
    pool = ProcessPoolExecutor(min(jobs, matches))
    try:
        yield from pool.map(play, range(matches))
    finally:
        pool.shutdown(cancel_futures=True)


def _report(error: BotError, folder: Path | None) -> str:
    if error.record is None:
        return error.cause
    file = (folder or Path(tempfile.mkdtemp(prefix="arena-"))) / f"failed-{error.number + 1}.json"
    file.write_text(json.dumps(error.record) + "\n")
    where = f"The record of match {error.number + 1}, up to that position, is in {file}"
    return f"{error.cause}\n{where}"


def _cells(standing: Standing) -> list[str]:
    return [
        standing.name,
        "{:.1%} ({:.1%} to {:.1%})".format(*standing.firsts),
        "{:.2f} ({:.2f} to {:.2f})".format(*standing.points_a_hand),
        f"{standing.seconds_a_move * 1000:.2f}",
    ]


def _as_json(standing: Standing) -> Json:
    def bounded(estimate: Estimate) -> Json:
        return {key: each if isfinite(each) else None for key, each in estimate._asdict().items()}

    return {
        "name": standing.name,
        "first_places": bounded(standing.firsts),
        "points_a_hand": bounded(standing.points_a_hand),
        "ms_a_move": standing.seconds_a_move * 1000,
    }
