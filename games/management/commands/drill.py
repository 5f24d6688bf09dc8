import asyncio
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.loadtest.programs import LoadTestError, stop_children_on_sigterm


class Command(BaseCommand):
    help = "Breaks a throwaway site under load, and checks that no move or turn was lost."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--on", choices=["sqlite", "postgres"], help="by default, both")
        parser.add_argument("--tables", type=int, default=20)
        parser.add_argument("--rounds", type=int, default=3, help="each has every kind of fault")

    def handle(self, *, on: str | None, tables: int, rounds: int, **options: Any) -> None:
        if sys.platform != "linux":
            raise CommandError("The drill needs Linux.")
        if not (1 <= tables <= 200 and 1 <= rounds <= 50):
            raise CommandError("--tables must be from 1 to 200, and --rounds from 1 to 50.")
        stop_children_on_sigterm()
        try:
            asyncio.run(self._run(on, tables, rounds))
        except LoadTestError as error:
            raise CommandError(error) from error

    async def _run(self, on: str | None, tables: int, rounds: int) -> None:
        from games.loadtest import drill  # it imports `resource`, which Windows lacks

        for name, run in {"sqlite": drill.on_sqlite, "postgres": drill.on_postgres}.items():
            if on in (None, name):
                async for line in run(tables, rounds):
                    self.stdout.write(line)
                    self.stdout.flush()
