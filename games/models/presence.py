from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from accounts.models import User

RENEWED_EVERY = timedelta(seconds=40)
ONLINE_FOR = 2 * RENEWED_EVERY


class PresenceQuerySet(models.QuerySet["Presence"]):
    def online(self, now: datetime | None = None) -> "PresenceQuerySet":
        return self.filter(seen_at__gt=(now or timezone.now()) - ONLINE_FOR)

    def shown(self, now: datetime | None = None) -> "PresenceQuerySet":
        """Of those who are online, the ones who may be named."""
        return self.online(now).filter(user__hide_presence=False)

    def renew(self, user_ids: Iterable[int]) -> bool:
        """Writes only for those who need it. True if any of them had been offline."""
        now, ids = timezone.now(), set(user_ids)
        seen = dict(self.online().filter(user__in=ids).values_list("user", "seen_at"))
        stale = [each for each in ids if each not in seen or seen[each] < now - RENEWED_EVERY]
        self.bulk_create(
            [Presence(user_id=each, seen_at=now) for each in sorted(stale)],
            update_conflicts=True,
            unique_fields=["user"],
            update_fields=["seen_at"],
        )
        return len(seen) < len(ids)


class Presence(models.Model):
    """When a player last had any page open. It has its own row, since it is written so often."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="presence")
    seen_at = models.DateTimeField(db_index=True)

    objects = PresenceQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.user_id} at {self.seen_at}"

    def is_online(self, now: datetime) -> bool:
        return self.seen_at > now - ONLINE_FOR
