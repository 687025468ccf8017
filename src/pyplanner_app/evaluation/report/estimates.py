"""Means with 95% intervals that allow for values which share a trial."""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

_Z = statistics.NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A mean of `count` values and its interval."""

    mean: float
    low: float
    high: float
    count: int

    @property
    def total(self) -> int:
        """For a rate: how many were true."""
        return round(self.mean * self.count)


def cluster_sums(values: Iterable[tuple[Hashable, float]]) -> list[float]:
    sums: defaultdict[Hashable, float] = defaultdict(float)
    for cluster, value in values:
        sums[cluster] += value
    return list(sums.values())


def estimate(
    values: Iterable[float | bool | None],
    clusters: Sequence[Hashable] | None = None,
    *,
    is_share: bool = False,
) -> Estimate | None:
    """Wilson's interval for booleans and shares, or else the normal one. None is left out.

    Values of one cluster are not independent, so the variance is the cluster-robust one. Wilson's
    interval then takes the effective sample size, which is never more than the real one.
    """
    given = [(clusters[i] if clusters else i, v) for i, v in enumerate(values) if v is not None]
    if not given:
        return None
    count, mean = len(given), statistics.fmean(value for _, value in given)
    residuals = cluster_sums((cluster, value - mean) for cluster, value in given)
    variance = math.fsum(residual**2 for residual in residuals) / count**2
    if is_share or all(isinstance(value, bool) for _, value in given):
        spread = mean * (1 - mean)
        alike = not spread or len(residuals) == 1
        size = len(residuals) if alike else spread / max(variance, spread / count)
        pull = _Z**2 / size
        centre = (mean + pull / 2) / (1 + pull)
        half = _Z * math.sqrt(spread / size + pull / (4 * size)) / (1 + pull)
        return Estimate(mean, max(0.0, centre - half), min(1.0, centre + half), count)
    half = _Z * math.sqrt(variance * len(residuals) / max(1, len(residuals) - 1))
    return Estimate(mean, max(0.0, mean - half), mean + half, count)
