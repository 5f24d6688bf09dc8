"""Keeping two players apart: at tables, in the queue, in chat and in invitations."""

from django.db.models import Q

from accounts.models import Block, User
from games.lobby import seating
from games.matches.commands import perform
from games.matches.models import Match, Status
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop


def block(user: User, other: User) -> None:
    """Matches that the two already share go on: a block is no way out of one.

    At a table that has not started, whichever of them sat down later gives up the seat.
    """
    if other == user:
        raise MalformedError(gettext_noop("you cannot block yourself"))
    Block.objects.get_or_create(by=user, blocked=other)
    for one, another in ((user, other), (other, user)):
        one.follows.filter(followed=another).delete()
        asked = one.invitations.filter(Q(sender=another) | Q(match__seats__user=another))
        asked.filter(declined=False).delete()
    shared = Match.objects.filter(seats__user=user).filter(seats__user=other)
    for match_id in shared.filter(status=Status.OPEN).values_list("pk", flat=True):
        perform(match_id, seating.unseat_unwelcome)
    for again in Match.objects.filter(status=Status.OPEN, series__in=shared.values("series")):
        seating.refresh_rematch_offer(again)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()


def blocked_by(user: User) -> list[User]:
    return [each.blocked for each in user.blocks.select_related("blocked").order_by("pk")]
