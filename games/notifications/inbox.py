"""A player's notices as the site keeps them: read or unread, until they are old."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from accounts.prepared import prepared_count
from games.models.notice import Notice, NoticeQuerySet
from games.notifications import open_pages

KEPT_FOR = timedelta(days=30)
PRUNED_PER_STEP = 500


def items_of(user: User) -> NoticeQuerySet:
    """Newest first."""
    items = user.notices.in_inbox().select_related("match__result", "sender")
    return items.prefetch_related("match__seats__user").order_by("-pk")


def mark_read(
    user_id: int, *, up_to: int | None = None, only: int | None = None, match_id: str | None = None
) -> None:
    chosen = (user_id, up_to, only, match_id)
    # Asked first, because on SQLite even a write of nothing makes moves wait.
    if _count_unread(*chosen) and _unread(*chosen).update(read=True):
        open_pages.players_changed([user_id])


def _unread(
    user_id: int, up_to: int | None, only: int | None, match_id: str | None
) -> NoticeQuerySet:
    unread = Notice.objects.filter(user=user_id).unread()
    if only is not None:
        unread = unread.filter(pk=only)
    if up_to is not None:
        unread = unread.filter(pk__lte=up_to)
    if match_id is not None:
        unread = unread.filter(match=match_id)
    return unread


_count_unread = prepared_count(_unread)


def remove(notices: NoticeQuerySet) -> None:
    if readers := set(notices.values_list("user", flat=True)):
        notices.delete()
        open_pages.players_changed(readers)


def prune() -> bool:
    """True if there may be more to do."""
    old = Notice.objects.filter(created_at__lt=timezone.now() - KEPT_FOR, due_at=None)
    ids = list(old.values_list("pk", flat=True)[:PRUNED_PER_STEP])
    remove(Notice.objects.filter(pk__in=ids))
    return len(ids) == PRUNED_PER_STEP
