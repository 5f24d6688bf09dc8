from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Block, User
from games.clubs.models import ADMINS, LONGEST_NAME, LONGEST_TEXT, Club, Member
from games.matches import clocks
from games.matches.models import ID_LENGTH, Match, Status, new_match_id
from games.rules import RULES_VERSION, game_named
from games.rules.game import Game
from games.tournaments.formats import FORMATS, Format, Outcome, Table

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 500
MOST_ROUNDS = 30  # that an organiser may ask for
RANKING_VERSION = 2  # raised whenever the same results would give other standings
CHECK_IN_FOR = timedelta(minutes=15)


def _involves(user_id: int | None) -> models.Q:
    entered = Entry.objects.filter(user__in=[user_id]).values("tournament")
    return models.Q(pk__in=entered) | models.Q(organiser__in=[user_id])


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def open_to(self, viewer_id: int | None) -> "TournamentQuerySet":
        """Anyone who has the id may look, except that a club's are for its members.

        Once it is over, it also stays open to those who played it and were not removed.
        """
        played = Entry.objects.filter(user__in=[viewer_id], seed__isnull=False)
        played = played.exclude(state=State.REMOVED)
        return self.filter(
            models.Q(club=None)
            | models.Q(club__in=Club.objects.of(viewer_id))
            | models.Q(ended_at__isnull=False, pk__in=played.values("tournament"))
        )

    def of(self, user_id: int | None) -> "TournamentQuerySet":
        return self.open_to(user_id).filter(_involves(user_id))

    def listed(self, viewer_id: int | None) -> "TournamentQuerySet":
        """Gives those that a list may name. The id of a private one is its invitation."""
        return self.open_to(viewer_id).filter(models.Q(private=False) | _involves(viewer_id))

    def unfinished(self) -> "TournamentQuerySet":
        return self.filter(status__in=[Status.OPEN, Status.PLAYING])


class Tournament(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    name = models.CharField(_("Name"), max_length=LONGEST_NAME)
    organiser = models.ForeignKey(
        User, models.PROTECT, related_name="tournaments", verbose_name=_("Organiser")
    )
    # Who answers for its name.
    named_by = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, related_name="tournaments"
    )
    private = models.BooleanField(default=False)
    game = models.CharField(_("Game"), max_length=20)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    house_rules = models.JSONField(default=dict, blank=True)
    turn_seconds = models.PositiveIntegerField()
    rated = models.BooleanField(default=False)
    format = models.CharField(_("Format"), max_length=10)
    length = models.PositiveSmallIntegerField(null=True, blank=True)  # in rounds, if it was chosen
    starts_at = models.DateTimeField(null=True, blank=True)  # None: by hand

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    called = models.BooleanField(default=False)  # entrants have had the reminder of its start
    rounds = models.PositiveSmallIntegerField(default=0)  # paired and seated so far
    last_round = models.BooleanField(default=False)  # it is paired, whoever may yet return
    usual_length = models.PositiveSmallIntegerField(null=True, blank=True)  # fixed at the start
    next_round_at = models.DateTimeField(null=True, blank=True)  # during a break
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)  # the worker's next visit
    visits_asked = models.PositiveIntegerField(default=0)  # so that none is lost during another
    # One that has ended keeps the standings that it was given, unless a result changes.
    ranking_version = models.PositiveSmallIntegerField(default=RANKING_VERSION)
    revision = models.PositiveIntegerField(default=0)  # counts every change
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.id])

    @property
    def rules(self) -> Game:
        return game_named(self.game, self.rules_version)

    @property
    def system(self) -> Format:
        return FORMATS[self.format]

    @property
    def live(self) -> bool:
        return not clocks.is_correspondence(self.turn_seconds)

    @property
    def call_at(self) -> datetime | None:
        """Says when the reminder goes out, and with it a live tournament's check-in opens."""
        return self.starts_at and self.starts_at - CHECK_IN_FOR

    @property
    def checking_in(self) -> bool:
        return self.status == Status.OPEN and self.live and self.called

    @property
    def takes_latecomers(self) -> bool:
        return self.system.takes_latecomers and not (self.last_round or self.ended_at)

    @property
    def managers(self) -> models.QuerySet[User]:
        """Gives its organiser. A club's is also run by the club's admins, and by no outsider."""
        able = User.objects.filter(is_active=True)
        if self.club_id is None:
            return able.filter(pk=self.organiser_id)
        members = Member.objects.admitted().filter(club=self.club_id)
        in_charge = members.filter(models.Q(role__in=ADMINS) | models.Q(user=self.organiser_id))
        return able.filter(pk__in=in_charge.values("user"))

    @property
    def tables(self) -> models.QuerySet["Pairing"]:
        """Gives the pairings that may be shown, which leaves out a round that is being seated."""
        return self.pairings.filter(round__lte=self.rounds)

    @property
    def rounds_paired(self) -> int:
        """Counts the round that is being seated too. For its players it has begun."""
        return int(self.pairings.aggregate(last=models.Max("round", default=0))["last"])

    def ask_for_visit(self) -> None:
        """Has the worker look at it again, for its results or its entrants have changed."""
        self.due_at, self.visits_asked = timezone.now(), self.visits_asked + 1

    def is_managed_by(self, user_id: int | None) -> bool:
        return self.managers.filter(pk__in=[user_id]).exists()

    def new_match(self, seats: int) -> Match:
        """Gives one of its tables, not yet saved."""
        return Match(
            game=self.game,
            rules_version=self.rules_version,
            size=seats,
            house_rules=self.house_rules,
            turn_seconds=self.turn_seconds,
            rated=self.rated,
            private=self.private or self.club_id is not None,
            club_id=self.club_id,
            tournament_id=self.pk,
        )

    def standings(self) -> models.QuerySet["Entry"]:
        """Gives the entrants by rank, or until the start in the order of joining."""
        shown = models.Q(seed__isnull=False) if self.started_at else models.Q(state=State.IN)
        return self.entrants.filter(shown).select_related("user").order_by("rank", "pk")


