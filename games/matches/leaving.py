"""Commands that take a player out of a match, or call the match off."""

from datetime import datetime

from accounts.models import User
from games.matches import clocks, deadlines, uptime
from games.matches.models import Ending
from games.matches.notices import forfeited
from games.matches.table import Table
from games.notifications import notices
from games.notifications.models import Kind
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError, ForbiddenError


def resign(table: Table, user: User, acting_as: int | None = None) -> None:
    """Resigns one companion's seat, or else the player's own with all their companions'."""
    deadlines.enforce_on_request(table)
    alone = acting_as is not None and acting_as != table.seat_of(user.pk)
    numbers = [table.require_seat(user, acting_as)] if alone else table.require_seats(user)
    table.require_in_play()
    for number in [each for each in numbers if each in table.people] or numbers[:1]:
        if table.in_play:  # the last to leave may be the last one in
            table.append({"type": "leave", "seat": number}, reason="resigned")


def replace_idle(table: Table, user: User, idle: int) -> None:
    """With no clock to do it, the others may hand an idle player's seat to a stand-in."""
    numbers = table.require_seats(user)
    table.require_in_play()
    table.require_unpaused()
    if table.match.turn_seconds is not None:
        raise ConflictError(gettext_noop("this table has a clock, which deals with idle players"))
    if idle in numbers or idle not in table.people:
        raise ForbiddenError(gettext_noop("only another player can be replaced"))
    since = table.seats[idle].waiting_since
    if since is None or not _idle_too_long(since, table.now):
        raise ConflictError(gettext_noop("a player can be replaced only after 10 idle minutes"))
    table.append({"type": "leave", "seat": idle}, reason="idle")
    forfeited(table.match, table.seats[idle], table.now)


def _idle_too_long(since: datetime, now: datetime) -> bool:
    unrecorded = uptime.unrecorded_outages(now) if uptime.is_overdue(now) else []
    outages = [*uptime.outages_since(since), *unrecorded]
    return clocks.Clock(since, since + clocks.IDLE_LIMIT).after_outages(outages).deadline <= now


def may_cancel(table: Table) -> bool:
    """A rated match must not become a way out for whoever is losing it."""
    position = table.position
    if table.match.shared_deal or table.match.tournament_id:
        return False
    return table.in_play and not (table.match.rated and (position.leavers or position.under_way))


def vote_to_cancel(table: Table, user: User, *, agree: bool) -> None:
    deadlines.enforce_on_request(table)
    numbers = table.require_seats(user)
    table.require_in_play()
    if agree and table.match.shared_deal:
        raise ConflictError(gettext_noop("others play the same deal, so it cannot be cancelled"))
    if agree and table.match.tournament_id:
        raise ConflictError(gettext_noop("only the organiser can end a table of a tournament"))
    if agree and not may_cancel(table):
        raise ConflictError(gettext_noop("this rated match has gone too far to be cancelled"))
    already_asked = any(seat.wants_cancel for seat in table.seats)
    for number in numbers:
        table.seats[number].wants_cancel = agree
    if agree and not already_asked:
        notices.tell(table.others_in_play(user), Kind.VOTE, table.match, now=table.now, sender=user)


def cancel_if_agreed(table: Table) -> None:
    """Counts the votes after every command, since the last to object may have left or gone out."""
    if not any(seat.wants_cancel for seat in table.seats):
        return
    votes = [table.seats[number].wants_cancel for number in table.people]
    if not may_cancel(table):
        for seat in table.seats:
            seat.wants_cancel = False
    elif votes and all(votes):
        table.cancel(Ending.Reason.AGREED)
