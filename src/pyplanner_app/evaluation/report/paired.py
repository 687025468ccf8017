"""Whether two methods differ, judged on the rows that both ran."""

from __future__ import annotations

import dataclasses
import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pyplanner_app.evaluation.report.estimates import cluster_sums

_EXACT_TRIALS = 13
_NOISE = 1e-12


@dataclass(frozen=True)
class Difference:
    """`first` minus `second`, with a 95% interval. `p_holm` is corrected for all comparisons."""

    first: str
    second: str
    rows: int
    mean: float
    low: float
    high: float
    test: str
    p: float
    first_better: tuple[str, ...]
    second_better: tuple[str, ...]
    p_holm: float = 1.0


def differences(
    scores: Mapping[str, Mapping[str, float]],
    trials: Mapping[str, str],
    pairs: Sequence[tuple[str, str]],
    *,
    is_rate: bool,
) -> list[Difference]:
    """`scores` has each method's value on each row, and `trials` each row's trial."""
    found = []
    for first, second in pairs:
        ours, theirs = scores[first], scores[second]
        if gaps := {row: ours[row] - theirs[row] for row in ours if row in theirs}:
            found.append(_difference(first, second, gaps, trials, is_rate))
    adjusted = holm([one.p for one in found])
    return [dataclasses.replace(one, p_holm=p) for one, p in zip(found, adjusted, strict=True)]


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down correction, which holds however the comparisons depend on each other."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = adjusted[index] = min(1.0, max(highest, (len(p_values) - rank) * p_values[index]))
    return adjusted


def _difference(
    first: str, second: str, gaps: Mapping[str, float], trials: Mapping[str, str], is_rate: bool
) -> Difference:
    from scipy import stats

    count, mean = len(gaps), statistics.fmean(gaps.values())
    residuals = cluster_sums((trials[row], gap - mean) for row, gap in gaps.items())
    size, half = len(residuals), math.inf
    if size > 1:
        squares = math.fsum(residual**2 for residual in residuals) * size / (size - 1)
        # As in Agresti and Min's interval, one pseudo-trial that differs keeps the interval
        # from shrinking to a point when few do.
        squares += (count / size) ** 2 if is_rate else 0
        half = float(stats.t.ppf(0.975, size - 1)) * math.sqrt(squares) / count
    test, p = _test(cluster_sums((trials[row], gap) for row, gap in gaps.items()))
    return Difference(
        first,
        second,
        count,
        mean,
        max(-1.0, mean - half),
        min(1.0, mean + half),
        test,
        p,
        tuple(row for row, gap in gaps.items() if gap > _NOISE),
        tuple(row for row, gap in gaps.items() if gap < -_NOISE),
    )


def _test(sums: Sequence[float]) -> tuple[str, float]:
    """If the methods are alike, each trial's summed difference is as likely to have either sign."""
    import numpy as np
    from scipy import stats

    differing = [value for value in sums if abs(value) > _NOISE]
    if len({round(abs(value), 9) for value in differing}) <= 1:
        wins = sum(value > 0 for value in differing)
        p = stats.binomtest(wins, len(differing)).pvalue if differing else 1.0
        return "exact McNemar", float(p)
    if len(differing) <= _EXACT_TRIALS:
        flips = stats.permutation_test(
            (differing,), np.sum, permutation_type="samples", vectorized=True, n_resamples=np.inf
        )
        return "exact sign flip", float(flips.pvalue)
    return "paired t", float(stats.ttest_1samp(sums, 0).pvalue)
