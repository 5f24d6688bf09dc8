"""From matches to places, percentages and monthly points, in transactions that stay short."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.daily import duplicate
from games.daily.models import BOARDS, SEATS, Attempt, Board, Day, Entrant, MonthlyStanding, today
from games.daily.notices import day_closed
from games.matches.models import Match
from games.site import plain_sql
from games.site.models import Lock

ENTRANTS_PER_STEP = 100
BETWEEN_PASSES = timedelta(minutes=1)  # over an open day that is too big for one step


def lock() -> None:
    """Takes the lock for any change to the daily deals. Take it after any stored match's lock."""
    Lock.objects.take("daily")


def record(match: Match) -> None:
    """Gives a try its place once its match has ended. Calling it again does nothing."""
    unplaced = Attempt.objects.filter(match=match, place=None)
    if not (match.shared_deal and match.ended_at and unplaced.exists()):
        return
    with transaction.atomic():
        lock()
        if (attempt := unplaced.select_related("board__day").first()) is None:
            return
        board = attempt.board
        late = bool(attempt.entrant_id and attempt.user_id) and match.ended_at >= board.day.closes
        attempt.place = place_for(match.seats.get(joined=0).place, late=late)
        attempt.save(update_fields=["place"])
        if attempt.ranked:
            board.tally[attempt.place - 1] += 1
            board.save(update_fields=["tally"])
            changed(board.day_id, attempt.entrant_id)


def place_for(at_the_table: int | None, *, late: bool) -> int:
    """A try that was cancelled, or was unfinished when its day closed, comes last."""
    return SEATS if late or at_the_table is None else at_the_table


def changed(on: date, entrant_id: int | None = None) -> None:
    """Scores a small day again at once. Of a big one, all but this entrant wait for the worker."""
    day = Day.objects.get(date=on)
    if day.entrants.order_by("pk")[ENTRANTS_PER_STEP:].exists():
        Day.objects.filter(date=on).update(stale=True)
        _score(day, day.entrants.filter(pk__in=[entrant_id]))
    else:
        _score(day, day.entrants.all())


def advance() -> bool:
    """Scores one batch of entrants, from the latest tallies. Returns False if none is due."""
    rested = Q(closed_at__isnull=False) | Q(scored_at__lte=timezone.now() - BETWEEN_PASSES)
    due = Day.objects.filter(Q(scored_to__isnull=False) | Q(rested, stale=True)).order_by("date")
    if not due.exists():  # asked first, because on SQLite a transaction makes moves wait
        return False
    with transaction.atomic():
        lock()
        if day := due.first():
            score_batch(day)
    return True


def score_batch(day: Day) -> None:
    """Goes on with the day's pass, or begins one. Hold the lock."""
    if day.scored_to is None:
        day.stale, day.scored_to = False, 0
    waiting = day.entrants.filter(pk__gt=day.scored_to).order_by("pk")
    batch = _score(day, waiting[:ENTRANTS_PER_STEP])
    day.scored_to = batch[-1].pk if len(batch) == ENTRANTS_PER_STEP else None
    day.scored_at = timezone.now()
    day.save(update_fields=["stale", "scored_to", "scored_at"])


def _score(day: Day, some: QuerySet[Entrant]) -> list[Entrant]:
    entrants = list(some)
    tallies = dict(Board.objects.filter(day=day).values_list("pk", "tally"))
    placed = Attempt.objects.filter(entrant__in=entrants, ranked=True, place__isnull=False)
    scores = scores_of(placed.values_list("entrant", "board", "place"), tallies)
    for entrant in entrants:
        entrant.boards, entrant.percent = scores.get(entrant.pk, (0, None))
    plain_sql.update(Entrant, ("boards", "percent"), entrants)
    if day.closed_at:
        save_month(day.date.replace(day=1), [each.user_id for each in entrants if each.user_id])
        if day.date == today() - timedelta(days=1):
            ranked = [each.user_id for each in entrants if each.user_id and each.boards]
            day_closed(ranked, day.date)
    return entrants


def scores_of(
    places: Iterable[tuple[int, int, int | None]], tallies: dict[int, list[int]]
) -> dict[int, tuple[int, float | None]]:
    """Turns (entrant, board, place) into each entrant's number of boards and percentage."""
    percents = defaultdict(list)
    for entrant, board, place in places:
        if place:
            percents[entrant].append(duplicate.board_percent(tallies[board], place))
    return {
        entrant: (len(each), duplicate.day_percent(each, len(BOARDS)))
        for entrant, each in percents.items()
    }


def month_of(month: date, entrants: QuerySet[Entrant]) -> dict[int, tuple[int, float]]:
    """Gives each of these people's days played, and points, on the month's closed days."""
    closed = Day.objects.filter(date__range=(month, month + timedelta(days=30)))
    dates = [day.date for day in closed.exclude(closed_at=None) if day.date.month == month.month]
    percents = defaultdict(list)
    for user_id, percent in entrants.filter(day__in=dates).values_list("user", "percent"):
        if user_id and percent is not None:
            percents[user_id].append(percent)
    return {user: (len(each), duplicate.month_points(each)) for user, each in percents.items()}


def save_month(month: date, user_ids: Collection[int]) -> None:
    totals = month_of(month, Entrant.objects.filter(user__in=user_ids))
    MonthlyStanding.objects.filter(month=month, user__in=set(user_ids) - set(totals)).delete()
    MonthlyStanding.objects.bulk_create(
        [
            MonthlyStanding(month=month, user_id=user_id, days=days, points=points)
            for user_id, (days, points) in totals.items()
        ],
        update_conflicts=True,
        unique_fields=["user", "month"],
        update_fields=["days", "points"],
    )
