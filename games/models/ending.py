from django.db import models

from games.models.match import Match


class Ending(models.Model):
    """That a match has ended, and why. Whatever lies above matches learns of it from this row."""

    class Reason(models.TextChoices):
        PLAYED = "played"  # to a result; every other is a cancellation
        AGREED = "agreed"
        STAFF = "staff"
        ORGANISER = "organiser"
        EXPIRED = "expired"
        DESERTED = "deserted"  # everyone left before the start

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="ending")
    reason = models.CharField(max_length=10, choices=Reason, blank=True)
    pending = models.BooleanField(default=True)  # until the worker has passed the news on
    failures = models.PositiveIntegerField(default=0)  # of the worker's tries at that

    class Meta:
        indexes = [
            models.Index(fields=["match"], condition=models.Q(pending=True), name="ending_pending")
        ]

    def __str__(self) -> str:
        return f"end of {self.match_id}"
