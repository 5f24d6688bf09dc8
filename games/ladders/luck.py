"""What chance alone does to a count of wins."""

from dataclasses import dataclass
from math import exp, lgamma, log

COVERED = 0.95  # the band holds at least this share of players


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