class State(models.TextChoices):
    IN = "in"
    AWAY = "away"  # absent, withdrawn or gone from a table, and free to return
    ASKING = "asking"  # to be admitted late
    REMOVED = "removed"


class EntryQuerySet(models.QuerySet["Entry"]):
    def with_trophies(self) -> "EntryQuerySet":
        return self.filter(trophy=True)


class Entry(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    user = models.ForeignKey(User, models.PROTECT, related_name="entries")
    state = models.CharField(max_length=8, choices=State, default=State.IN)
    checked_in = models.BooleanField(default=False)
    seed = models.PositiveSmallIntegerField(null=True, blank=True)  # from 1, once in the field
    # The first round that they gave up, or 0 for the start. A removal leaves it as it is.
    left_in = models.PositiveSmallIntegerField(null=True, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)

    # Derived from the pairings.
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.FloatField(default=0)
    opposition = models.FloatField(default=0)
    wins = models.PositiveSmallIntegerField(default=0)
    trophy = models.BooleanField(default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="enters_once")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.tournament_id}"

    @property
    def place(self) -> int | None:
        """Gives the rank as a ladder's trophy names it, so that one template draws both."""
        return self.rank


class Pairing(models.Model):
    """One table of a round, or a bye. Beyond `Tournament.rounds`, it may have no match yet."""

    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="pairings", db_index=False
    )
    round = models.PositiveSmallIntegerField()  # from 1, as is the next
    number = models.PositiveSmallIntegerField()
    players = models.JSONField()  # the ids of accounts, by seat
    match = models.OneToOneField(
        Match, models.PROTECT, null=True, blank=True, related_name="pairing"
    )
    returned = models.JSONField(default=list, blank=True)  # who left it, but wants to play on

    # Copied from the match, unless it was a walkover.
    over = models.BooleanField(default=False)
    places = models.JSONField(null=True, blank=True)
    outcome = models.CharField(max_length=8, default=Outcome.PLAYED.value)

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="paired_once")
        ]

    def __str__(self) -> str:
        return f"table {self.number} of round {self.round}"

    @property
    def table(self) -> Table:
        places = self.places and tuple(self.places)
        return Table(tuple(self.players), self.over, places, Outcome(self.outcome))

    def walk_over(self, stays: list[bool]) -> None:
        """Gives the table to whoever stays, by seat, whatever becomes of its match."""
        self.over, self.outcome = True, Outcome.WALKOVER
        self.places = [1 if each else 2 for each in stays]
        self.save()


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
        """Gives them newest first, without the texts of those whom the reader has blocked."""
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
