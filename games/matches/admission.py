"""May this person sit here? Every button, invitation and offer asks this first."""

from collections.abc import Sequence
from datetime import datetime

from accounts.models import Block, User
from games.clubs.models import Member
from games.ladders import eligibility
from games.matches.models import Match, Status
from games.matches.table import Table
from games.rules.errors import RefusalError
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError, NoSeatError


def require_free_seat(table: Table, user: User) -> None:
    """Requires room and a welcome for someone who does not sit at this table yet."""
    require_room(table)
    require_welcome(table.match, user, table.users, table.now)


def require_room(table: Table) -> None:
    table.require_status(Status.OPEN)
    if len(table.seats) >= table.match.size:
        raise ConflictError(gettext_noop("every seat at this table is taken"))


def require_welcome(match: Match, user: User, others: Sequence[User], now: datetime) -> None:
    """Refuses someone who may not play this match with `others`. It need not be stored yet."""
    if match.club_id and not Member.objects.includes(match.club_id, user.pk):
        raise NoSeatError(
            gettext_noop("this table is for the members of a club"),
            gettext_noop("%(player)s cannot join this table"),
        )
    if match.rated:
        eligibility.check_player(match, user, others, now)
    blocked = others and Block.objects.kept_apart_from(user) & {other.pk for other in others}
    turned_away = not match._state.adding and match.turned_away.contains(user)
    if blocked or turned_away or not user.is_active:
        # One message for all, so that a block is not announced.
        raise NoSeatError(
            gettext_noop("you cannot join this table"),
            gettext_noop("%(player)s cannot join this table"),
        )


def refusal_at(table: Table, user: User) -> RefusalError | None:
    """Says why `user` would get no seat at this table, if they have none and would get none."""
    try:
        if table.seat_of(user.pk) is None:
            require_free_seat(table, user)
    except RefusalError as refusal:
        return refusal
    return None


def unwelcome(match: Match, users: Sequence[User], now: datetime) -> dict[User, NoSeatError]:
    """Gives those of a company who may not play together after all, and why.

    The earlier ones stay.
    """
    staying: list[User] = []
    refused = {}
    for user in users:
        try:
            require_welcome(match, user, staying, now)
        except NoSeatError as refusal:
            refused[user] = refusal
        else:
            staying.append(user)
    return refused
