"""What becomes of a guest: their matches go to an account, or they are cleared when idle."""

from datetime import timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.matches import admission
from games.matches.commands import perform
from games.matches.table import Table
from games.membership.deletion import delete_account
from games.models.match import Seat, Status

KEPT_FOR = timedelta(days=60)


def running_seats(guest: User) -> QuerySet[Seat]:
    return guest.seats.filter(left=False, match__status__in=[Status.OPEN, Status.PLAYING])


def hand_over(guest: User, account: User) -> int:
    """Gives `account` the guest's running matches where it can, and says how many it gave."""
    # A tournament's table or a daily board belongs to its entry, which stays with the guest.
    movable = running_seats(guest).filter(
        match__paired=False, match__tournament=None, match__sealed_until=None
    )
    command = partial(_change_hands, guest=guest, account=account)
    before = running_seats(guest).count()
    for match_id in list(movable.values_list("match", flat=True)):
        perform(match_id, command)
    return before - running_seats(guest).count()


def clear_an_idle_one() -> bool:
    """As a deletion, which leaves their matches whole. True if there was one."""
    long_ago = timezone.now() - KEPT_FOR
    idle = User.objects.filter(is_guest=True, date_joined__lt=long_ago)
    guest = idle.exclude(last_login__gt=long_ago).exclude(presence__seen_at__gt=long_ago).first()
    if guest:
        delete_account(guest)
    return guest is not None


def _change_hands(table: Table, guest: User, account: User) -> None:
    number, others = table.seat_of(guest.pk), [each for each in table.users if each != guest]
    if number is None or account in others:
        return
    if account not in admission.unwelcome(table.match, [*others, account], table.now):
        table.seats[number].user = account
        guest.notices.filter(match=table.match).update(user=account)
        account.notes.filter(match=table.match).delete()  # from a seat that it gave up
        guest.notes.filter(match=table.match).update(owner=account)
