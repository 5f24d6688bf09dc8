"""Closing a season."""

from datetime import datetime

from django.db import transaction

from games.ladders import listing
from games.ladders.locks import lock_ladders
from games.ladders.ranking import RANK_ORDER
from games.models.rating import ALL_TIME, Ladder, Shelf, Trophy
from games.rating.season import Season

TROPHIES = 3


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
            best = ladder.standings.filter(shelf=Shelf.RANKED).order_by(*RANK_ORDER)[:TROPHIES]
            Trophy.objects.bulk_create(
                Trophy(ladder=ladder, user_id=standing.user_id, place=place)
                for place, standing in enumerate(best, start=1)
            )
            ladder.closed_at = now
            ladder.save(update_fields=["closed_at"])
