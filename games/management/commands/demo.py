from random import Random
from typing import Any

from django.core.management.base import CommandError, CommandParser
from django.utils import timezone
from tqdm import tqdm

from accounts.models import User
from games.clubs import demo as clubs
from games.daily import demo as daily
from games.daily.models import BOARDS
from games.hosting import startup
from games.lobby import demo
from games.rules import GAMES
from games.site.refusals import ConflictError


class Command(startup.StartingCommand):
    help = "Fills an empty site with demo accounts and rated matches that they really play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--matches", type=int, default=120, help="of each game")
        parser.add_argument("--days", type=int, default=2, help="past days of the daily deals")
        parser.add_argument("--seed", type=int, default=0, help="the same seed, the same matches")

    def handle(self, *, matches: int, seed: int, verbosity: int, days: int, **options: Any) -> None:
        if matches < 1:
            raise CommandError("--matches must be at least 1.")
        startup.migrate()
        playing = demo.fill(matches, timezone.now(), Random(seed))
        hidden = True if verbosity == 0 else None
        try:
            played = list(tqdm(playing, total=matches * len(GAMES), unit="match", disable=hidden))
        except ConflictError as refusal:
            raise CommandError(
                f"Nothing was changed: {refusal}. Set TAPETE_DATA_DIR to a new folder to try it."
            ) from refusal
        regulars = list(User.objects.filter(name_key__in=demo.NAMES).order_by("pk"))
        boards = daily.fill(days, regulars, Random(seed))
        list(tqdm(boards, total=days * len(BOARDS), unit="board", disable=hidden))
        clubs.fill(regulars, Random(seed))
        self.stdout.write(
            f"The demo accounts played {len(played)} rated matches."
            " Run `tapete serve` and open the ladders."
        )
