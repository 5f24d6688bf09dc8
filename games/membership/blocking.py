"""Keeping two players apart: at tables, in the queue, in chat and in invitations."""

from django.db import transaction
from django.db.models import Q

from accounts.models import Block, User
from games.models.invitation import Invitation
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop


@transaction.atomic
def block(user: User, other: User) -> None:
    """Matches that the two already share go on: a block is no way out of one."""
    if other == user:
        raise MalformedError(gettext_noop("you cannot block yourself"))
    Block.objects.get_or_create(by=user, blocked=other)
    Invitation.objects.filter(Q(sender=user, guest=other) | Q(sender=other, guest=user)).delete()


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()


def blocked_by(user: User) -> list[User]:
    return [each.blocked for each in user.blocks.select_related("blocked").order_by("pk")]
