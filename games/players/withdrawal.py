"""Taking an account that can no longer play out of everything that would wait for it."""

from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Q

from accounts import sessions
from accounts.models import User
from games.clubs import members
from games.lobby import queue, seating
from games.lobby.models import Invitation
from games.matches.commands import perform
from games.matches.models import Seat, Status
from games.rules.errors import RefusalError
from games.rules.phrase import gettext_noop
from games.series.models import Hook
from games.site.refusals import ConflictError
from games.tournaments import entering, organising
from games.tournaments.models import Tournament


def withdraw(user: User) -> None:
    """Takes an account out of everything. Calling it again finishes an interrupted run.

    Call it outside any transaction: one that held the account's row, or the ladders, while it
    waited for the next match could deadlock with that match's ending.
    """
    queue.leave_all(user)
    members.step_down(user)
    for tournament in Tournament.objects.unfinished().filter(entrants__user=user):
        entering.stand_down(tournament, user)
    organising.step_down(user)
    seats = Seat.objects.held_by(user).filter(match__status__in=[Status.OPEN, Status.PLAYING])
    for match_id in set(seats.filter(left=False).values_list("match", flat=True)):
        with suppress(RefusalError):  # the match has just ended, or the player is already out
            perform(match_id, partial(seating.leave, user=user))
    Invitation.objects.filter(Q(sender=user) | Q(guest=user)).delete()
    Hook.objects.filter(connected_by=user).delete()
    user.notices.all().delete()
    user.devices.all().delete()
    sessions.end_all(user)  # they are refused anyway, but would revive with the account


def require_another_administrator(user: User) -> None:
    """Refuses to let the last administrator go. In a transaction, two cannot both step down."""
    administrators = User.objects.filter(is_superuser=True, is_staff=True, is_active=True)
    with transaction.atomic():
        if list(administrators.select_for_update(no_key=True).order_by("pk")) == [user]:
            raise ConflictError(
                gettext_noop("this is the only administrator: appoint another first")
            )
