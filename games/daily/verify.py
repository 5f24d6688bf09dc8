"""Checking the daily standings against the matches, and making them again from those."""

from collections.abc import Iterator
from datetime import date

from django.db import transaction
from django.db.models import OuterRef, Subquery

from games.daily import scoring
from games.daily.models import Attempt, Day, Entrant, MonthlyStanding, empty_tally
from games.matches.models import Seat
from games.matches.verify import Verdict


def differences(*, repair: bool = False) -> list[str]:
    """Lists what is wrong.

    It takes the lock only to look again, so it is safe while the site runs.
    """
    found: list[str] = []
    dates = list(Day.objects.order_by("date").values_list("date", flat=True))
    months = {*dates, *MonthlyStanding.objects.values_list("month", flat=True).distinct()}
    checks = [
        *((_check_day, on) for on in dates),
        *((_check_month, month) for month in sorted({on.replace(day=1) for on in months})),
    ]
    for check, on in checks:
        if any(check(on, repair=False)):
            with transaction.atomic():
                scoring.lock()
                found += check(on, repair=repair)
    return found


def _check_day(on: date, *, repair: bool) -> Iterator[str]:
    day = Day.objects.get(date=on)
    boards = {board.pk: board for board in day.boards.all()}
    tallies = {pk: empty_tally() for pk in boards}
    places = []
    for attempt, place, ranked in _tries(day):
        if (attempt.place, attempt.ranked) != (place, ranked):
            yield f"match {attempt.match_id} should have place {place}, and ranked {ranked}"
            if repair:
                Attempt.objects.filter(pk=attempt.pk).update(place=place, ranked=ranked)
        if attempt.match.secret != boards[attempt.board_id].secret:
            yield f"match {attempt.match_id} was not dealt from its board's secret"
        if place and ranked and attempt.entrant_id:
            tallies[attempt.board_id][place - 1] += 1
            places.append((attempt.entrant_id, attempt.board_id, place))
    yield from _check_tallies(day, tallies, repair=repair)
    if day.is_scored:
        yield from _check_entrants(day, scoring.scores_of(places, tallies), repair=repair)
    elif repair:  # the pass under way may have read a wrong tally
        Day.objects.filter(date=on).update(stale=True)


def _check_tallies(day: Day, tallies: dict[int, list[int]], *, repair: bool) -> Iterator[str]:
    for board in day.boards.all():
        if board.tally != (true := tallies[board.pk]):
            yield f"{board} has the tally {board.tally}, but its matches give {true}"
            if repair:
                day.boards.filter(pk=board.pk).update(tally=true)


def _check_entrants(
    day: Day, scores: dict[int, tuple[int, float | None]], *, repair: bool
) -> Iterator[str]:
    for entrant in day.entrants.select_related("user"):
        boards_played, percent = scores.get(entrant.pk, (0, None))
        if (entrant.boards, entrant.percent) != (boards_played, percent):
            yield f"{entrant} should have {percent}% from {boards_played} boards"
            if repair:
                day.entrants.filter(pk=entrant.pk).update(boards=boards_played, percent=percent)


def _tries(day: Day) -> Iterator[tuple[Attempt, int | None, bool]]:
    """Yields each try with the place that its match gives, and whether it should be ranked."""
    own_seat = Seat.objects.filter(match=OuterRef("match"), joined=0)
    tries = Attempt.objects.filter(board__day=day).select_related("match__ending", "entrant")
    for each in tries.defer("match__state").annotate(at_table=Subquery(own_seat.values("place"))):
        match, place = each.match, None
        on_its_way = each.place is None and hasattr(match, "ending") and match.ending.pending
        if match.ended_at and not on_its_way:
            late = bool(each.entrant and each.user_id) and match.ended_at >= day.closes
            place = scoring.place_for(each.at_table, late=late)
        yield each, place, each.entrant is not None and not each.entrant.struck


def _check_month(month: date, *, repair: bool) -> Iterator[str]:
    days = Day.objects.filter(date__year=month.year, date__month=month.month)
    if not all(day.is_scored for day in days.exclude(closed_at=None)):
        return
    true = scoring.month_of(month, Entrant.objects.all())
    rows = MonthlyStanding.objects.filter(month=month)
    stored = {row.user_id: (row.days, row.points) for row in rows}
    for user_id in sorted(true.keys() | stored.keys()):
        if true.get(user_id) != stored.get(user_id):
            yield f"{month:%Y-%m}: account {user_id} should have (days, points) {true.get(user_id)}"
            if repair:
                scoring.save_month(month, [user_id])


def check(repair: bool) -> Iterator[tuple[str, Verdict]]:
    repairs = differences(repair=True) if repair else []
    yield "daily deals", Verdict(repairs=repairs, faults=differences())


CHECKS = [check]
