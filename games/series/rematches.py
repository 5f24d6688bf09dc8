"""The next match of a series: opening it on request, or starting it by itself."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from django.db import transaction

from accounts.models import User
from games.lobby import invitations, seating, tables
from games.lobby.creation import Player, create_match
from games.lobby.tables import TablePlan
from games.matches import admission, store
from games.matches.commands import perform
from games.matches.models import Ending, Match, Status
from games.matches.table import Table
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.series.models import Regular, Series, of_a_player
from games.site import limits
from games.site.refusals import ConflictError, ForbiddenError


def series_of(match: Match) -> Series:
    """Gives the match's series, which is made when it is first needed. Call it with no lock."""

    def begin(table: Table) -> None:
        _require_no_tournament(table)
        table.match.series = table.match.series or Series.objects.create()

    return match.series or series_of(perform(match.pk, begin).match)


def may_know_series(match: Match, viewer_id: int | None, key: str = "") -> bool:
    """Says whether someone who sees this match may be led on to the rest of its series.

    A private table's id is an invitation already. Any other match can be found by strangers.
    """
    if match.tournament_id:
        return False
    if (match.private and not (match.on_record or match.shared_deal)) or key == match.series_id:
        return True
    if match.series:
        return match.series.has_player(viewer_id)
    return match.seats.filter(of_a_player(viewer_id)).exists()


@contextmanager
def changing(series: Series) -> Iterator[None]:
    with transaction.atomic():
        Series.objects.select_for_update(no_key=True).get(pk=series.pk)
        yield


def rematch(user: User, match_id: str) -> Table:
    """Takes `user` to the series' next table. Whoever asks first opens it; the others join."""
    table = store.read(match_id)
    _require_played(table, user)
    series = series_of(table.match)
    with changing(series):
        if not _is_there_to_join(series.current, user):
            last = store.read(series.current.pk)
            return _open(last, user, next_plan(last, user))
        return perform(series.current.pk, partial(seating.join, user=user))


def rematch_with(user: User, series: Series, plan: TablePlan) -> Table:
    """Opens the next table with other rules. Its host may so replace one that has not started."""
    with changing(series):
        if not ((played := series.last_played) and series.has_player(user.pk)):
            raise ForbiddenError(gettext_noop("only a player of this series can do that"))
        if series.current.status == Status.OPEN:
            perform(series.current.pk, partial(_close, host=user))
        if not played.ended_at:
            raise _still_playing()
        plan = replace(plan, private=True, club=played.club_id)
        return _open(store.read(played.pk), user, plan)


def refusal(table: Table, user: User) -> RefusalError | None:
    """Gives what `rematch` would refuse with, so that no page offers one in vain."""
    try:
        _require_played(table, user)
        current = table.match.series.current if table.match.series else table.match
        if not _is_there_to_join(current, user):
            last = table if current == table.match else store.read(current.pk)
            _guests(last, user, next_plan(last, user))
    except RefusalError as found:
        return found
    return None


def expected_after(last: Table) -> list[User]:
    """Lists those who are expected at the match after this one."""
    regulars = Regular.objects.filter(series__in=[last.match.series_id]).select_related("user")
    said = {each.user: each for each in regulars.order_by("pk")}

    def is_absent(user: User) -> bool:
        if not (regular := said.get(user)):
            return False
        gone = regular.for_good and user not in last.users
        return gone or regular.absent_after == last.match.series_order

    return [user for user in dict.fromkeys([*last.users, *said]) if not is_absent(user)]


def able_after(last: Table) -> list[User]:
    """Lists those who are expected, but for any who have been suspended or deleted."""
    return [user for user in expected_after(last) if user.is_active]


def next_plan(last: Table, *also: User) -> TablePlan:
    """Gives the last table again, with as many seats as those who are expected need."""
    match, people = last.match, {*able_after(last), *also}
    needed = sum(len(last.held_by(user.pk)) or _seats_needed(match, user) for user in people)
    most = match.allowed_seats[-1]
    bots = last.bots[: max(0, most - needed)]
    seats = min(max(needed + len(bots), match.fewest_seats), most)
    return replace(tables.plan_like(match, bots), seats=seats)


