"""The worker's jobs for the ladders. They decide under a lock, so two workers are safe."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.ladders import comebacks, listing, rebuild
from games.ladders.models import ALL_TIME, Ladder, Section, Trophy, lock_ladders
from games.ladders.ranking import RANK_ORDER
from games.ladders.season import Season
from games.site.worker import Job

TROPHIES = 3


def count_voids() -> None:
    rebuild.rebuild(rebuild.awaiting_rebuild())


def tidy_ladders() -> bool:
    return listing.tidy(timezone.now())


def close_seasons() -> None:
    close_finished(timezone.now())


def close_finished(now: datetime) -> None:
    """Makes each past season's table final, and awards its top three."""
    due = Ladder.objects.filter(closed_at=None, season__gt=ALL_TIME, season__lt=Season.at(now).key)
    if not due.exists():
        return
    while listing.tidy(now):  # an account suspended a moment ago must win nothing
        pass
    with transaction.atomic():
        lock_ladders()
        for ladder in due:  # read under the lock, so a second worker finds none
            best = ladder.standings.filter(section=Section.RANKED).order_by(*RANK_ORDER)[:TROPHIES]
            Trophy.objects.bulk_create(
                Trophy(ladder=ladder, user_id=standing.user_id, place=place)
                for place, standing in enumerate(best, start=1)
            )
            ladder.closed_at = now
            ladder.save(update_fields=["closed_at"])


def jobs() -> list[Job]:
    return [Job("ladders", [count_voids, tidy_ladders, close_seasons, comebacks.find], every=10)]
