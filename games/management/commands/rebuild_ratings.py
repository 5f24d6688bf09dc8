from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from games.ladders.rebuild import rebuild
from games.matches.models import Match, Status


class Command(BaseCommand):
    help = "Recomputes every rating, history and open season from the finished matches."

    def handle(self, *, verbosity: int, **options: Any) -> None:
        counted = Match.objects.filter(rated=True, status=Status.FINISHED, result__voided_at=None)
        total = counted.count()
        with tqdm(total=total, unit="match", disable=verbosity == 0) as progress:
            rebuild(tick=progress.update)
        self.stdout.write(f"Rated matches counted: {total}. Closed seasons stand as they were.")
