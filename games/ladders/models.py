"""Rated results, and what follows from them. `games.ladders` is the only writer."""

from django.db import models
from django.urls import reverse

from accounts.models import User
from games.ladders.season import Season
from games.ladders.skill import Luck, Skill
from games.matches.models import Match
from games.rules import GAMES
from games.rules.game import Game
from games.site.models import LADDERS, Lock

ALL_TIME = ""
MATCHES_FOR_A_RANK = 5
RULE = 2  # by which a match is rated today. Under rule 1, any match and any opponent counted.


class Ladder(models.Model):
    """A game's all-time ladder, or one of its seasons."""

    game = models.CharField(max_length=20)
    season = models.CharField(max_length=7, blank=True)  # a `Season.key`, or ALL_TIME
    closed_at = models.DateTimeField(null=True, blank=True)  # from then on nothing changes it
    # On an all-time ladder, with vouches. While they differ, the ratings wait for a rebuild.
    voids = models.PositiveIntegerField(default=0)
    voids_counted = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "season"], name="one_ladder")]

    def __str__(self) -> str:
        return f"{self.game} {self.season or 'all-time'}"

    def get_absolute_url(self) -> str:
        if self.season:
            return reverse("season", args=[self.game, self.season])
        return reverse("ladder", args=[self.game])

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def quarter(self) -> Season | None:
        return Season.from_key(self.season) if self.season else None


class Result(models.Model):
    """A rated match's place in the order of rating. A rebuild follows these, and keeps them."""

    match = models.OneToOneField(Match, models.PROTECT, primary_key=True, related_name="result")
    game = models.CharField(max_length=20)
    number = models.PositiveIntegerField()
    season = models.ForeignKey(Ladder, models.PROTECT, related_name="results")
    voided_at = models.DateTimeField(null=True, blank=True)
    rule = models.PositiveSmallIntegerField(default=RULE)
    early_leavers = models.JSONField(default=list, blank=True)  # their seats, copied from the log
    comeback = models.BooleanField(null=True, blank=True)  # None until the worker has read the log

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_result")]
        indexes = [
            models.Index(fields=["game"], condition=models.Q(comeback=None), name="unread_results")
        ]

    def __str__(self) -> str:
        return f"{self.game} result {self.number}"


class Vouch(models.Model):
    """The staff's word that an account is a person's only one. It establishes them in a game."""

    user = models.ForeignKey(User, models.CASCADE, related_name="vouches", db_index=False)
    game = models.CharField(max_length=20)
    after = models.PositiveIntegerField()  # the number of the last result before it

    class Meta:
        verbose_name_plural = "vouches"
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="vouched_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.game}"


class RatingChange(models.Model):
    """One player's line of history for one match."""

    class Withheld(models.TextChoices):
        """What it did not count for, or why."""

        UNOPPOSED = "unopposed"
        SEASON = "season"  # it had no rival who counts
        LIMIT = "limit"  # nor was there room for its gain

    result = models.ForeignKey(Result, models.CASCADE, related_name="changes", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="rating_changes", db_index=False)
    seat = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    before = models.IntegerField()
    after = models.IntegerField()
    at = models.DateTimeField()
    withheld = models.CharField(max_length=10, choices=Withheld, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["result", "user"], name="rated_once")]
        indexes = [models.Index(fields=["user", "at"], name="rating_history")]

    def __str__(self) -> str:
        return f"{self.user} in match {self.result_id}"

    @property
    def gain(self) -> int:
        return self.after - self.before


class Section(models.TextChoices):
    """Where on a ladder a player is shown."""

    RANKED = "ranked"
    PROVISIONAL = "provisional"
    HIDDEN = "hidden"  # idle, barred, suspended, deleted, or a program


class Standing(models.Model):
    """A player's totals on one ladder."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="standings", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="standings")
    section = models.CharField(max_length=12, choices=Section, default=Section.HIDDEN)
    score = models.IntegerField(default=0)  # what the ladder ranks by: rating, or season points

    mu = models.FloatField()
    sigma = models.FloatField()
    matches = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    draws = models.PositiveIntegerField(default=0)
    points = models.PositiveBigIntegerField(default=0)  # for places, summed
    streak = models.PositiveIntegerField(default=0)  # wins in a row, up to now
    best_streak = models.PositiveIntegerField(default=0)
    form = models.JSONField(default=list)  # [place, points] of the latest matches, oldest first
    last_played = models.DateTimeField()

    # `ladders.trust` explains these. A season's row has only the first two.
    played = models.PositiveIntegerField(default=0)
    established = models.BooleanField(default=False)
    played_with_established = models.PositiveIntegerField(default=0)
    limited_gain = models.FloatField(default=0)
    sponsor = models.BigIntegerField(null=True, blank=True)  # an account's id

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "user"], name="one_standing")]
        indexes = [
            models.Index(
                fields=["ladder", "section", "-score", "-matches", "user"], name="by_rank"
            ),
            models.Index(fields=["ladder", "section", "last_played"], name="by_last_played"),
        ]

    def __str__(self) -> str:
        return f"{self.user} on the {self.ladder} ladder"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def rating(self) -> int:
        return self.skill.shown

    @property
    def provisional(self) -> bool:
        return not self.established or self.played < MATCHES_FOR_A_RANK

    @property
    def losses(self) -> int:
        return self.matches - self.wins - self.draws

    @property
    def luck(self) -> Luck:
        return Luck(self.wins, self.matches - self.draws)


class Rung(models.Model):
    """How many players stand at one score, so that a rank is a short sum and not a long count."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="rungs", db_index=False)
    section = models.CharField(max_length=12, choices=Section)
    score = models.IntegerField()
    players = models.IntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ladder", "section", "score"], name="one_rung")
        ]

    def __str__(self) -> str:
        return f"{self.players} at {self.score}"


class Trophy(models.Model):
    ladder = models.ForeignKey(Ladder, models.PROTECT, related_name="trophies", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="trophies")
    place = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name_plural = "trophies"
        constraints = [models.UniqueConstraint(fields=["ladder", "place"], name="awarded_once")]

    def __str__(self) -> str:
        return f"place {self.place} in {self.ladder}"


def lock_ladders() -> None:
    """Makes this transaction the only one that changes ladders, until it ends.

    One lock serves every game, because one commit may end matches of several. Take it after any
    match's lock, and before any account's row.
    """
    Lock.objects.take(LADDERS)
