from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.president import training
from games.bots.president.trained_player import WEIGHTS


class Command(BaseCommand):
    help = "Learns the hard bot's weights by self-play. The defaults make the ones that it ships."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help=f"where to write; the bot reads {WEIGHTS}")
        parser.add_argument("--hands", type=int, default=500_000)
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, *, folder: Path, hands: int, seed: int, **options: Any) -> None:
        if hands < 1:
            raise CommandError("--hands must be at least 1.")
        player = training.untrained(seed)
        try:
            folder.mkdir(parents=True, exist_ok=True)  # better to fail before the long wait
            lessons = training.train(player, hands, seed)
            for _ in tqdm(lessons, total=hands, unit="hand", disable=None, leave=False):
                pass
            player.save(folder)
        except OSError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote the weights to {folder}")
