"""The daily deals. Places, tallies, percentages and points are copies of what the matches say."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.bots import LEVELS
from games.matches.models import Match, new_secret
from games.rules import RULES_VERSION, shuffle

GAME, SEATS, HOUSE_RULES = "president", 4, {"hands": 1}
OPPONENTS = "hard"
HOUSE_LEVELS = ("easy", "plain", "hard")
BOARDS = range(1, 7)


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def empty_tally() -> list[int]:
    return [0] * SEATS


class Day(models.Model):
    date = models.DateField(primary_key=True)
    opened_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)  # when every try had its place
    house_due = models.BooleanField(default=False)  # the house has boards left to play

    # Percentages are worked out in passes over the entrants, a batch at a time.
    stale = models.BooleanField(default=False)  # another pass is needed
    # The last entrant of a pass that is under way.
    scored_to = models.BigIntegerField(null=True, blank=True)
    scored_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.date.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("daily_day", args=[self.date])

    @property
    def closes(self) -> datetime:
        return datetime.combine(self.date + timedelta(days=1), time.min, UTC)

    @property
    def is_open(self) -> bool:
        """Goes by the clock, so that a late worker gives nobody more time."""
        return self.closed_at is None and timezone.now() < self.closes

    @property
    def is_scored(self) -> bool:
        return not self.stale and self.scored_to is None


class Board(models.Model):
    day = models.ForeignKey(Day, models.CASCADE, related_name="boards", db_index=False)
    number = models.PositiveSmallIntegerField()
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    # True of boards from release 2.0, whose stored replies tell apart the suits of one rank.
    replies_by_suit = models.BooleanField(default=False, editable=False)
    tally = models.JSONField(default=empty_tally)  # how many ranked tries took each place

    class Meta:
        ordering = ["day", "number"]
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="board_once")]

    def __str__(self) -> str:
        return f"{self.day_id} board {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("daily_board", args=[self.day_id, self.number])

    @property
    def title(self) -> str:
        values = {"number": self.number, "date": date_format(self.day_id, "SHORT_DATE_FORMAT")}
        return gettext("Daily board %(number)s, %(date)s") % values

    @property
    def commitment(self) -> str:
        return shuffle.commitment(bytes.fromhex(self.secret))


class Entrant(models.Model):
    """A person, or one of the house's bots, who competes on a day."""

    day = models.ForeignKey(Day, models.CASCADE, "entrants", db_index=False, verbose_name=_("Day"))
    user = models.ForeignKey(
        User, models.PROTECT, "daily_entries", null=True, blank=True, db_index=False
    )
    bot = models.CharField(max_length=10, blank=True)  # the level, where there is no user
    struck = models.BooleanField(_("Struck"), default=False)
    boards = models.PositiveSmallIntegerField(_("Boards"), default=0)  # that count
    percent = models.FloatField(_("Percentage"), null=True, blank=True)  # None while none does

    class Meta:
        verbose_name = _("daily entrant")
        verbose_name_plural = _("daily entrants")
        constraints = [
            models.UniqueConstraint(fields=["user", "day"], name="entrant_once"),
            models.UniqueConstraint(
                fields=["day", "bot"], condition=models.Q(user=None), name="house_entrant_once"
            ),
        ]
        indexes = [
            models.Index(fields=["day", "-percent", "id"], name="entrant_rank"),
            models.Index(fields=["day", "id"], name="entrant_batch"),
        ]

    def __str__(self) -> str:
        return f"{self.day_id}: {self.name}"

    @property
    def name(self) -> str:
        # The space keeps a bot's name apart from every account's.
        return self.user.username if self.user else f"House {self.bot}"

    @property
    def level(self) -> str:
        return gettext(LEVELS[self.bot])


class Attempt(models.Model):
    """One try at a board. With no entrant, it was begun after the day had closed."""

    board = models.ForeignKey(Board, models.PROTECT, related_name="attempts", db_index=False)
    match = models.OneToOneField(Match, models.CASCADE, related_name="attempt")
    user = models.ForeignKey(
        User, models.PROTECT, "daily_attempts", null=True, blank=True, db_index=False
    )
    entrant = models.ForeignKey(
        Entrant, models.PROTECT, "attempts", null=True, blank=True, db_index=False
    )
    ranked = models.BooleanField(default=False)  # it has an entrant, who is not struck
    place = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entrant", "board"], name="one_try_a_board")]
        indexes = [
            models.Index(fields=["user", "board"], name="attempt_own"),
            models.Index(fields=["board"], condition=models.Q(place=None), name="attempt_in_play"),
            models.Index(
                fields=["board", "place", "id"],
                condition=models.Q(ranked=True),
                name="attempt_rank",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.board}: {self.match_id}"


class Reply(models.Model):
    """What a bot first answered in a position of a shared deal, and so answers everyone."""

    position = models.CharField(primary_key=True, max_length=64)  # a digest: see `daily.replies`
    move = models.JSONField()
    made_by = models.PositiveSmallIntegerField(db_default=1)  # a `bots.VERSION`

    class Meta:
        verbose_name_plural = "replies"

    def __str__(self) -> str:
        return self.position


class MonthlyStanding(models.Model):
    month = models.DateField()  # its first day
    user = models.ForeignKey(User, models.PROTECT, related_name="daily_months", db_index=False)
    points = models.FloatField()
    days = models.PositiveSmallIntegerField()  # played, though only the best count

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "month"], name="month_once")]
        indexes = [models.Index(fields=["month", "-points", "id", "user"], name="month_rank")]

    def __str__(self) -> str:
        return f"{self.month:%Y-%m}: {self.user_id}"
