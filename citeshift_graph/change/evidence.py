"""Drift with its test and its words, and the trend test, for many works."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from scipy import sparse

from citeshift_graph.change import drift, permutation
from citeshift_graph.change.false_discovery import q_values
from citeshift_graph.change.shift import corpus_shift, weighted_means
from citeshift_graph.change.usage import Usage, changes
from citeshift_graph.change.words import Words

Findings = dict[int, dict[str, Any]]  # by the work's token number
_Claim = Iterator[permutation.Test]

_FEWEST_TREND_GROUPS = 4
_SHIFT_SAMPLE = 2000  # works


class _Cells(NamedTuple):
    """How each author group used one work at each time, net of the corpus's shift. Sorted by both."""

    work: int
    vectors: np.ndarray
    group: np.ndarray
    time: np.ndarray
    tokens: sparse.csr_array
    shift: np.ndarray  # by time


class Evidence:
    def __init__(self, usage: Usage, groups: np.ndarray, seed: int) -> None:
        self._usage, self._groups, self._seed = usage, groups, seed

    def drifts(self, comparisons: Sequence[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> list[Findings]:
        """Each comparison is its works and the articles before and after. `q` is over them all."""
        found: list[Findings] = [{work: {} for work in works.tolist()} for works, _, _ in comparisons]
        tested: list[dict[str, Any]] = []

        def claims(findings: Findings, works: np.ndarray, *sides: np.ndarray) -> Iterator[_Claim]:
            words = Words(self._usage, *sides)
            for cells in self._cells(works, np.select(sides, [0, 1], -1)):
                later = cells.time == 1
                finding = findings[cells.work] = {
                    "groups_before": int((~later).sum()),
                    "groups_after": int(later.sum()),
                }
                if min(finding.values()) >= drift.FEWEST_GROUPS:
                    finding |= drift.estimate(cells.vectors, cells.group, later)._asdict()
                    finding |= words.gained_and_lost(cells.tokens, cells.vectors, later)
                    tested.append(finding)
                    yield self._claim(cells)

        pairs = [(findings, *pair) for findings, pair in zip(found, comparisons, strict=True) if len(pair[0])]
        _note(tested, permutation.p_values(claim for pair in pairs for claim in claims(*pair)))
        return found

    def trends(self, works: np.ndarray, years: np.ndarray) -> Findings:
        """`years` is by article, and -1 for one that is left out."""
        found: Findings = {}
        first_year = int(years[years >= 0].min())

        def claims() -> Iterator[_Claim]:
            for cells in self._cells(works, np.maximum(years - first_year, -1)):
                groups = np.count_nonzero(changes(cells.group))
                first, last = (first_year + int(time) for time in (cells.time.min(), cells.time.max()))
                if groups >= _FEWEST_TREND_GROUPS and first < last:
                    found[cells.work] = {"groups": int(groups), "first_year": first, "last_year": last}
                    yield self._claim(cells)

        p = permutation.p_values(claims() if len(works) else ())
        _note(list(found.values()), p)
        return found

    def _claim(self, cells: _Cells) -> _Claim:
        """That the work moved against the corpus, and that it moved at all."""
        seed = self._seed << 32 | crc32(self._usage.corpus.keys[cells.work].encode())
        yield permutation.prepare(cells.vectors, cells.group, cells.time, seed)
        if cells.shift.any():
            yield permutation.prepare(cells.vectors + cells.shift[cells.time], cells.group, cells.time, seed)

    def _cells(self, works: np.ndarray, times: np.ndarray) -> Iterator[_Cells]:
        """`times` is by article, and -1 for one that is left out."""
        sample = works[:: -(-len(works) // _SHIFT_SAMPLE)]
        sampled = list(self._usage.of(sample, times >= 0))
        if not sampled:
            return
        work, article, vectors = (np.concatenate([uses[part] for uses in sampled]) for part in range(3))
        shift = corpus_shift(vectors, work.astype(np.int64), times[article], times.max() + 1)
        for uses in sampled if len(sample) == len(works) else self._usage.of(works, times >= 0):
            keys = np.stack([uses.work, self._groups[uses.article], times[uses.article]])
            order = np.lexsort(keys[::-1])
            opens = changes(*keys[:, order])
            work, group, time = keys[:, order[opens]]
            averaging = weighted_means(opens.cumsum()[np.argsort(order)] - 1, len(work), np.ones(len(order)))
            means, tokens = averaging @ uses.vectors - shift[time], averaging @ uses.tokens
            for start, end in pairwise([*np.flatnonzero(changes(work)).tolist(), len(work)]):
                own = slice(start, end)
                yield _Cells(int(work[start]), means[own], group[own], time[own], tokens[own], shift)


def _note(findings: list[dict[str, Any]], p: np.ndarray) -> None:
    for finding, own_p, own_q in zip(findings, p.tolist(), q_values(p).tolist(), strict=True):
        finding |= {"p": own_p, "q": own_q}
