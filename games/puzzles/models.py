from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.ladders.skill import Scale, Skill
from games.matches.models import ID_LENGTH, Seat, new_match_id
from games.rules import RULES_VERSION, game_named
from games.rules.game import Game

# A try is a match of two, between its player and the puzzle.
SCALE = Scale(sigma=250, beta=150, tau=5)
NEWCOMER = Skill(1200, SCALE.sigma)


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def public(self) -> "PuzzleQuerySet":
        return self.filter(missed_by=None, withdrawn=False)

    def due_for(self, user: User) -> "PuzzleQuerySet":
        return self.filter(missed_by__user=user, due_at__lte=timezone.now())


class Puzzle(models.Model):
    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    seats = models.PositiveSmallIntegerField()
    options = models.JSONField()
    events = models.JSONField()  # the deals and moves that lead to it, with every card open
    seat = models.PositiveSmallIntegerField()
    solutions = models.JSONField()  # every first move that solves it
    theme = models.CharField(_("theme"), max_length=20)
    mu = models.FloatField(_("rating"), default=NEWCOMER.mu)
    sigma = models.FloatField(default=150)
    withdrawn = models.BooleanField(_("withdrawn"), default=False)
    # A win that this seat missed comes back to its player alone, and is not rated.
    missed_by = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    due_at = models.DateTimeField(null=True, blank=True)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.id])

    @property
    def rules(self) -> Game:
        return game_named("president", self.rules_version)

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)


class Try(models.Model):
    """A player's latest try at a puzzle, and how their first one went."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_tries", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="tries")
    moves = models.JSONField(default=list, blank=True)  # of every seat
    solved_first = models.BooleanField(null=True, blank=True)  # unknown until it is settled
    settled_at = models.DateTimeField(null=True, blank=True)
    # The player's rating after it, if it was rated.
    mu = models.FloatField(null=True, blank=True)
    sigma = models.FloatField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_try_a_puzzle")]

    def __str__(self) -> str:
        return f"try at {self.puzzle_id}"
