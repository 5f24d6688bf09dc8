"""A player's notices as the site keeps them: read or unread, until they are old."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import broadcast
from games.models.notice import Notice, NoticeQuerySet

KEPT_FOR = timedelta(days=30)
PRUNED_PER_STEP = 500


def topic_of(user_id: object) -> str:
    return f"inbox:{user_id}"


def changed(user_ids: Iterable[int | None]) -> None:
    """Has these players' open pages look again, once the transaction is committed."""
    if messages := [(topic_of(user_id), dict[str, object]()) for user_id in user_ids if user_id]:
        transaction.on_commit(lambda: broadcast.publish(messages), robust=True)


def items_of(user: User) -> NoticeQuerySet:
    """Newest first."""
    return user.notices.in_inbox().select_related("match__result", "sender").order_by("-pk")


def mark_read(user: User, *, up_to: int | None = None, match_id: str | None = None) -> None:
    unread = user.notices.unread()
    if up_to is not None:
        unread = unread.filter(pk__lte=up_to)
    if match_id is not None:
        unread = unread.filter(match=match_id)
    # Asked first, because on SQLite even a write of nothing makes moves wait.
    if unread.exists() and unread.update(read=True):
        changed([user.pk])


def remove(notices: NoticeQuerySet) -> None:
    if readers := set(notices.values_list("user", flat=True)):
        notices.delete()
        changed(readers)


def prune() -> bool:
    """True if there may be more to do."""
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR, due_at=None)
    ids = list(old.values_list("pk", flat=True)[:PRUNED_PER_STEP])
    remove(Notice.objects.filter(pk__in=ids))
    return len(ids) == PRUNED_PER_STEP
