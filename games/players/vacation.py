"""Time off, which holds a player's correspondence clocks."""

from collections import Counter
from datetime import datetime

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import User
from games.matches import clocks, deadlines
from games.matches.commands import Command, perform_all
from games.matches.models import Seat, Status
from games.matches.notices import turn_opened
from games.matches.table import Table
from games.players.models import DAY, Vacation
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError

DAYS_A_YEAR = 30
MATCHES_PER_COMMIT = 4  # others' moves wait for these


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
    with transaction.atomic():
        now = _lock(user)
        if user.is_away(now):
            raise ConflictError(gettext_noop("you are already on vacation"))
        if days > (most := longest(user, now)):
            raise ConflictError(
                gettext_noop("that is more vacation than you have; days left: %(most)s"), most=most
            )
        user.away_until = Vacation.objects.create(user=user, began=now, ends=now + days * DAY).ends
        user.save(update_fields=["away_until"])
    _adjust(_unfinished(user), _hold)


def end(user: User) -> None:
    with transaction.atomic():
        Vacation.objects.end(user, _lock(user))
    _adjust(_unfinished(user), deadlines.adjust_clocks)


def hold_clocks() -> None:
    """Holds any clock that a vacation's own start missed, as after a crash."""
    away = Vacation.objects.filter(ends__gt=timezone.now()).values("user")
    running = _unfinished().filter(user__in=away, deadline__gt=timezone.now())
    _adjust(running.filter(runs_from__lt=F("user__away_until")), _hold)


def _lock(user: User) -> datetime:
    Vacation.objects.lock()
    user.refresh_from_db(fields=["away_until"])
    return timezone.now()


def _unfinished(user: User | None = None) -> QuerySet[Seat]:
    """Gives seats whose clock stands still too, since a move or a join may be starting it now."""
    return (Seat.objects.held_by(user) if user else Seat.objects).filter(
        left=False,
        match__status__in=[Status.OPEN, Status.PLAYING],
        match__turn_seconds__gte=clocks.CORRESPONDENCE_SECONDS.start,
    )


def _adjust(seats: QuerySet[Seat], command: Command) -> None:
    """Takes a few matches at a time, the most urgent first."""
    in_order = seats.order_by(F("deadline").asc(nulls_last=True))
    match_ids = list(dict.fromkeys(in_order.values_list("match", flat=True)))
    for first in range(0, len(match_ids), MATCHES_PER_COMMIT):
        perform_all([(each, command) for each in match_ids[first : first + MATCHES_PER_COMMIT]])


def _hold(table: Table) -> None:
    before = [seat.clock for seat in table.seats]
    deadlines.adjust_clocks(table)
    for seat, clock in zip(table.seats, before, strict=True):
        if seat.clock != clock and seat.holder and seat.holder.is_away(table.now):
            turn_opened(table.match, seat, table.now, known=True)  # to be told on coming back


def _spent(user: User, now: datetime) -> Counter[int]:
    """Days by year, in UTC: a player's own zone can be changed at will."""
    recent = user.vacations.filter(ends__gte=now - 366 * DAY)
    return Counter(day.year for vacation in recent for day in vacation.days)
