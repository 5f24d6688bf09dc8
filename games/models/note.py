from django.db import models

from accounts.models import User
from games.models.match import Match

LONGEST_NOTES = 2000


class Notes(models.Model):
    """What a player has jotted down about a match. Nobody else is shown it, not even the staff."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="notes", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    text = models.TextField(max_length=LONGEST_NOTES)

    class Meta:
        verbose_name_plural = "notes"
        constraints = [models.UniqueConstraint(fields=["owner", "match"], name="notes_once")]

    def __str__(self) -> str:
        return f"{self.owner} on {self.match_id}"
