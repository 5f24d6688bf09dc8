"""Ratings by openskill's Plackett-Luce model, and what chance alone does to a count of wins."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import exp, lgamma, log, sqrt

from openskill.models import PlackettLuce

START = 1500

COVERED = 0.95  # the band holds at least this share of players


@dataclass(frozen=True)
class Skill:
    mu: float  # the estimate
    sigma: float  # the uncertainty about it

    @property
    def shown(self) -> int:
        # Not mu - 3 sigma: shrinking uncertainty would then let a last place raise a rating.
        return round(self.mu)


@dataclass(frozen=True, kw_only=True)
class Scale:
    """The constants of one kind of game. `benchmarks/ratings.py` is how they were chosen."""

    sigma: float  # the uncertainty about a newcomer
    beta: float  # the luck in one match
    tau: float  # the uncertainty added before each match, so that a rating never sets hard

    @property
    def newcomer(self) -> Skill:
        return Skill(START, self.sigma)

    def with_bots(self, people: int, seats: int) -> "Scale":
        """Gives the scale for a table at which bots take the other seats.

        The model counts the luck of only those whom it rates, but the bots' seats add as much.
        """
        return replace(self, beta=self.beta * sqrt(seats / people)) if people < seats else self

    def after(self, skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
        """Gives everyone's skill after a match that ended in `places`, where 1 is the best."""
        if len(set(places)) == 1:
            return list(skills)  # a draw is first and last at once: it may neither cost nor pay
        teams = [[self._model.rating(skill.mu, skill.sigma)] for skill in skills]
        rated = self._model.rate(teams, ranks=list(places))
        return [Skill(player.mu, player.sigma) for [player] in rated]

    def chance(self, one: Skill, other: Skill) -> float:
        """Says how likely the model thinks it that `one` finishes above `other`."""
        teams = [[self._model.rating(skill.mu, skill.sigma)] for skill in (one, other)]
        return self._model.predict_win(teams)[0]

    @cached_property
    def _model(self) -> PlackettLuce:
        return PlackettLuce(mu=START, sigma=self.sigma, beta=self.beta, tau=self.tau)


OF_SKILL = Scale(sigma=125, beta=200, tau=3)
# About a point a match: the least that still shows, since there is no skill to find.
OF_CHANCE = Scale(sigma=26, beta=200, tau=0)


def scale_for(*, pure_chance: bool) -> Scale:
    return OF_CHANCE if pure_chance else OF_SKILL


@dataclass(frozen=True)
class Luck:
    """A record in a game that two play and either is as likely to win."""

    wins: int
    decided: int  # matches that were not drawn

    @property
    def expected(self) -> float:
        return self.decided / 2

    @property
    def band(self) -> tuple[int, int]:
        """Gives the fewest and the most wins that luck explains, exactly, from the binomial."""
        low = self.decided // 2
        covered = self._chance_of(low) * (1 + self.decided % 2)
        while covered < COVERED:
            low -= 1
            covered += 2 * self._chance_of(low)
        return low, self.decided - low

    @property
    def within_band(self) -> bool:
        low, high = self.band
        return low <= self.wins <= high

    def _chance_of(self, wins: int) -> float:
        ways = lgamma(self.decided + 1) - lgamma(wins + 1) - lgamma(self.decided - wins + 1)
        return exp(ways - self.decided * log(2))
