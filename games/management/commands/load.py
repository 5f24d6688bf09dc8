import asyncio
import gc
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.hosting import startup
from games.loadtest.load import SCENARIOS, Report
from games.loadtest.programs import LoadTestError, stop_children_on_sigterm


class Command(BaseCommand):
    help = "Measures a throwaway site on loopback. It never touches your own."

    def add_arguments(self, parser: ArgumentParser) -> None:
        sizes = ", ".join(f"{name} {each.size} {each.unit}" for name, each in SCENARIOS.items())
        parser.add_argument("scenario", choices=SCENARIOS)
        parser.add_argument("--size", type=int, help=f"by default: {sizes}")
        parser.add_argument("--seconds", type=float, help="how long to measure for")

    def handle(
        self, *, scenario: str, size: int | None, seconds: float | None, **options: Any
    ) -> None:
        if sys.platform != "linux":
            raise CommandError("The load command reads /proc, so it needs Linux.")
        if (size is not None and size < 1) or (seconds is not None and not 2 <= seconds <= 3600):
            raise CommandError("--size must be at least 1, and --seconds from 2 to 3600.")
        chosen = SCENARIOS[scenario]
        startup.allow_many_open_files()
        stop_children_on_sigterm()
        gc.disable()  # a pause of the client's would be counted as the server's
        try:
            asyncio.run(self._print(chosen.run(size or chosen.size, seconds or chosen.seconds)))
        except (LoadTestError, TimeoutError) as error:
            raise CommandError(str(error) or "The server stopped answering.") from error

    async def _print(self, report: Report) -> None:
        async for line in report:
            self.stdout.write(line)
            self.stdout.flush()
