"""Chat lines, mutes and private notes."""

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.matches.models import Match

LONGEST_LINE = 300

LONGEST_NOTES = 2000


class ChatLine(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="chat_lines")
    author = models.ForeignKey(User, models.CASCADE, related_name="chat_lines")
    text = models.CharField(max_length=LONGEST_LINE)
    at = models.DateTimeField(default=timezone.now)
    # Kept only before the start, when leaving erases a seat: a deletion must still find the table.
    present = models.ManyToManyField(User, blank=True, related_name="chat_lines_heard")

    def __str__(self) -> str:
        return f"{self.author} at {self.match_id}"


class Mute(models.Model):
    """Hides one player's chat from another, at every table. They can still play together."""

    by = models.ForeignKey(User, models.CASCADE, related_name="mutes", db_index=False)
    muted = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "muted"], name="mute_once")]

    def __str__(self) -> str:
        return f"{self.by} mutes {self.muted}"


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
