from datetime import timedelta

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.match import Match

KEY_LIFE = timedelta(days=1)
LONGEST_KEY = 255


class RequestKey(models.Model):
    """The `Idempotency-Key` with which a table was opened, so that a retry finds that table."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=LONGEST_KEY)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="key_once")]

    def __str__(self) -> str:
        return self.key
