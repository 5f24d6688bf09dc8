from django.db import models
from django.utils import timezone

from games.matches.models import Seat


class Review(models.Model):
    """One seat's review of a finished match. It grows a few findings at a time, and then stays."""

    class Status(models.TextChoices):
        WORKING = "working"
        DONE = "done"
        FAILED = "failed"

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="review")
    status = models.CharField(max_length=10, choices=Status, default=Status.WORKING)
    # False while only the staff have asked, which its player must not be able to tell.
    asked_by_player = models.BooleanField(default=True)
    automatic = models.BooleanField(db_default=False)  # nobody has asked for it, so it goes last
    made_by = models.PositiveSmallIntegerField(db_default=1)  # a `bots.VERSION`
    # For `progress`, once it is done. The first coach judged otherwise, and its reviews have none.
    summary = models.JSONField(null=True, blank=True)
    findings = models.JSONField(default=list, blank=True)
    done = models.PositiveIntegerField(default=0)  # how many findings there are so far
    total = models.PositiveIntegerField(null=True, blank=True)  # unknown until the work starts
    failures = models.PositiveSmallIntegerField(default=0)  # in a row
    worked_at = models.DateTimeField(default=timezone.now)  # reviews take turns by this

    class Meta:
        indexes = [
            models.Index(
                fields=["worked_at"], condition=models.Q(status="working"), name="review_working"
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.seat} in {self.seat.match_id}"
