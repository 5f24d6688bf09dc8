"""Who does not hear whom. Neither a mute nor a block is shown to the other player."""

from django.db.models import QuerySet

from accounts.models import Block, User
from games.chat.models import Mute
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop


def mute(user: User, other: User) -> None:
    if other == user:
        raise MalformedError(gettext_noop("you cannot mute yourself"))
    Mute.objects.get_or_create(by=user, muted=other)


def unmute(user: User, other: User) -> None:
    user.mutes.filter(muted=other).delete()


def muted_by(user: User) -> list[User]:
    return [each.muted for each in user.mutes.select_related("muted").order_by("pk")]


def unheard_by(reader: User) -> QuerySet[Mute, int]:
    muted = Mute.objects.filter(by=reader).values_list("muted", flat=True)
    return muted.union(Block.objects.filter(by=reader).values_list("blocked", flat=True))


def deaf_to(author: User) -> set[int]:
    muting = Mute.objects.filter(muted=author).values_list("by", flat=True)
    return {*muting, *Block.objects.filter(blocked=author).values_list("by", flat=True)}
