"""Invitations, idempotency keys and the ranked queue."""

from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.matches.models import Match, Seat, Status, new_secret
from games.rules import shuffle

KEY_LIFE = timedelta(days=1)
LONGEST_KEY = 255


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def current(self, now: datetime) -> "InvitationQuerySet":
        """An invitation lasts while its table is open, and until its guest sits there."""
        seated = Seat.objects.filter(match=models.OuterRef("match"), user=models.OuterRef("guest"))
        return self.filter(~models.Exists(seated), match__status=Status.OPEN, match__due_at__gt=now)

    def awaiting(self, guest: User, now: datetime) -> "InvitationQuerySet":
        unanswered = self.current(now).filter(guest=guest, declined=False)
        # Most often there is none, and then a prefetch costs nothing.
        return unanswered.prefetch_related("match", "sender", "guest").order_by("match__due_at")


class Invitation(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations", db_index=False)
    sender = models.ForeignKey(User, models.CASCADE, related_name="invitations_sent")
    guest = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    created_at = models.DateTimeField(default=timezone.now)
    declined = models.BooleanField(default=False)  # kept, so that nobody is asked twice
    declined_at = models.DateTimeField(null=True, blank=True)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "guest"], name="invite_once")]

    def __str__(self) -> str:
        return f"{self.guest} to {self.match_id}"


class RequestKey(models.Model):
    """The `Idempotency-Key` with which a table was opened, so that a retry finds that table."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=LONGEST_KEY)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="key_once")]

    def __str__(self) -> str:
        return self.key


class Pace(models.TextChoices):
    LIVE = "live"
    CORRESPONDENCE = "correspondence"


class Offer(models.Model):
    """A live table that starts if everyone accepts. Its secret becomes the match's."""

    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    expires_at = models.DateTimeField()
    # The open table that it would fill, if it is not for a new one.
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="offers")
    bots = models.PositiveSmallIntegerField(default=0)  # how many would take the other seats

    def __str__(self) -> str:
        return f"offer until {self.expires_at}"

    @property
    def commitment(self) -> str:
        return shuffle.commitment(bytes.fromhex(self.secret))


class TicketQuerySet(models.QuerySet["Ticket"]):
    def unused(self) -> "TicketQuerySet":
        return self.filter(match=None)

    def live(self) -> "TicketQuerySet":
        return self.filter(pace=Pace.LIVE)

    def current(self) -> "TicketQuerySet":
        """A used ticket says "your table is ready" only while that is so."""
        return self.filter(match__ended_at=None)

    def able_to_play(self, now: datetime) -> "TicketQuerySet":
        """A ticket keeps its place while its holder is on vacation, or in a live rated match."""
        busy = Seat.objects.in_live_rated_play().filter(user=models.OuterRef("user"))
        return self.exclude(user__away_until__gt=now).exclude(models.Exists(busy), pace=Pace.LIVE)


class Ticket(models.Model):
    """A place in a queue. Once used, it stays a short while to tell its owner where to go."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tickets")
    game = models.CharField(max_length=20)
    pace = models.CharField(max_length=14, choices=Pace)
    created_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(default=timezone.now)  # renewed by a browser; or when used

    offer = models.ForeignKey(Offer, models.SET_NULL, null=True, blank=True, related_name="tickets")
    accepted_at = models.DateTimeField(null=True, blank=True)
    seed = models.CharField(max_length=64, blank=True)
    match = models.ForeignKey(Match, models.CASCADE, null=True, blank=True, related_name="+")
    # Made only to put an offer to someone who waits at an open table. It ends with the offer.
    from_table = models.BooleanField(default=False)
    bots = models.BooleanField(default=True)  # its holder takes a table that bots fill

    objects = TicketQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "game", "pace"],
                condition=models.Q(match=None),
                name="one_ticket_a_queue",
            ),
            models.UniqueConstraint(
                fields=["user"],
                condition=models.Q(match=None, pace=Pace.LIVE),
                name="one_live_ticket",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user} waits for {self.pace} {self.game}"

    @property
    def status(self) -> str:
        if self.match_id:
            return "seated"
        if self.offer_id:
            return "accepted" if self.accepted_at else "offered"
        return "waiting"
