"""Taking an account that can no longer play out of everything that would wait for it."""

from contextlib import suppress
from functools import partial

from django.db.models import Q

from accounts import sessions
from accounts.models import User
from games.clubs import members
from games.lobby import queue, seating
from games.matches.commands import perform
from games.models.invitation import Invitation
from games.models.match import Status
from games.models.tournament import Tournament
from games.rules.errors import RefusalError
from games.tournaments import entering, organising


def withdraw(user: User) -> None:
    """Calling it again finishes an interrupted run.

    Call it outside any transaction: one that held the account's row, or the ladders, while it
    waited for the next match could deadlock with that match's ending.
    """
    queue.leave_all(user)
    members.step_down(user)
    for tournament in Tournament.objects.unfinished().filter(entrants__user=user):
        entering.stand_down(tournament, user)
    organising.step_down(user)
    seats = user.seats.filter(left=False, match__status__in=[Status.OPEN, Status.PLAYING])
    for match_id in list(seats.values_list("match", flat=True)):
        with suppress(RefusalError):  # the match has just ended, or the player is already out
            perform(match_id, partial(seating.leave, user=user))
    Invitation.objects.filter(Q(sender=user) | Q(guest=user)).delete()
    user.notices.all().delete()
    user.devices.all().delete()
    sessions.end_all(user)  # they are refused anyway, but would revive with the account
