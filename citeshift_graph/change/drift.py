"""How far the typical citing sentence of a work moved between two periods, without small-sample bias."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

FEWEST_GROUPS = 2  # in each period
_FEWEST_FOR_INTERVAL = 3
_OPPOSITE = 2.0  # no true drift is greater
_LEAST_LIKENESS = 0.1  # keeps the ratio in bounds for a work whose citers have next to nothing in common


class Drift(NamedTuple):
    drift: float
    drift_low: float | None = None
    drift_high: float | None = None


def estimate(vectors: np.ndarray, group: np.ndarray, later: np.ndarray) -> Drift:
    """Takes one vector for each author group and period, sorted by group.

    With w0 and w1 the mean dot product of two groups within each period, and x that of two different groups
    across them, drift is 1 - 2x / (w0 + w1).
    """
    vectors = vectors.astype(float)
    sides = vectors[~later], vectors[later]
    within = (
        sum((_square(side.sum(axis=0)) - _square(side)) / (len(side) * (len(side) - 1)) for side in sides) / 2
    )
    twice = np.flatnonzero(group[1:] == group[:-1])
    products = sides[0].sum(axis=0) @ sides[1].sum(axis=0) - np.vdot(vectors[twice], vectors[twice + 1])
    across = products / (len(sides[0]) * len(sides[1]) - len(twice))
    scale = max(within, _LEAST_LIKENESS)
    drift = float((within - across) / scale)
    if min(map(len, sides)) < _FEWEST_FOR_INTERVAL:
        return Drift(drift)
    return Drift(drift, *_interval(drift, *sides, scale))


def _interval(drift: float, before: np.ndarray, after: np.ndarray, scale: float) -> tuple[float, float]:
    """The true drifts within 95% reach of the estimate.

    The estimate's variance is a floor, which it has even with no change, plus a part that grows with the true
    drift. As in Wilson's interval, each bound is set by the variance at that bound. A group in both periods
    counts as two, which errs on the wide side.
    """
    means = before.mean(axis=0), after.mean(axis=0)
    noise = before - means[0], after - means[1]
    n0, n1 = len(before), len(after)
    freedom = n0 + n1 - 2
    pooled = np.concatenate(noise)
    spread = (pooled @ pooled.T if len(pooled) < pooled.shape[1] else pooled.T @ pooled) / freedom
    # The unbiased trace of the squared covariance (Bai & Saranadasa 1996).
    trace = (_square(spread) - spread.trace() ** 2 / freedom) * freedom**2 / ((freedom + 2) * (freedom - 1))
    floor = max(trace, 0) * (1 / (n0 * (n0 - 1)) + 1 / (n1 * (n1 - 1)) + 2 / (n0 * n1)) / (2 * scale**2)

    move = means[1] - means[0]
    slopes = -move - drift * means[0], move - drift * means[1]
    variance = sum(
        _square(own @ slope) / (len(own) * (len(own) - 1)) for own, slope in zip(noise, slopes, strict=True)
    )
    growth = 2 * variance / (scale * max(_square(move), 1e-12))

    t = float(stdtrit(freedom, 0.975))

    def bound(sign: int) -> float:
        flat = drift + sign * t * sqrt(floor)
        if flat <= 0:
            return flat
        half = t * t * growth / 2
        return drift + half + sign * sqrt(half * half + t * t * (floor + growth * drift))

    return min(bound(-1), drift), max(min(bound(1), _OPPOSITE), drift)


def _square(values: np.ndarray) -> float:
    return float(np.vdot(values, values))
