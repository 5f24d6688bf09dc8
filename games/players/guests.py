"""What becomes of a guest: all that they have goes to an account, or they are cleared when idle."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.belongings import Merge
from accounts.models import User
from games.matches.models import Seat, Status
from games.players.belongings import BELONGINGS
from games.players.deletion import delete_account
from games.tournaments.models import State

KEPT_FOR = timedelta(days=60)


def hand_over(guest: User, account: User) -> bool:
    """Merges a guest into the account that they have signed in to. Call it outside any transaction.

    Only where the two have played in the same match or tournament does anything stay with the
    guest, who is otherwise deleted. False if either can no longer sign in: then nothing changes.
    """
    merge = Merge(guest, account)
    with transaction.atomic():
        for belonging in BELONGINGS:
            belonging.merge(belonging, merge)
        # Asked last, since accounts are locked last.
        both = User.objects.filter(pk__in=[guest.pk, account.pk], is_active=True).order_by("pk")
        is_guest = dict(both.select_for_update(no_key=True).values_list("pk", "is_guest"))
        if not (len(is_guest) == 2 and is_guest[guest.pk]):
            transaction.set_rollback(True)
            return False
        User.objects.filter(pk=guest.pk).update(merged_into=account)
    for work in merge.follow_ups:
        work()
    if not (guest.seats.exists() or guest.entries.exists()):
        delete_account(guest)
    return True


def is_playing(guest: User) -> bool:
    """Says whether a match or a tournament still counts on them."""
    seats = Seat.objects.held_by(guest).filter(left=False, match__status=Status.PLAYING)
    entries = guest.entries.filter(state=State.IN, tournament__status=Status.PLAYING)
    return seats.exists() or entries.exists()


def still_playing_for(account: User) -> list[User]:
    """Finds the guests who signed in to this account, and keep a place that it could not take."""
    merged = account.merged_guests.filter(is_guest=True, is_active=True).order_by("pk")
    return [guest for guest in merged if is_playing(guest)]


def clear_an_idle_one() -> bool:
    """Deletes one idle guest, which leaves their matches whole. Returns True if there was one."""
    long_ago = timezone.now() - KEPT_FOR
    idle = User.objects.filter(is_guest=True, date_joined__lt=long_ago)
    in_use = Seat.objects.filter(named_after__isnull=False, user__is_active=True)
    idle = idle.exclude(pk__in=in_use.values("named_after"))  # someone plays under that name
    guest = idle.exclude(last_login__gt=long_ago).exclude(presence__seen_at__gt=long_ago).first()
    if guest:
        delete_account(guest)
    return guest is not None
