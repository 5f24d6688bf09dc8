"""Who is shown where on a ladder, and the rungs that count them."""

from collections import Counter
from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import BARRED, User
from games.ladders.models import ALL_TIME, Ladder, Rung, Section, Standing, lock_ladders

IDLE_AFTER = timedelta(days=90)
STANDINGS_PER_STEP = 200

TOTALS = (
    *("score", "mu", "sigma", "matches", "wins", "draws", "points"),
    *("streak", "best_streak", "form", "last_played"),
    *("played", "established", "played_with_established", "limited_gain", "sponsor"),
)

RungCounts = Counter[tuple[int, str, int]]  # (ladder id, section, score) -> players


def section_for(standing: Standing, user: User, now: datetime) -> Section:
    idle = not standing.ladder.season and standing.last_played <= now - IDLE_AFTER
    if idle or user.is_bot or user.is_barred or not user.is_active:
        return Section.HIDDEN
    return Section.PROVISIONAL if standing.provisional else Section.RANKED


def rungs_of(standings: Iterable[Standing]) -> RungCounts:
    return Counter(
        (each.ladder_id, each.section, each.score)
        for each in standings
        if each.section != Section.HIDDEN
    )


def save(standings: Collection[Standing], stood: RungCounts) -> None:
    """Stores standings that `stood` on other rungs when they were read. Hold the ladders' lock."""
    Standing.objects.bulk_create(
        standings,
        update_conflicts=True,
        unique_fields=["ladder", "user"],
        update_fields=["section", *TOTALS],
    )
    counts = rungs_of(standings)
    counts.subtract(stood)
    touched = Rung.objects.filter(
        ladder__in={ladder for ladder, _, _ in counts},
        section__in={section for _, section, _ in counts},
        score__in={score for _, _, score in counts},
    )
    counts.update({(rung.ladder_id, rung.section, rung.score): rung.players for rung in touched})
    save_rungs(counts)


def save_rungs(counts: RungCounts) -> None:
    Rung.objects.bulk_create(
        [
            Rung(ladder_id=ladder, section=section, score=score, players=players)
            for (ladder, section, score), players in counts.items()
        ],
        update_conflicts=True,
        unique_fields=["ladder", "section", "score"],
        update_fields=["players"],
    )


def tidy(now: datetime) -> bool:
    """Hides those who went idle or lost their account, and shows those who got it back.

    True if there may be more to do.
    """
    # Looked for without the lock, since there is usually nobody.
    found = (each.values_list("pk", flat=True)[:STANDINGS_PER_STEP] for each in _misplaced(now))
    if ids := [pk for some in found for pk in some]:
        with transaction.atomic():
            lock_ladders()
            still_open = Standing.objects.filter(pk__in=ids, ladder__closed_at=None)
            standings = list(still_open.select_related("ladder", "user"))
            stood = rungs_of(standings)
            for standing in standings:
                standing.section = section_for(standing, standing.user, now)
            save(standings, stood)
    return len(ids) >= STANDINGS_PER_STEP


def _misplaced(now: datetime) -> list[QuerySet[Standing]]:
    """Gives one indexed query for each cause, since together they would read every row."""
    barred, idle_since = User.objects.filter(BARRED), now - IDLE_AFTER
    all_time = Ladder.objects.filter(season=ALL_TIME)
    seasons = Ladder.objects.filter(closed_at=None).exclude(season=ALL_TIME)
    shown = Standing.objects.filter(section__in=[Section.RANKED, Section.PROVISIONAL])
    hidden = Standing.objects.filter(section=Section.HIDDEN).exclude(user__in=barred)
    return [
        shown.filter(user__in=barred, ladder__closed_at=None),
        shown.filter(ladder__in=all_time, last_played__lte=idle_since),
        hidden.filter(ladder__in=all_time, last_played__gt=idle_since),
        hidden.filter(ladder__in=seasons),
    ]
