"""Opening a day, finding one, and closing it."""

from datetime import date, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.daily import scoring
from games.daily.models import BOARDS, Attempt, Board, Day, today
from games.matches.commands import perform
from games.matches.table import Table
from games.rules.phrase import gettext_noop
from games.site.refusals import NotFoundError

MOST_DAYS_MADE_UP = 31  # after downtime
FORFEITS_PER_STEP = 5


def current() -> Day:
    """Gives today. The first to ask opens it, along with any days that were missed."""
    now = today()
    if day := Day.objects.filter(date=now).first():
        return day
    with transaction.atomic():
        scoring.lock()
        last = Day.objects.filter(date__lt=now).order_by("date").last()
        missed = min((now - last.date).days - 1, MOST_DAYS_MADE_UP) if last else 0
        for back in range(missed, 0, -1):
            open_day(now - timedelta(days=back))
        return open_day(now)


@transaction.atomic
def open_day(on: date) -> Day:
    day, new = Day.objects.get_or_create(date=on, defaults={"house_due": settings.HOUSE_ENTRANTS})
    if new:
        Board.objects.bulk_create(Board(day=day, number=number) for number in BOARDS)
    return day


def find(on: date) -> Day:
    if on == today():
        return current()
    if day := Day.objects.filter(date=on).first():
        return day
    raise NotFoundError(gettext_noop("there were no daily deals on that day"))


def board_of(day: Day, number: int) -> Board:
    if number not in BOARDS:
        raise NotFoundError(gettext_noop("there is no such board"))
    return day.boards.get(number=number)


def close_due() -> bool:
    """Takes a short step towards closing each day whose time is up.

    Returns True if there may be more.
    """
    due = Day.objects.filter(closed_at=None, date__lt=today()).order_by("date")
    return any(close(day) for day in due)


def close(day: Day) -> bool:
    """Gives a few unfinished tries their place, or closes the day if none is left."""
    unplaced = Attempt.objects.filter(board__in=list(day.boards.all()), place=None)
    unplaced = unplaced.exclude(entrant=None)
    if some := list(unplaced.values_list("match", flat=True)[:FORFEITS_PER_STEP]):
        for match_id in some:
            scoring.record(perform(match_id, forfeit).match)
        return True
    if day.house_due:
        return False
    with transaction.atomic():
        scoring.lock()
        unclosed = Day.objects.filter(pk=day.pk, closed_at=None)
        if not unplaced.exists() and unclosed.update(closed_at=timezone.now()):
            scoring.changed(day.date)
    return True


def forfeit(table: Table) -> None:
    """Forfeits a try. A stand-in plays the hand out, so the match ends in the same commit."""
    for number in table.people if table.in_play else ():
        table.append({"type": "leave", "seat": number}, reason="forfeit", timeout=True)
