"""Whether the way a work is cited depends on time: a permutation test whose unit is the author group."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numba import njit

from citeshift_graph.change.simd import dot, draw, load, padded, plus

_ENOUGH_HITS = 100  # p is then known to about a tenth of itself
_FIRST_LIMIT = 200_000
_REFUTED = 0.1
_MOST_UNSETTLED = 5_000  # so many least values of p give a small q as they are, among ten million
_MOST_MOVES = 256  # groups beyond this are moved in bundles, which bounds the cost of a permutation


class Test(NamedTuple):
    """The statistic is |sum of time * vector|^2 over the groups, less each group's product with itself."""

    rows: np.ndarray  # first the groups' mean vectors, then their contrasts, then the part that never moves
    squares: np.ndarray  # of each row's length
    moves: np.ndarray  # a row for each time that is dealt: the row that has it, and the end of its stratum
    times: np.ndarray  # what a move adds to the sum, and to the products with itself
    contrasts: int
    seed: int


def prepare(vectors: np.ndarray, group: np.ndarray, time: np.ndarray, seed: int) -> Test:
    """Takes one vector for each group and time, sorted by group.

    Groups seen at one time trade times among themselves. Groups seen at several trade their mean times, and
    have their own course reversed at random.
    """
    vectors, time = vectors - vectors.mean(axis=0), time - time.mean()
    first = np.flatnonzero(np.diff(group, prepend=-1))
    size = np.diff(first, append=len(group))
    total_time = np.add.reduceat(time, first)
    means, several = vectors[first], size > 1
    contrasts = means[:0]
    if several.any():
        inside = np.repeat(several, size)
        own, starts = vectors[inside], size[several].cumsum() - size[several]
        means[several] = np.add.reduceat(own, starts) / size[several, None]
        within = (time - np.repeat(total_time / size, size))[inside]
        contrasts = np.add.reduceat(own * within[:, None], starts)
        if len(contrasts) > _MOST_MOVES:
            contrasts = np.add.reduceat(contrasts, np.arange(_MOST_MOVES) * len(contrasts) // _MOST_MOVES)
    rows, moves, times, fixed, end = [], [], [], np.zeros((1, vectors.shape[1])), 0
    for stratum in (~several, several):
        if stratum.any():
            members, moved, usual = _stratum(means[stratum], total_time[stratum])
            moves.append(
                np.column_stack([end + np.arange(len(moved)), np.full(len(moved), end + len(members))])
            )
            times.append(np.column_stack([moved - usual, moved**2 - usual**2]))
            fixed += usual * members.sum(axis=0)
            rows.append(members)
            end += len(members)
    stacked = np.concatenate([*rows, contrasts, fixed], dtype=np.float32)
    squares, weights = (stacked**2).sum(axis=1), np.concatenate(times, dtype=np.float32)
    return Test(stacked, squares, np.concatenate(moves), weights, len(contrasts), seed)


def _stratum(means: np.ndarray, time: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """Only groups whose time is not the usual one need dealing. Gives the vectors with those groups first,
    their times, and the usual time."""
    time = time.round(9)
    values, counts = np.unique(time, return_counts=True)
    usual = values[counts.argmax()]
    order = np.lexsort((time, time == usual))
    moving = len(time) - counts.max()
    bundle = -(-moving // _MOST_MOVES)
    if bundle <= 1:
        return means[order], time[order[:moving]], usual
    # Bundles must be of one size to be exchangeable, so fewer than two bundles' worth of groups sit out.
    parts = [part[: len(part) // bundle * bundle] for part in (order[:moving], order[moving:])]
    members = np.concatenate(parts).reshape(-1, bundle)
    return means[members].sum(axis=1), time[members[: moving // bundle]].mean(axis=1), usual


def p_values(claims: Iterable[Iterable[Test]]) -> np.ndarray:
    """For each claim the largest p of its tests, which are taken in turn while it may still hold.

    Permutes while p is small (Besag & Clifford 1991), and long enough for any q down to 0.01.
    """
    p: list[float] = []
    unsettled, count, limit = {}, 0, _FIRST_LIMIT
    for index, claim in enumerate(claims):
        taken, largest = [], 0.0
        for test in claim:
            taken.append(test)
            if (largest := max(largest, _p(test, limit))) >= _REFUTED:
                break
        p.append(largest)
        if largest < 10 / limit:
            count += 1
            if count <= _MOST_UNSETTLED:
                unsettled[index] = taken
    while count and limit < 100 * len(p) / count:
        limit *= 10
        for index, taken in unsettled.items():
            p[index] = max(_p(test, limit) for test in taken)
        unsettled = {index: taken for index, taken in unsettled.items() if p[index] < 10 / limit}
        count = len(unsettled)
    return np.array(p)


def _p(test: Test, limit: int) -> float:
    rows = padded(len(test.rows), test.rows)
    hits, tried = _permute(rows, *test[1:5], np.uint64(test.seed), limit)
    return hits / tried if hits == _ENOUGH_HITS else (hits + 1) / (tried + 1)


@njit(cache=True, nogil=True)
def _permute(
    rows: np.ndarray,
    squares: np.ndarray,
    moves: np.ndarray,
    times: np.ndarray,
    contrasts: int,
    state: np.uint64,
    limit: int,
) -> tuple[int, int]:
    """How often the observed statistic was reached, and in how many permutations. Round 0 permutes nothing."""
    last = len(rows) - 1
    holder = np.arange(last)
    observed, hits = 0.0, 0
    for tried in range(limit + 1):
        total, own, scale = load(rows, last), 0.0, 0.0
        for move in range(len(moves)):
            at = moves[move, 0]
            if tried:
                state, step = draw(state, moves[move, 1] - at)
                holder[at], holder[at + step] = holder[at + step], holder[at]
            total = plus(total, times[move, 0], load(rows, holder[at]))
            own += times[move, 1] * squares[holder[at]]
            scale += times[move, 0] ** 2 * squares[holder[at]]
        for row in range(last - contrasts, last):
            state, reverse = draw(state, 2 if tried else 1)
            total = plus(total, 1 - 2 * reverse, load(rows, row))
        length = dot(total, total)
        if not tried:
            observed = length - own - 1e-4 * (length + scale) - 1e-9  # a tie counts, however it was rounded
        elif length - own >= observed:
            hits += 1
            if hits == _ENOUGH_HITS:
                break
    return hits, tried
