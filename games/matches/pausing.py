"""Pausing a match, which all its players must agree to and any one of them can end."""

from datetime import timedelta

from accounts.models import User
from games.matches import deadlines
from games.matches.table import Table
from games.notifications import notices
from games.notifications.models import Kind
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError

LONGEST_PAUSE = timedelta(days=30)


def may_pause(table: Table) -> bool:
    return table.in_play and table.match.is_casual


def vote_to_pause(table: Table, user: User, *, agree: bool) -> None:
    deadlines.enforce_on_request(table)
    numbers = table.require_seats(user)
    table.require_in_play()
    if not may_pause(table):
        raise ConflictError(
            gettext_noop("a rated match, a tournament's or a daily deal cannot be paused")
        )
    others = table.others_in_play(user)
    if table.match.paused_until and not agree:
        notices.tell(others, Kind.RESUMED, table.match, now=table.now, sender=user)
    elif agree and not any(seat.wants_pause for seat in table.seats):
        notices.tell(others, Kind.PAUSE, table.match, now=table.now, sender=user)
    for seat in table.seats:
        if seat.number in numbers or (table.match.paused_until and not agree):
            seat.wants_pause = agree


def settle(table: Table) -> None:
    """Counts the votes after every command, since the last to object may have left or gone out."""
    match = table.match
    if not (match.paused_until or any(seat.wants_pause for seat in table.seats)):
        return
    votes = [table.seats[number].wants_pause for number in table.people]
    goes_on = table.in_play and table.now < (match.paused_until or table.now + LONGEST_PAUSE)
    agreed = goes_on and bool(votes) and all(votes)
    if agreed == bool(match.paused_until):
        return
    match.paused_until = table.now + LONGEST_PAUSE if agreed else None
    deadlines.adjust_clocks(table)
    for seat in table.seats:
        seat.wants_pause &= agreed
        seat.waiting_since = seat.waiting_since and table.now  # nobody was idle meanwhile
        if seat.holder_id:
            table.note_turn_news(seat.holder_id)