def changed(plan: TablePlan, changes: Json) -> TablePlan:
    """Gives the plan with these fields changed. Any part of a clock replaces the whole."""
    no_clock: Json = {"turn_seconds": None, "bank_seconds": None, "night_pause": False}
    given = {name: value for name, value in changes.items() if value is not None}
    return replace(plan, **(no_clock if changes.keys() & no_clock else {}) | given)


def go_on(match: Match) -> None:
    """Starts the next match once this one has ended, if all who are expected have chosen so."""
    if not (series := match.series) or not series.regulars.filter(automatic=True).exists():
        return
    with changing(series):
        if series.matches.filter(series_order__gt=match.series_order).exists():
            return
        last = store.read(match.pk)
        if _has_lapsed(last):
            series.regulars.update(automatic=False)
            return
        people = able_after(last)
        willing = series.regulars.filter(automatic=True, user__in=people).count()
        if series.current == match and match.is_casual and 0 < willing == len(people):
            _start(last, people)


def _has_lapsed(last: Table) -> bool:
    """Says whether it was called off, or someone forfeited, or everyone has stopped moving."""
    people = [seat for seat in last.seats if not seat.bot]
    forfeited = any(seat.left_because in ("forfeit", "idle") for seat in people)
    unattended = all(seat.misses_in_a_row or seat.left for seat in people)
    return last.match.status == Status.CANCELLED or forfeited or unattended


def _start(last: Table, people: list[User]) -> None:
    plan = next_plan(last)
    try:
        match = tables.to_open(plan, last.match.series)
    except RefusalError:  # its rules do not suit the new number of seats
        return
    if len(people) <= plan.seats and not admission.unwelcome(match, people, last.now):
        host, *others = (Player(user, absent=match.live) for user in people)
        create_match(match, [host, *(Player(bot=level) for level in plan.bots), *others])
        seating.refresh_rematch_offer(match)


def _seats_needed(last: Match, user: User) -> int:
    return max(1, len(last.series.seats_last_held_by(user))) if last.series else 1


def _require_played(table: Table, user: User) -> None:
    table.require_player(user)
    if not (table.match.started_at and table.match.ended_at):
        table.require_status(Status.FINISHED)
    _require_no_tournament(table)


def _require_no_tournament(table: Table) -> None:
    if table.match.tournament_id:
        raise ConflictError(gettext_noop("in a tournament, the standings show what comes next"))


def _is_there_to_join(current: Match, user: User) -> bool:
    if current.ended_at:
        return False
    again = store.read(current.pk)
    if again.in_play and user not in again.users:
        raise _still_playing()
    if found := admission.refusal_at(again, user):
        raise found
    return True


def _still_playing() -> ConflictError:
    return ConflictError(gettext_noop("another match of this series is being played"))


def _open(last: Table, host: User, plan: TablePlan) -> Table:
    if guests := _guests(last, host, plan):
        limits.spend("invitation", host)
    opened = tables.open_table(host, plan, last.match.series).match
    seating.refresh_rematch_offer(opened)
    return perform(opened.pk, partial(invitations.invite_again, sender=host, players=guests))


def _close(table: Table, host: User) -> None:
    seating.require_host(table, host)
    table.cancel(Ending.Reason.REPLACED)


def _guests(last: Table, host: User, plan: TablePlan) -> list[User]:
    """Lists those who can come.

    If they are too few, the host is told why one of the rest cannot.
    """
    match, guests, refusals = plan.checked(), [], []
    admission.require_welcome(match, host, [], last.now)
    for other in expected_after(last):
        if other != host:
            try:
                invitations.require_invitable(match, host, other, [host], last.now)
                guests.append(other)
            except ForbiddenError as found:
                refusals.append(found)
    if refusals and (not guests or 1 + len(guests) + len(plan.bots) < match.fewest_seats):
        raise refusals[0]
    return guests
