from django.db import models

from accounts.models import User
from games.models.match import Match


class Kind(models.TextChoices):
    """In the order in which a letter tells them. The last that it holds gives its subject."""

    INVITED = "invited"
    STARTED = "started"
    MISSED = "missed"
    TURN = "turn"
    REMINDER = "reminder"
    ENDED = "ended"
    FORFEITED = "forfeited"


class Notice(models.Model):
    """Something to tell a player by mail. The row goes once it is told, or no longer true."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    seq = models.PositiveIntegerField()  # at which the turn opened, or the last before the news
    ripe_at = models.DateTimeField()  # it is not worth telling before this
    due_at = models.DateTimeField(db_index=True)  # when a worker next looks at it
    claimed = models.BooleanField(default=False)  # by a worker, until `due_at`
    attempts = models.PositiveIntegerField(default=0)  # that failed

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "match", "kind", "seq"], name="notice_once")
        ]

    def __str__(self) -> str:
        return f"{self.kind} at {self.match_id}"

    @property
    def is_about_a_turn(self) -> bool:
        return self.kind in (Kind.TURN, Kind.REMINDER)
