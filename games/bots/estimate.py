"""Measured figures with their 95% confidence intervals."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import NormalDist, fmean, pvariance, stdev
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share_of(hits: float, tries: float) -> Estimate:
    """Estimates a share by Wilson's interval, which stays sound for few tries and near 0 or 1."""
    share, widening = hits / tries, _Z**2 / tries
    centre = (share + widening / 2) / (1 + widening)
    reach = _Z * sqrt((share * (1 - share) + widening / 4) / tries) / (1 + widening)
    return Estimate(share, max(centre - reach, 0), min(centre + reach, 1))


def share_in_sets(hits: Sequence[int], size: int) -> Estimate:
    """Estimates a share from sets of `size` tries that share their luck, given each set's hits.

    The tries are worth as many independent ones as would vary as little (Kish's design effect).
    """
    share, spread = fmean(hits) / size, pvariance(hits) / size**2
    tries = len(hits) * (share * (1 - share) / spread if spread else size)
    return share_of(share * tries, tries)


def mean_of(values: Sequence[float]) -> Estimate:
    mean = fmean(values)
    reach = _Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else inf
    return Estimate(mean, mean - reach, mean + reach)


def ratio_of(pairs: Sequence[tuple[float, float]]) -> Estimate:
    """Estimates a total per count from (total, count) pairs, whose own parts share their luck."""
    totals, counts = zip(*pairs, strict=True)
    ratio = sum(totals) / sum(counts)
    reach = mean_of([(total - ratio * count) / fmean(counts) for total, count in pairs]).high
    return Estimate(ratio, ratio - reach, ratio + reach)
