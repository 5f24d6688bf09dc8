from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.matches.models import ID_LENGTH, Match, Seat, Status, new_match_id

LONGEST_NAME = 60
LONGEST_ADDRESS = 500


def of_a_player(user_id: int | None) -> models.Q:
    """Picks someone's seats. Anyone can sit at a public table, so there it counts from the deal."""
    theirs = models.Q(user__in=[user_id]) | models.Q(named_after__in=[user_id])
    started = models.Q(match__started_at__isnull=False)
    return theirs & (started | models.Q(match__private=True) | models.Q(joined=0))


class Series(models.Model):
    """Its id is the lasting link, and so is as secret as a private table's."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    name = models.CharField(_("name"), max_length=LONGEST_NAME, blank=True)
    named_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        verbose_name = _("series")
        verbose_name_plural = pgettext_lazy("more than one", "series")

    def __str__(self) -> str:
        return self.name or gettext("Series")

    def get_absolute_url(self) -> str:
        return reverse("series", args=[self.id])

    def erase_text(self) -> None:
        Series.objects.filter(pk=self.pk).update(name="", named_by=None)

    @property
    def current(self) -> Match:
        """Gives the newest match, passing over any table that closed before its start."""
        newest = self.matches.order_by("-series_order")
        return newest.exclude(status=Status.CANCELLED, started_at=None).first() or newest[0]

    @property
    def last_played(self) -> Match | None:
        """Gives the newest match that has started."""
        return self.matches.exclude(started_at=None).order_by("series_order").last()

    @property
    def seats(self) -> "models.QuerySet[Seat]":
        return Seat.objects.filter(match__series=self)

    def has_player(self, user_id: int | None) -> bool:
        return self.seats.filter(of_a_player(user_id)).exists()

    def seats_last_held_by(self, user: User) -> list[Seat]:
        """Gives the player's seat and their companions', in the last match that they played."""
        played = self.matches.filter(seats__user=user).exclude(started_at=None)
        held = Seat.objects.held_by(user).filter(match=played.order_by("series_order").last())
        return list(held.order_by("joined"))


class Regular(models.Model):
    """What a person has said of the matches to come.

    Whoever has said nothing is expected at the next if they played the last.
    """

    series = models.ForeignKey(Series, models.CASCADE, related_name="regulars", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    # They miss the match that follows the one with this `series_order`.
    absent_after = models.PositiveIntegerField(null=True, blank=True)
    for_good = models.BooleanField(default=False)
    automatic = models.BooleanField(default=False)  # they may be seated without being asked

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "user"], name="regular_once")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.series_id}"


class Claim(models.Model):
    """A request for a seat and, once it is agreed, the record that the seat changed hands."""

    class Status(models.TextChoices):
        ASKED = "asked"
        REFUSED = "refused"
        AGREED = "agreed"
        TAKEN_BACK = "taken_back"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="claims")
    claimant = models.ForeignKey(User, models.CASCADE, related_name="claims")
    status = models.CharField(max_length=10, choices=Status, default=Status.ASKED)
    at = models.DateTimeField(default=timezone.now)
    answered_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    taken_from = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.claimant_id} for seat {self.seat_id}"


class HookManager(models.Manager["Hook"]):
    def wake(self, match: Match) -> None:
        """Has the worker see whether there is anything new to tell the match's group."""
        if match.series_id:
            self.filter(series=match.series_id, refusal="").update(due_at=timezone.now())


class Hook(models.Model):
    """The way to the chat of a series' group, and what has been told there."""

    series = models.OneToOneField(Series, models.CASCADE, related_name="hook")
    url = models.CharField(max_length=LONGEST_ADDRESS, editable=False)  # whoever has it can post
    service = models.CharField(_("service"), max_length=100)
    connected_by = models.ForeignKey(User, models.CASCADE, related_name="hooks")
    language = models.CharField(max_length=8)
    often = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    told = models.JSONField(default=dict, blank=True)  # by kind of post, what the last was about
    posted_at = models.JSONField(default=list, blank=True)  # timestamps of the last day
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    busy_until = models.DateTimeField(default=timezone.now)  # with a worker, or between tries
    attempts = models.PositiveSmallIntegerField(default=0)  # that failed
    refusal = models.CharField(_("refusal"), max_length=40, blank=True)  # it is called no more

    objects = HookManager()

    class Meta:
        verbose_name = _("group chat")
        verbose_name_plural = _("group chats")

    def __str__(self) -> str:
        return self.service

    @property
    def status(self) -> str:
        return "refused" if self.refusal else "working" if "test" in self.told else "testing"
