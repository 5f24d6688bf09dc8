"""Notices, their pushes, and the deliveries that were given up."""

from datetime import timedelta

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.db import models
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from accounts.models import Device, User
from games.clubs.models import Club
from games.matches.models import Match
from games.tournaments.models import Announcement, Tournament

DROPS_KEPT_FOR = timedelta(days=7)
LONGEST_REASON = 200


class Kind(models.TextChoices):
    """A letter tells them in this order, and the last that it holds gives its subject.

    `notifications.kinds` says how to add one.
    """

    INVITED = "invitation"
    DECLINED = "declined"
    REMOVED = "removed"
    AWAITED = "awaited"  # a live table is full, and waits for the reader to come back
    STARTED = "started"
    VOTE = "vote"
    PAUSE = "pause"
    RESUMED = "resumed"
    HOOK = "hook"  # the group's chat was connected, or has refused a post
    CLAIM = "claim"
    HANDOVER = "handover"
    MISSED = "missed"
    TURN = "turn"
    NUDGE = "nudge"
    REMINDER = "reminder"
    ENDED = "ended"
    FORFEITED = "forfeited"
    VOIDED = "voided"
    REFUND = "refund"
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
    kind = models.CharField(max_length=20)  # a `Kind`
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

    @property
    def is_about_a_turn(self) -> bool:
        return self.kind in (Kind.TURN, Kind.REMINDER)


def new_private_key() -> str:
    return f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:064x}"


class PushKey(models.Model):
    """The site's key pair (RFC 8292).

    Every subscription is tied to it, so it is stored with them, for all processes and backups.
    """

    secret = models.CharField(max_length=64, default=new_private_key, editable=False)

    def __str__(self) -> str:
        return self.public

    @classmethod
    def of_site(cls) -> "PushKey":
        return cls.objects.get_or_create(pk=1)[0]

    @property
    def private(self) -> ec.EllipticCurvePrivateKey:
        return ec.derive_private_key(int(self.secret, 16), ec.SECP256R1())

    @property
    def public(self) -> str:
        """Gives the public key as a browser takes it."""
        point = self.private.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        return urlsafe_base64_encode(point)


class Push(models.Model):
    """A notice on its way to one device. With no notice, it is a test."""

    # A move writes these rows. With constraints, a device removed at that moment would undo it.
    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes", db_constraint=False)
    notice = models.ForeignKey(
        Notice, models.CASCADE, null=True, blank=True, related_name="+", db_constraint=False
    )
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)  # that failed

    class Meta:
        verbose_name_plural = "pushes"

    def __str__(self) -> str:
        return f"{self.notice_id or 'test'} to {self.device_id}"


class DropManager(models.Manager["Drop"]):
    def record(self, channel: str, user_id: int | None, reason: str) -> None:
        self.filter(at__lte=timezone.now() - DROPS_KEPT_FOR).delete()
        self.create(channel=channel, user_id=user_id, reason=reason[:LONGEST_REASON])

    def lately(self, within: timedelta = DROPS_KEPT_FOR) -> models.QuerySet["Drop"]:
        return self.filter(at__gt=timezone.now() - within)


class Drop(models.Model):
    """A letter, a push or a post that the site gave up on, so that people can be told."""

    class Channel(models.TextChoices):
        MAIL = "mail"
        PUSH = "push"
        HOOK = "hook"

    channel = models.CharField(max_length=4, choices=Channel)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="drops")
    reason = models.CharField(max_length=LONGEST_REASON)  # it names no address and no endpoint
    at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = DropManager()

    def __str__(self) -> str:
        return self.reason


class BulkNotice(models.Model):
    """A notice for more readers than one short transaction can tell. The worker tells the rest."""

    kind = models.CharField(max_length=20)
    news = models.CharField(max_length=20)
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="+"
    )
    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="+")
    announcement = models.ForeignKey(
        Announcement, models.CASCADE, null=True, blank=True, related_name="+"
    )
    sender = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    details = models.JSONField(default=dict, blank=True)
    by_mail = models.BooleanField()
    readers = models.JSONField()  # the ids of those who have yet to be told

    def __str__(self) -> str:
        return f"{self.news} for {len(self.readers)}"
