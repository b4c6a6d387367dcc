"""How far the typical citing sentence of a work moved between two periods, without the bias of small samples."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

FEWEST_GROUPS = 2  # in each period
_LEAST_LIKENESS = 0.1  # keeps the ratio in bounds for a work whose citers have next to nothing in common


class Drift(NamedTuple):
    drift: float
    drift_low: float | None = None
    drift_high: float | None = None


def estimate(vectors: np.ndarray, group: np.ndarray, later: np.ndarray) -> Drift:
    """Takes one vector for each author group and period, sorted by group.

    With w0 and w1 the mean dot product of two groups within each period, and x that of two different groups
    across them, drift is 1 - 2x / (w0 + w1). The 95% interval is a jackknife over the groups.
    """
    number = np.cumsum(np.diff(group, prepend=-1) != 0) - 1
    groups = number[-1] + 1
    # One more group, an empty one, so that the last row of what follows leaves nothing out.
    own, present = np.zeros((2, groups + 1, vectors.shape[1])), np.zeros((2, groups + 1))
    own[later.astype(int), number], present[later.astype(int), number] = vectors, 1
    others = own.sum(axis=1, keepdims=True) - own

    def likeness(first: int, second: int) -> np.ndarray:
        with_itself = np.einsum("ij,ij->i", own[first], own[second])
        both = present[first] * present[second]
        products = np.einsum("ij,ij->i", others[first], others[second]) - _without(with_itself)
        pairs = _without(present[first]) * _without(present[second]) - _without(both)
        return products / np.maximum(pairs, 1)

    within = (likeness(0, 0) + likeness(1, 1)) / 2
    distance = within - likeness(0, 1)
    drifts = distance / np.maximum(within, _LEAST_LIKENESS)
    drift, fewest = float(drifts[-1]), present.sum(axis=1).min()
    if fewest <= FEWEST_GROUPS:
        return Drift(drift)
    margin = float(stdtrit(fewest - 1, 0.975) * np.sqrt((groups - 1) * drifts[:-1].var()))
    return Drift(drift, drift - margin, drift + margin)


def _without(values: np.ndarray) -> np.ndarray:
    return values.sum() - values
