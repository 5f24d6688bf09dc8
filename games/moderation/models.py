from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.chat.models import ChatLine
from games.matches.models import Match

LONGEST_REASON = 500
LONGEST_QUOTE = 600  # a club's name and description


class Report(models.Model):
    """A complaint to the staff about a player, or about one text that they answer for."""

    class Outcome(models.TextChoices):
        OPEN = "open", _("Not handled yet")
        DISMISSED = "dismissed", _("Dismissed")
        REMOVED = "removed", _("Chat line removed")
        CLEARED = "cleared", _("Text removed")
        SUSPENDED = "suspended", _("Account suspended")

    class Subject(models.TextChoices):
        PLAYER = "player", _("A player")
        LINE = "line", _("A chat line")
        CLUB = "club", _("A club's name or description")
        TOURNAMENT = "tournament", _("A tournament's name")
        ANNOUNCEMENT = "announcement", _("An announcement")
        SERIES = "series", _("The name of a series")
        POSITION = "position", _("The caption of a position")

    subject = models.CharField(max_length=12, choices=Subject, default=Subject.PLAYER)
    reporter = models.ForeignKey(User, models.CASCADE, related_name="reports_made")
    reported = models.ForeignKey(User, models.CASCADE, related_name="reports_received")
    match = models.ForeignKey(Match, models.SET_NULL, null=True, blank=True, related_name="+")
    line = models.ForeignKey(ChatLine, models.SET_NULL, null=True, blank=True, related_name="+")
    club = models.ForeignKey("Club", models.SET_NULL, null=True, blank=True, related_name="+")
    tournament = models.ForeignKey(
        "Tournament", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    announcement = models.ForeignKey(
        "Announcement", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    series = models.ForeignKey("Series", models.SET_NULL, null=True, blank=True, related_name="+")
    position = models.ForeignKey(
        "SharedPosition", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    quote = models.CharField(max_length=LONGEST_QUOTE, blank=True)  # outlives a removed line
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.OPEN)
    handled_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    handled_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return f"{self.reporter} reports {self.reported}"


class Refund(models.Model):
    """A player who is to be told what the voiding of an opponent's matches did to their rating."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    game = models.CharField(max_length=20)
    matches = models.PositiveIntegerField(default=0)  # of theirs that were voided
    # Their rating just before, and the last result then. Later matches are no part of the refund.
    rating = models.IntegerField()
    number = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"refund for {self.user} in {self.game}"
