from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from time import monotonic
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.president.network import WEIGHTS

CHECKPOINT_SECONDS = 300


class Command(BaseCommand):
    help = "Learns the hard bot's weights by self-play. Run it again to go on from its checkpoint."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("folder", type=Path, help=f"where to write; the bot reads {WEIGHTS}")
        add("--hands", type=int, default=7_000_000, help="by default, as for the shipped weights")
        add("--seed", type=int, default=1)

    def handle(self, *, folder: Path, hands: int, seed: int, **options: Any) -> None:
        if hands < 1:
            raise CommandError("--hands must be at least 1.")
        if not find_spec("torch"):
            raise CommandError("Training needs PyTorch: pip install torch")
        from games.bots.president.training import Training

        try:
            folder.mkdir(parents=True, exist_ok=True)
            training = Training(hands, seed, folder / "checkpoint.pt")
            weights = folder / WEIGHTS.name
            training.save(weights)  # better to fail before the long wait
            saved_at = monotonic()
            with tqdm(total=hands, initial=training.played, unit="hand", disable=None) as bar:
                while training.played < hands:
                    training.round()
                    bar.update(min(training.played, hands) - bar.n)
                    if monotonic() - saved_at > CHECKPOINT_SECONDS:
                        training.save(weights)
                        saved_at = monotonic()
            training.save(weights)
        except OSError as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote the weights to {weights}")
