"""What an account has of its own: ways to sign in, rights, friends, blocks and vacations."""

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts.belongings import (
    NOT_EXPORTED,
    Belonging,
    Merge,
    erase,
    keep,
    move,
    not_for_guests,
    stay,
)
from accounts.models import ApiToken, Block, Follow, User
from games.players import blocking
from games.players.models import Presence, Vacation


def _merge_blocks(belonging: Belonging, merge: Merge) -> None:
    """Each block is made again for the account, with all that follows from one."""
    for block in belonging.of(merge.guest):
        pair = [
            merge.account if each == merge.guest else each for each in (block.by, block.blocked)
        ]
        if pair[0] != pair[1]:
            Block.objects.get_or_create(by=pair[0], blocked=pair[1])
            merge.afterwards(blocking.block, *pair)


def _merge_followers(belonging: Belonging, merge: Merge) -> None:
    belonging.of(merge.guest).filter(by__in=Block.objects.kept_apart_from(merge.account)).delete()
    move(one_per=("by",), other="by")(belonging, merge)


def _end_vacation(belonging: Belonging, merge: Merge) -> None:
    """Whoever signs in is back. The account's own days are not charged."""
    Vacation.objects.end(merge.guest, timezone.now())


def _pass_on_guests(belonging: Belonging, merge: Merge) -> None:
    belonging.of(merge.guest).exclude(pk=merge.account.pk).update(merged_into=merge.account)


BELONGINGS = [
    Belonging(
        Vacation,
        "user",
        merge=_end_vacation,
        export={"vacations": lambda rows: rows.values("began", "ends")},
        deletion=erase,
    ),
    Belonging(
        Presence,
        "user",
        merge=stay,
        export={"last_seen": lambda rows: rows.values_list("seen_at", flat=True)},
        deletion=erase,
    ),
    Belonging(
        Block,
        "by",
        merge=_merge_blocks,
        export={"blocked": lambda rows: rows.values_list("blocked__username", flat=True)},
        deletion=erase,
    ),
    Belonging(
        Follow,
        "by",
        merge=not_for_guests,
        export={"following": lambda rows: rows.values_list("followed__username", flat=True)},
        deletion=erase,
    ),
    # Nobody is told who has blocked them, or who follows them.
    Belonging(Block, "blocked", merge=_merge_blocks, export=NOT_EXPORTED, deletion=erase),
    Belonging(Follow, "followed", merge=_merge_followers, export=NOT_EXPORTED, deletion=erase),
    # All that it gives is a guest's private link, which is as secret as a password.
    Belonging(
        User,
        "merged_into",
        merge=_pass_on_guests,
        export=NOT_EXPORTED,
        deletion=lambda rows: rows.update(merged_into=None),
    ),
    # A guest has these only from a sign-up that they did not finish.
    Belonging(
        EmailAddress,
        "user",
        merge=stay,
        export={"email_addresses": lambda rows: rows.values("email", "verified", "primary")},
        deletion=erase,
    ),
    Belonging(
        SocialAccount,
        "user",
        merge=stay,
        export={"connected_sign_ins": lambda rows: rows.values("uid", "date_joined", "last_login")},
        deletion=erase,
    ),
    Belonging(
        Authenticator,
        "user",
        merge=not_for_guests,
        export={"second_factors": lambda rows: rows.values("type", "created_at", "last_used_at")},
        deletion=erase,
    ),
    Belonging(
        ApiToken,
        "user",
        merge=not_for_guests,
        export={"api_tokens": lambda rows: rows.values("label", "created_at")},
        deletion=erase,
    ),
    Belonging(
        User.groups.through,
        "user",
        merge=not_for_guests,
        export={"groups": lambda rows: rows.values_list("group__name", flat=True)},
        deletion=erase,
    ),
    Belonging(
        User.user_permissions.through,
        "user",
        merge=not_for_guests,
        export={"permissions": lambda rows: rows.values_list("permission__codename", flat=True)},
        deletion=erase,
    ),
    # The staff's own record, which is about other people.
    Belonging(LogEntry, "user", merge=not_for_guests, export=NOT_EXPORTED, deletion=keep),
]
