from django.db import models
from django.utils import timezone

from accounts.models import Block, User
from games.models.club import LONGEST_TEXT, Club
from games.models.tournament import Tournament


class Act(models.TextChoices):
    SAID = "said"
    EDITED = "edited"
    CALLED = "called"
    STARTED = "started"
    ADMITTED = "admitted"
    READMITTED = "readmitted"
    REMOVED = "removed"
    ENDED_TABLE = "ended_table"
    CANCELLED = "cancelled"
    CALLED_OFF = "called_off"  # by the site or its staff
    TOO_FEW = "too_few"
    REPEATED = "repeated"
    HANDED_OVER = "handed_over"


class AnnouncementQuerySet(models.QuerySet["Announcement"]):
    def for_reader(self, reader_id: int | None) -> "AnnouncementQuerySet":
        """Newest first, without the texts of those whom the reader has blocked."""
        blocked = Block.objects.filter(by__in=[reader_id]).values("blocked")
        return self.exclude(author__in=blocked).select_related("author", "about")


class Announcement(models.Model):
    """What an organiser or a club's admin said, or what an organiser did."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="announcements"
    )
    club = models.ForeignKey(
        Club, models.CASCADE, null=True, blank=True, related_name="announcements"
    )
    act = models.CharField(max_length=12, choices=Act, default=Act.SAID)
    # Only of a text, which goes with its author's account. An act stays.
    author = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="announcements"
    )
    text = models.CharField(max_length=LONGEST_TEXT, blank=True)
    about = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    details = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = AnnouncementQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(tournament=None) ^ models.Q(club=None),
                name="announced_in_one_place",
            )
        ]

    def __str__(self) -> str:
        return self.text or self.act

    @property
    def place(self) -> Tournament | Club:
        place = self.tournament or self.club
        assert place
        return place
