"""Time off, which holds a player's correspondence clocks."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.matches import clocks, deadlines
from games.matches.commands import perform_all
from games.matches.models import Match, Status
from games.matches.notices import turn_opened
from games.matches.table import Table
from games.players.models import DAY, Vacation
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError

DAYS_A_YEAR = 30


def days_left(user: User, now: datetime) -> int:
    """Counts the days left this year, with a vacation under way taken to its planned end."""
    return DAYS_A_YEAR - _spent(user, now)[now.year]


def longest(user: User, now: datetime) -> int:
    """Gives the most days that a vacation from `now` may last.

    Each is charged to the year it begins.
    """
    spent = _spent(user, now)
    for number in range(DAYS_A_YEAR):
        year = (now + number * DAY).year
        spent[year] += 1
        if spent[year] > DAYS_A_YEAR:
            return number
    return DAYS_A_YEAR


def start(user: User, days: int) -> None:
    if not 1 <= days <= DAYS_A_YEAR:
        raise MalformedError(gettext_noop("a vacation lasts 1 to %(most)s days"), most=DAYS_A_YEAR)
    with _changing_clocks(user) as now:
        if user.is_away(now):
            raise ConflictError(gettext_noop("you are already on vacation"))
        if days > (most := longest(user, now)):
            raise ConflictError(
                gettext_noop("that is more vacation than you have; days left: %(most)s"), most=most
            )
        user.away_until = Vacation.objects.create(user=user, began=now, ends=now + days * DAY).ends
        user.save(update_fields=["away_until"])


def end(user: User) -> None:
    with _changing_clocks(user) as now:
        Vacation.objects.end(user, now)


@contextmanager
def _changing_clocks(user: User) -> Iterator[datetime]:
    """Holds one transaction for a change of `away_until`, and for every clock that it touches."""

    def adjust(table: Table) -> None:
        deadlines.adjust_clocks(table)
        seat = table.seats[table.require_seat(user)]
        if user.is_away(table.now):
            # To be told again on coming back. It is no news now.
            turn_opened(table.match, seat, table.now, known=True)

    matches = Match.objects.filter(
        pk__in=user.seats.filter(left=False).values("match"),
        status__in=[Status.OPEN, Status.PLAYING],  # an open table may be starting its clocks
        turn_seconds__gte=clocks.CORRESPONDENCE_SECONDS.start,
    )
    with transaction.atomic():
        # Matches first, as a move that ends a vacation takes them.
        match_ids = list(matches.select_for_update().order_by("pk").values_list("pk", flat=True))
        Vacation.objects.lock()
        user.refresh_from_db(fields=["away_until"])
        yield timezone.now()
        perform_all([(match_id, adjust) for match_id in match_ids])


def _spent(user: User, now: datetime) -> Counter[int]:
    """Days by year, in UTC: a player's own zone can be changed at will."""
    recent = user.vacations.filter(ends__gte=now - 366 * DAY)
    return Counter(day.year for vacation in recent for day in vacation.days)
