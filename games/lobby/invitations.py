"""Asking a player to a table by name."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from django.utils import timezone

from accounts.models import Block, User
from games.lobby import seating
from games.matches import store
from games.matches.commands import perform
from games.matches.table import Table
from games.models.invitation import Invitation
from games.models.match import Status
from games.notifications import outbox
from games.refusals import ConflictError, ForbiddenError, NotFoundError
from games.rules.phrase import gettext_noop

MOST_PER_TABLE = 20
EXPIRED_PER_STEP = 500


def invite(table: Table, sender: User, guest: User) -> None:
    """A command. Anyone who sits at the table may invite, as they could pass on its address."""
    match = table.match
    table.require_seat(sender)
    table.require_status(Status.OPEN)
    if table.seat_of(guest.pk) is not None:
        raise ConflictError(gettext_noop("%(name)s already sits here"), name=guest.username)
    blocked = Block.objects.kept_apart_from(guest) & {user.pk for user in table.users}
    if blocked or match.turned_away.contains(guest):
        # One message for both, so that a block is not announced.
        raise ForbiddenError(gettext_noop("%(name)s cannot join this table"), name=guest.username)
    if earlier := match.invitations.filter(guest=guest).first():
        if earlier.declined:
            raise ConflictError(gettext_noop("%(name)s has declined"), name=guest.username)
        return
    if match.invitations.count() >= MOST_PER_TABLE:
        raise ConflictError(gettext_noop("this table has too many invitations out already"))
    Invitation.objects.create(match=match, sender=sender, guest=guest, created_at=table.now)
    outbox.invited(match, guest, table.now)


def invite_again(table: Table, sender: User, players: Iterable[User]) -> None:
    """A command, for a rematch: invites those of the earlier players who can come."""
    for guest in players:
        if guest.is_active:
            with suppress(ConflictError, ForbiddenError):
                invite(table, sender, guest)


def accept(guest: User, match_id: str, seed: str | None = None) -> Table:
    table = perform(match_id, partial(seating.join, user=guest, seed=seed))
    guest.invitations.filter(match=match_id).delete()
    return table


def decline(guest: User, match_id: str) -> None:
    current = guest.invitations.current(timezone.now())
    if not current.filter(match__in=store.well_formed([match_id])).update(declined=True):
        raise NotFoundError(gettext_noop("that invitation no longer stands"))


def withdraw(table: Table, user: User, guest: User) -> None:
    table.require_seat(user)
    table.match.invitations.filter(guest=guest, declined=False).delete()


def to_table(table: Table, user: User) -> list[Invitation]:
    """Who has been asked and has not come. Only those who sit there may know."""
    table.require_seat(user)
    asked = table.match.invitations.current(table.now)
    return list(asked.select_related("match", "sender", "guest").order_by("pk"))


def clear_expired() -> bool:
    current = Invitation.objects.current(timezone.now())
    expired = list(
        Invitation.objects.exclude(pk__in=current).values_list("pk", flat=True)[:EXPIRED_PER_STEP]
    )
    if expired:
        Invitation.objects.filter(pk__in=expired).delete()
    return len(expired) == EXPIRED_PER_STEP
