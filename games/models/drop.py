from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.models import User

KEPT_FOR = timedelta(days=7)
LONGEST_REASON = 200


class DropManager(models.Manager["Drop"]):
    def record(self, channel: str, user_id: int | None, reason: str) -> None:
        self.filter(at__lte=timezone.now() - KEPT_FOR).delete()
        self.create(channel=channel, user_id=user_id, reason=reason[:LONGEST_REASON])

    def lately(self, within: timedelta = KEPT_FOR) -> models.QuerySet["Drop"]:
        return self.filter(at__gt=timezone.now() - within)


class Drop(models.Model):
    """A letter or a push that the site gave up on, kept so that its reader and the staff know."""

    class Channel(models.TextChoices):
        MAIL = "mail"
        PUSH = "push"

    channel = models.CharField(max_length=4, choices=Channel)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="drops")
    reason = models.CharField(max_length=LONGEST_REASON)  # it names no address and no endpoint
    at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = DropManager()

    def __str__(self) -> str:
        return self.reason
