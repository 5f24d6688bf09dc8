"""When a player is online, and when they are on vacation."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.site.models import LADDERS, Lock

RENEWED_EVERY = timedelta(seconds=40)
ONLINE_FOR = 2 * RENEWED_EVERY

DAY = timedelta(days=1)


class PresenceQuerySet(models.QuerySet["Presence"]):
    def online(self, now: datetime | None = None) -> "PresenceQuerySet":
        return self.filter(seen_at__gt=(now or timezone.now()) - ONLINE_FOR)

    def shown(self, now: datetime | None = None) -> "PresenceQuerySet":
        """Gives of those who are online, the ones who may be named."""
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


class VacationManager(models.Manager["Vacation"]):
    def lock(self) -> None:
        """Makes this transaction the only one that begins or ends vacations.

        The ladders' lock serves, because one commit may end several vacations and rate matches,
        in any order. With a lock for each, two such commits could wait for one another.
        """
        Lock.objects.take(LADDERS)

    def end(self, user: User, now: datetime) -> None:
        """Brings `user` back, if away. The worker then restarts the clocks that were held."""
        if user.is_away(now):
            self.lock()
            user.away_until = None
            user.save(update_fields=["away_until"])
            self.filter(user=user, ends__gt=now).update(ends=now)


class Vacation(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="vacations")
    began = models.DateTimeField()
    ends = models.DateTimeField()

    objects = VacationManager()

    def __str__(self) -> str:
        return f"{self.user} until {self.ends}"

    @property
    def days(self) -> list[datetime]:
        """Gives the start of each day that it costs. A day begun is a day spent."""
        count = max(1, -((self.began - self.ends) // DAY))
        return [self.began + number * DAY for number in range(count)]
