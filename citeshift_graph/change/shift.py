"""What moved in the whole corpus at once, such as a house style or the mix of journals."""

import numpy as np
from scipy import sparse

FEWEST_WORKS = 10  # with fewer, a change in one cannot be told from a shift in all
_ROUNDS = 20


def corpus_shift(vectors: np.ndarray, work: np.ndarray, time: np.ndarray, times: int) -> np.ndarray:
    """For each time, the offset in `vector = the work's own + the time's offset + noise`.

    Only differences within a work count, so new works are no shift. Works far from the fit get less weight,
    as in a median, so a few real changes are no shift either.
    """
    cells, cell, size = np.unique(work * times + time, return_inverse=True, return_counts=True)
    means = weighted_means(cell, len(cells), np.ones(len(cell))) @ vectors
    _, work, seen = np.unique(cells // times, return_inverse=True, return_counts=True)
    offsets = np.zeros((times, vectors.shape[1]), np.float32)
    if np.count_nonzero(seen > 1) < FEWEST_WORKS:
        return offsets
    useful = seen[work] > 1
    means, size, time = means[useful], size[useful], cells[useful] % times
    work = np.unique(work[useful], return_inverse=True)[1]
    by_work = weighted_means(work, work[-1] + 1, size)
    for _ in range(_ROUNDS):
        misfit = means - offsets[time]
        misfit -= (by_work @ misfit)[work]
        spread = np.sqrt(
            np.bincount(work, size * np.einsum("ij,ij->i", misfit, misfit)) / (np.bincount(work) - 1)
        )
        weight = size / np.maximum(spread, np.median(spread) + 1e-9)[work]
        # One imagined work that did not move keeps a time with few citers from explaining their noise.
        offsets += weighted_means(time, times, weight, np.median(weight)) @ misfit
    return offsets - np.average(offsets[time], axis=0, weights=size).astype(np.float32)


def weighted_means(label: np.ndarray, labels: int, weight: np.ndarray, prior: float = 0) -> sparse.csr_array:
    """The matrix that averages the rows of each label."""
    share = weight / (np.bincount(label, weight, labels) + prior)[label]
    return sparse.csr_array((share.astype(np.float32), (label, np.arange(len(label)))), (labels, len(label)))
