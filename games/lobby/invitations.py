"""Asking a player to a table by name."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.lobby import seating
from games.lobby.models import Invitation
from games.matches import admission, store
from games.matches.commands import perform
from games.matches.models import Match, Status
from games.matches.table import Table
from games.notifications import notices
from games.notifications.models import Kind
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError, ForbiddenError, NoSeatError, NotFoundError

MOST_PER_TABLE = 20
MOST_REFUSALS = 3  # of one sender, by one guest
REFUSALS_COUNT_FOR = timedelta(days=1)
EXPIRED_PER_STEP = 500


def invite_by_name(table: Table, sender: User, guest: User) -> None:
    """Invites by name.

    Unlike a rematch it may come from a stranger, so it heeds `guest`'s choice.
    """
    table.require_seat(sender)
    if not table.match.turned_away.contains(guest):  # or else it only undoes a removal
        if sender.is_guest:
            raise ForbiddenError(
                gettext_noop("sign up to invite by name, or send the table's link")
            )
        if guest != sender and not _allows(guest, sender):
            raise ForbiddenError(
                gettext_noop("%(name)s does not take invitations from you"), name=guest.username
            )
    invite(table, sender, guest)


def _allows(guest: User, sender: User) -> bool:
    if guest.invitable_by == User.Invitable.FOLLOWED:
        return guest.follows.filter(followed=sender).exists()
    return guest.invitable_by != User.Invitable.NOBODY


def invite(table: Table, sender: User, guest: User) -> None:
    """Invites a player. Anyone at the table may, as they could pass on its address.

    The host's invitation also takes back a removal.
    """
    match = table.match
    table.require_seat(sender)
    table.require_status(Status.OPEN)
    if table.seat_of(guest.pk) is not None:
        raise ConflictError(gettext_noop("%(name)s already sits here"), name=guest.username)
    admission.require_room(table)
    with transaction.atomic():
        if sender == table.users[0] and match.turned_away.contains(guest):
            match.turned_away.remove(guest)
            match.invitations.filter(guest=guest).delete()
        require_invitable(match, sender, guest, table.users, table.now)
        if earlier := match.invitations.filter(guest=guest).first():
            if earlier.declined:
                raise ConflictError(gettext_noop("%(name)s has declined"), name=guest.username)
            return
        if match.invitations.count() >= MOST_PER_TABLE:
            raise ConflictError(gettext_noop("this table has too many invitations out already"))
        Invitation.objects.create(match=match, sender=sender, guest=guest, created_at=table.now)
        notices.tell([guest], Kind.INVITED, match, now=table.now, sender=sender)


def require_invitable(
    match: Match, sender: User, guest: User, company: Sequence[User], now: datetime
) -> None:
    """Refuses the sender, with the reason, if `guest` could not accept or has had enough."""
    try:
        admission.require_welcome(match, guest, company, now)
    except NoSeatError as refusal:
        raise refusal.about(guest.local_name) from None
    refused = guest.invitations.filter(sender=sender, declined_at__gt=now - REFUSALS_COUNT_FOR)
    if refused.count() >= MOST_REFUSALS:
        raise ForbiddenError(
            gettext_noop("%(name)s has declined %(times)s of your invitations: ask again tomorrow"),
            name=guest.username,
            times=MOST_REFUSALS,
        )


def awaiting(guest: User) -> list[Invitation]:
    """Gives the invitations that wait for an answer from `guest`, and could be accepted."""
    asked = {each.match: each for each in Invitation.objects.awaiting(guest, timezone.now())}
    tables = store.tables_of(asked) if asked else []
    return [asked[table.match] for table in tables if not admission.refusal_at(table, guest)]


def invite_again(table: Table, sender: User, players: Iterable[User]) -> None:
    """Invites to a rematch those of the earlier players who can come."""
    for guest in players:
        if guest.is_active:
            with suppress(ConflictError, ForbiddenError):
                invite(table, sender, guest)


def accept(guest: User, match_id: str, seed: str | None = None) -> Table:
    table = perform(match_id, partial(seating.join, user=guest, seed=seed))
    guest.invitations.filter(match=match_id).delete()
    return table


@transaction.atomic
def decline(guest: User, match_id: str) -> None:
    now = timezone.now()
    current = guest.invitations.current(now).filter(match__in=store.well_formed([match_id]))
    invitation = current.select_related("match", "sender").first()
    if invitation is None:
        raise NotFoundError(gettext_noop("that invitation no longer stands"))
    if current.filter(declined=False).update(declined=True, declined_at=now):
        match = invitation.match
        notices.tell([invitation.sender], Kind.DECLINED, match, sender=guest, by_mail=False)
        seating.refresh_rematch_offer(match)


def withdraw(table: Table, user: User, guest: User) -> None:
    table.require_seat(user)
    table.match.invitations.filter(guest=guest, declined=False).delete()


def to_table(table: Table, user: User) -> list[Invitation]:
    """Says who has been asked and has not come. Only those who sit there may know."""
    table.require_seat(user)
    asked = table.match.invitations.current(table.now)
    return list(asked.select_related("match", "sender", "guest").order_by("pk"))


def clear_expired() -> bool:
    now = timezone.now()
    over = Invitation.objects.exclude(pk__in=Invitation.objects.current(now))
    over = over.exclude(declined_at__gt=now - REFUSALS_COUNT_FOR)
    expired = list(over.values_list("pk", flat=True)[:EXPIRED_PER_STEP])
    if expired:
        Invitation.objects.filter(pk__in=expired).delete()
    return len(expired) == EXPIRED_PER_STEP
