"""A match, its seats, its log and its ending, and the times at which the site was up."""

import secrets
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NoReturn

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from accounts.zones import zone_named
from games.matches import clocks
from games.rules import RULES_VERSION, game_named, shuffle
from games.rules.events import Event
from games.rules.game import Game

ID_LENGTH = 12  # 71 random bits: the id of a private match is its invitation
# By the order of joining. `matches/words.js` has the same list, and `faces.svg` their faces.
BOT_NAMES = [
    _("Cat bot"),
    _("Fox bot"),
    _("Owl bot"),
    _("Bear bot"),
    _("Hare bot"),
    _("Frog bot"),
    _("Pig bot"),
    _("Wolf bot"),
    _("Bull bot"),
    _("Mouse bot"),
]


def new_match_id() -> str:
    return get_random_string(ID_LENGTH)


def new_secret() -> str:
    return secrets.token_hex(shuffle.SECRET_BYTES)


def _sparse_index(field: str, name: str) -> models.Index:
    """Holds only the rows with something due, however many matches are stored."""
    return models.Index(
        fields=[field], condition=models.Q(**{f"{field}__isnull": False}), name=name
    )


class Status(models.TextChoices):
    OPEN = "open", _("Waiting for players")
    PLAYING = "playing", _("In play")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class Match(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    game = models.CharField(max_length=20)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    size = models.PositiveSmallIntegerField()  # seats at the table
    # Only what was chosen: the defaults depend on the size, and a table may start short.
    house_rules = models.JSONField(default=dict, blank=True)
    turn_seconds = models.PositiveIntegerField(null=True, blank=True)
    bank_seconds = models.PositiveIntegerField(null=True, blank=True)  # the cap of a time bank
    night_pause = models.BooleanField(default=False)
    private = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    # A rated match opens at its end, unless it began before its players were told so.
    stays_private = models.BooleanField(default=False)
    paired = models.BooleanField(default=False)  # by the queue, not arranged by its players
    practice = models.BooleanField(default=False)  # begun from a copied position, so no proof
    tracker = models.BooleanField(default=False)  # the table shows which cards have been played
    secret = models.CharField(max_length=64, default=new_secret, editable=False)
    # While others may still be dealt the same cards. `visibility` says what that hides.
    sealed_until = models.DateTimeField(null=True, blank=True)
    # A club's match is for its members, to play and to see.
    club = models.ForeignKey("Club", models.PROTECT, null=True, blank=True, related_name="matches")
    tournament = models.ForeignKey(
        "Tournament", models.PROTECT, null=True, blank=True, related_name="matches"
    )
    turned_away = models.ManyToManyField(User, blank=True, related_name="+")  # by the host
    # It has none until someone asks for a rematch, or for the lasting link.
    series = models.ForeignKey(
        "Series", models.PROTECT, null=True, blank=True, related_name="matches", db_index=False
    )
    series_order = models.PositiveIntegerField(default=0)  # counts tables that never started too

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    state = models.TextField(blank=True, editable=False)  # a cache of the log: see `rules.cache`
    seq = models.PositiveIntegerField(default=0)  # of the last event
    revision = models.PositiveIntegerField(default=0)  # counts every change, the lobby's too
    due_at = models.DateTimeField(null=True, blank=True)  # a deadline, an expiry or more orders
    bot_due_at = models.DateTimeField(null=True, blank=True)
    # Its players turned down an offer of the queue, and are not asked again before this.
    offer_after = models.DateTimeField(null=True, blank=True)
    paused_until = models.DateTimeField(null=True, blank=True)  # unless a player ends it sooner

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        constraints = [
            models.UniqueConstraint(
                fields=["series", "series_order"],
                condition=models.Q(series__isnull=False),
                name="one_match_a_place_in_a_series",
            )
        ]
        indexes = [
            _sparse_index("due_at", "match_due"),
            _sparse_index("bot_due_at", "match_bot_due"),
            models.Index(fields=["status", "-created_at"], name="match_newest"),
            models.Index(fields=["status", "-ended_at"], name="match_latest_ended"),
            # Public lists would otherwise step over every daily board.
            models.Index(
                fields=["status", "-ended_at"],
                condition=models.Q(private=False),
                name="match_latest_public",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.id])

    @property
    def rules(self) -> Game:
        return game_named(self.game, self.rules_version)

    @property
    def allowed_seats(self) -> range:
        return self.rules.ranked.seats if self.rated else self.rules.seats

    @property
    def fewest_seats(self) -> int:
        return self.allowed_seats[0]

    @property
    def correspondence(self) -> bool:
        return clocks.is_correspondence(self.turn_seconds)

    @property
    def live(self) -> bool:
        return self.turn_seconds is not None and not self.correspondence

    @property
    def shared_deal(self) -> bool:
        """Others play the same cards, so it has no hints and cannot be called off."""
        return self.sealed_until is not None

    @property
    def is_casual(self) -> bool:
        """Says whether it is its players' own affair: no ladder, tournament or day rests on it."""
        return not (self.rated or self.tournament_id or self.shared_deal)

    @property
    def void(self) -> bool:
        """Says whether the staff voided it. A list should `select_related` the result."""
        ended = self.rated and self.status == Status.FINISHED
        return ended and hasattr(self, "result") and self.result.voided_at is not None

    @property
    def on_record(self) -> bool:
        """Says whether anyone may see it, private or not, because the ladder rests on it."""
        return self.rated and self.status == Status.FINISHED and not self.stays_private

    @property
    def commitment(self) -> str:
        return shuffle.commitment(bytes.fromhex(self.secret))


class SeatQuerySet(models.QuerySet["Seat"]):
    def for_lists(self) -> "SeatQuerySet":
        """Fetches the users, and only what a list shows. The rest took most of the time."""
        own = (
            "match",
            "bot",
            "named_after",
            "keeper",
            "companion",
            "joined",
            "number",
            "left",
            "left_because",
            "place",
            "turn",
            "deadline",
        )
        of_user = ("username", "is_bot", "is_guest", "deleted_at", "away_until")
        return self.select_related("user").only(*own, *(f"user__{name}" for name in of_user))

    def in_live_rated_play(self) -> "SeatQuerySet":
        return self.filter(
            left=False,
            match__status=Status.PLAYING,
            match__rated=True,
            match__turn_seconds__lte=clocks.LIVE_SECONDS[-1],
        )

    def held_by(self, *users: User | int) -> "SeatQuerySet":
        """Gives their own seats, and their companions'."""
        return self.filter(models.Q(user__in=users) | models.Q(keeper__in=users))

    def to_act(self) -> "SeatQuerySet":
        return self.filter(turn__isnull=False, left=False, match__paused_until=None)

    def waiting_on(self, user: User) -> "SeatQuerySet":
        """Gives a seat in each match that waits for `user` or a companion, most urgent first."""
        firsts = self.held_by(user).to_act().values("match").annotate(first=models.Min("pk"))
        return self.filter(pk__in=firsts.values("first")).order_by(
            models.F("deadline").asc(nulls_last=True), "waiting_since", "pk"
        )


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="seats")
    bot = models.CharField(max_length=10, blank=True)  # the level, where there is no person
    # A seat that has changed hands keeps the name, and the place in the series, of this account.
    named_after = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    # A companion has a name and no account, and plays on the keeper's device.
    companion = models.CharField(max_length=40, blank=True)
    keeper = models.ForeignKey(
        User, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    joined = models.PositiveIntegerField()  # orders the players until the start
    number = models.PositiveSmallIntegerField(null=True, blank=True)  # drawn at the start
    seed = models.CharField(max_length=64, blank=True)
    seed_order = models.PositiveIntegerField(default=0)

    # Copied from the state, so that they can be queried.
    left = models.BooleanField(default=False)
    left_because = models.CharField(max_length=10, blank=True)  # the `reason` of the leave
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    turn = models.PositiveIntegerField(null=True, blank=True)  # the seq at which it opened

    waiting_since = models.DateTimeField(null=True, blank=True)
    runs_from = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    reserve = models.DurationField(null=True, blank=True)  # what the last turn left in the bank
    # Copied from the account at the start, so that nobody can move their night to gain time.
    night_zone = models.CharField(max_length=64, blank=True)
    night_starts = models.PositiveSmallIntegerField(null=True, blank=True)
    misses = models.PositiveSmallIntegerField(default=0)
    misses_in_a_row = models.PositiveSmallIntegerField(default=0)
    orders = models.JSONField(default=dict, blank=True)
    ordered_moves = models.JSONField(default=list, blank=True)  # the seqs of the orders' latest
    wants_cancel = models.BooleanField(default=False)
    wants_pause = models.BooleanField(default=False)

    seen_seq = models.PositiveIntegerField(default=0)  # how far the player has looked
    chat_read = models.PositiveBigIntegerField(default=0)  # the id of the last line read
    # Renewed by an open page. None for a player who never had one, such as a program.
    watching_until = models.DateTimeField(null=True, blank=True)

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "user"], name="one_seat_a_player"),
            models.CheckConstraint(
                condition=models.Q(user__isnull=False, keeper=None, bot="")
                | models.Q(user=None, keeper__isnull=False, bot="")
                | models.Q(user=None, keeper=None) & ~models.Q(bot=""),
                name="seat_has_one_player",
            ),
        ]
        indexes = [
            _sparse_index("runs_from", "seat_clock"),
            _sparse_index("keeper", "seat_keeper"),
            _sparse_index("named_after", "seat_named_after"),
            models.Index(fields=["user"], condition=models.Q(turn__isnull=False), name="seat_turn"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def holder(self) -> User | None:
        """Gives the account that makes its moves."""
        return self.user or self.keeper

    @property
    def holder_id(self) -> int | None:
        return self.user_id or self.keeper_id

    @property
    def name(self) -> str:
        if self.user:
            return (self.named_after or self.user).username
        # The space keeps a bot's name apart from every account's.
        return self.companion or f"Bot {self.joined}"

    @property
    def local_name(self) -> str:
        """Names the seat, with bots and deleted accounts in the reader's language."""
        if not self.bot:
            return names.local_name(self.name)
        if self.joined == 0 and self.match.shared_deal:  # the entrant's seat at a daily board
            return gettext("House bot")
        lap, face = divmod(self.joined, len(BOT_NAMES))
        return f"{BOT_NAMES[face]} {lap + 1}" if lap else str(BOT_NAMES[face])

    @property
    def has_person(self) -> bool:
        """Says whether a person plays it, and not a bot or a stand-in."""
        return not (self.bot or self.left)

    def is_watched(self, now: datetime) -> bool:
        return self.watching_until is not None and self.watching_until > now

    def has_gone(self, now: datetime) -> bool:
        """Its player had the table on screen, and no longer has."""
        return self.watching_until is not None and self.watching_until <= now

    @property
    def night(self) -> clocks.Night | None:
        if self.night_starts is None:
            return None
        return clocks.Night(zone_named(self.night_zone), self.night_starts)

    @property
    def clock(self) -> clocks.Clock | None:
        if self.runs_from is None or self.deadline is None:
            return None
        return clocks.Clock(self.runs_from, self.deadline, self.night)

    @clock.setter
    def clock(self, clock: clocks.Clock | None) -> None:
        self.runs_from, self.deadline = (clock.runs_from, clock.deadline) if clock else (None, None)


class AppendOnlyError(Exception):
    def __init__(self) -> None:
        super().__init__("the log is append-only")


class LogQuerySet(models.QuerySet["LoggedEvent"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self) -> NoReturn:
        raise AppendOnlyError


class LoggedEvent(models.Model):
    """One line of a match's log. It names seats, never people, and holds cards in the open."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    data = models.JSONField()  # "type", and the fields of that type
    turn = models.PositiveIntegerField(null=True, blank=True)  # for a move, when its turn opened

    objects = LogQuerySet.as_manager()

    class Meta:
        # The last guard against two writers: only one of them can append a given seq.
        constraints = [models.UniqueConstraint(fields=["match", "seq"], name="one_event_a_seq")]

    def __str__(self) -> str:
        return f"{self.match_id} #{self.seq}"

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError


def stamped(seq: int, at: datetime, data: Event) -> Event:
    """Gives an event as it leaves the log."""
    return {"seq": seq, "at": iso(at), **data}


@lru_cache(maxsize=256)  # a push gives the same few moments many times over
def iso(moment: datetime | None) -> str | None:
    utc = moment and moment.astimezone(UTC)
    return utc.isoformat(timespec="milliseconds").replace("+00:00", "Z") if utc else None


class Ending(models.Model):
    """That a match has ended, and why. Whatever lies above matches learns of it from this row."""

    class Reason(models.TextChoices):
        PLAYED = "played"  # to a result; every other is a cancellation
        AGREED = "agreed"
        STAFF = "staff"
        ORGANISER = "organiser"
        EXPIRED = "expired"
        DESERTED = "deserted"  # everyone left before the start
        REPLACED = "replaced"  # before the start, by a table with other rules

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


class Pulse(models.Model):
    """The last moment at which a server was known to take moves. Each run of one has a row."""

    at = models.DateTimeField()
    # While no clock needs a fine pulse, this is when its server has to beat again.
    rests_until = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return str(self.at)

    @property
    def expected(self) -> datetime:
        """From this moment on, its server is silent if it does not beat."""
        return max(self.at, self.rests_until or self.at)


class Outage(models.Model):
    began = models.DateTimeField()
    ended = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.began} to {self.ended}"
