from datetime import date

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models.announcement import Announcement
from games.models.club import Club
from games.models.match import Match
from games.models.tournament import Tournament


class Kind(models.TextChoices):
    """In the order in which a letter tells them. The last that it holds gives its subject."""

    INVITED = "invitation"
    DECLINED = "declined"
    REMOVED = "removed"
    AWAITED = "awaited"  # a live table is full, and waits for the reader to come back
    STARTED = "started"
    VOTE = "vote"
    MISSED = "missed"
    TURN = "turn"
    REMINDER = "reminder"
    ENDED = "ended"
    FORFEITED = "forfeited"
    VOIDED = "voided"
    STAFF = "staff"
    CHECK_IN = "check_in"
    TOURNAMENT = "tournament"
    CLUB = "club"
    DAILY = "daily"


class News(models.TextChoices):
    """What a notice says of a tournament or a club, where that is not one of its `Act`s."""

    NEW_TOURNAMENT = "new_tournament"
    SOON = "soon"
    CHECK_IN = "check_in"
    ABSENT = "absent"
    LEFT = "left"
    BYE = "bye"
    FINISHED = "finished"
    ASKING = "asking"
    LET_IN = "let_in"
    REFUSED = "refused"
    PUT_OUT = "put_out"
    OWNER = "owner"
    ADMIN = "admin"
    MEMBER = "member"
    CLOSED = "closed"


# These reach someone who is no longer in the club, or never was.
TO_OUTSIDERS = (News.REFUSED, News.PUT_OUT, News.CLOSED)


# Others wait for the reader, so these appear over whatever page is open.
CALLS = (Kind.INVITED, Kind.AWAITED, Kind.STARTED, Kind.VOTE, Kind.CHECK_IN)


class NoticeQuerySet(models.QuerySet["Notice"]):
    def in_inbox(self) -> "NoticeQuerySet":
        """A reminder is stored long before it is true, and its turn is in the inbox already."""
        return self.exclude(kind=Kind.REMINDER)

    def unread(self) -> "NoticeQuerySet":
        return self.in_inbox().filter(read=False)

    def to_mail(self) -> "NoticeQuerySet":
        return self.filter(due_at__isnull=False)


class Notice(models.Model):
    """Something to tell a player. Every way of delivering it takes its words from this row.

    The row may outlive its truth, so ask `notifications.truth` before showing or counting it.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=20, choices=Kind)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="+")
    announcement = models.ForeignKey(
        Announcement, models.CASCADE, null=True, blank=True, related_name="+"
    )
    news = models.CharField(max_length=20, blank=True)  # of those two places: a `News` or an `Act`
    seq = models.PositiveIntegerField(default=0)  # where the turn opened, or before the news
    sender = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    details = models.JSONField(default=dict, blank=True)  # for the wording; never a player's name
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)

    # Its letter.
    ripe_at = models.DateTimeField()  # it is not worth sending before this
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)  # None: nothing to send
    claimed = models.BooleanField(default=False)  # by a worker, until `due_at`
    attempts = models.PositiveIntegerField(default=0)  # that failed

    objects = NoticeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "match", "kind", "seq"], name="notice_once")
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.user_id}"

    def get_absolute_url(self) -> str:
        if self.match_id:
            return reverse("match", args=[self.match_id])
        asking = self.news == News.ASKING
        if self.tournament_id:
            return reverse(
                "manage_tournament" if asking else "tournament", args=[self.tournament_id]
            )
        if self.club_id and self.news not in TO_OUTSIDERS:
            return reverse("club_members" if asking else "club", args=[self.club_id])
        if "day" in self.details:
            return reverse("daily_day", args=[date.fromisoformat(self.details["day"])])
        return reverse("home")

    @property
    def is_about_a_turn(self) -> bool:
        return self.kind in (Kind.TURN, Kind.REMINDER)
