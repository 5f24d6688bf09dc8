from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.president.puzzles import puzzles_from
from games.puzzles import stock

FEWEST = 10  # with fewer, the shares of each kind could not be kept to


class Command(BaseCommand):
    help = "Finds puzzles in bots' matches. The defaults make the ones that the site ships."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help=f"where to write; the site reads {stock.FILE}")
        parser.add_argument("--count", type=int, default=360)
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, *, file: Path, count: int, seed: int, **options: Any) -> None:
        if count < FEWEST:
            raise CommandError(f"--count must be at least {FEWEST}.")
        found = tqdm(
            stock.varied(puzzles_from(seed), count), total=count, disable=None, leave=False
        )
        try:
            file.touch()  # better to fail before the wait
            file.write_text("".join(f"{stock.line_of(each)}\n" for each in found))
        except OSError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {count} puzzles to {file}")
