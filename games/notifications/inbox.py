"""A player's notices as the site keeps them: read or unread, until they are old."""

from collections.abc import Collection
from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.notifications import open_pages, truth
from games.notifications.models import Notice, NoticeQuerySet

KEPT_FOR = timedelta(days=30)
PRUNED_PER_STEP = 500


def items_of(user: User) -> NoticeQuerySet:
    """Gives those that are still true, newest first."""
    items = truth.still_true(user.notices.in_inbox()).select_related(
        "match__result", "sender", "tournament", "club", "announcement"
    )
    return items.prefetch_related("match__seats__user", "match__result__changes").order_by("-pk")


def unread_of(user_ids: Collection[int]) -> NoticeQuerySet:
    return truth.still_true(Notice.objects.filter(user__in=user_ids).unread())


def mark_read(
    user_id: int, *, up_to: int | None = None, only: int | None = None, match_id: str | None = None
) -> None:
    unread = Notice.objects.filter(user=user_id).unread()
    if only is not None:
        unread = unread.filter(pk=only)
    if up_to is not None:
        unread = unread.filter(pk__lte=up_to)
    if match_id is not None:
        unread = unread.filter(match=match_id)
    # Asked first, because on SQLite even a write of nothing makes moves wait.
    if unread.exists() and unread.update(read=True):
        open_pages.players_changed([user_id])


def prune() -> bool:
    """Deletes some old notices. Returns True if there may be more."""
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR, due_at=None)
    ids = list(old.values_list("pk", flat=True)[:PRUNED_PER_STEP])
    if ids:
        Notice.objects.filter(pk__in=ids).delete()
    return len(ids) == PRUNED_PER_STEP
