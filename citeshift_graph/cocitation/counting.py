"""Co-citation counts as sparse products, a block of works at a time.

A citation matrix has a row for each citing paper, a column for each cited work, and ones.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Integers = NDArray[np.integer]

BLOCK_CELLS = 4_000_000


def incidence(rows: Integers, columns: Integers, shape: tuple[int, int]) -> sparse.csr_array:
    """A one wherever a row and a column are named together, however often."""
    cells = (np.ones(len(rows), bool), (rows.astype(np.int32), columns.astype(np.int32)))
    return sparse.csr_array(cells, shape=shape).astype(np.int32)


def runs(costs: Integers, budget: int) -> list[slice]:
    """Cuts a sequence into runs that each cost about `budget`, or more if one item does."""
    _, starts = np.unique((np.cumsum(costs) - costs) // budget, return_index=True)
    return [slice(start, stop) for start, stop in zip(starts, [*starts[1:], len(costs)], strict=False)]


def blocks(citations: sparse.csr_array) -> list[slice]:
    """Runs of works whose citing papers have about BLOCK_CELLS references in all, which bounds a product."""
    return runs(citations.T @ np.diff(citations.indptr).astype(np.int64), BLOCK_CELLS)


@dataclass(frozen=True)
class Survey:
    frequencies: dict[int, int]  # the number of pairs with each count, in order of count
    strongest: Integers  # each work's highest count with any other

    def pairs(self, min_count: int) -> int:
        return sum(pairs for count, pairs in self.frequencies.items() if count >= min_count)

    def works(self, min_count: int) -> Integers:
        return np.flatnonzero(self.strongest >= min_count)


def survey(citations: sparse.csr_array) -> Survey:
    """Looks at every pair and keeps none.

    Pairs that were co-cited once follow by subtraction, so works with one citer, which are most works,
    enter no product.
    """
    lengths = np.diff(citations.indptr).astype(np.int64)
    strongest = (citations.T @ (lengths > 1) > 0).astype(np.int64)
    recurring = np.flatnonzero(citations.sum(axis=0) > 1)
    among = citations[:, recurring]
    by_work = among.T.tocsr()
    frequencies: Counter[int] = Counter()
    for block in blocks(among):
        first, second, count = _above_diagonal(by_work[block] @ among, block, 2)
        for works in (first, second):
            np.maximum.at(strongest, recurring[works], count.astype(np.int64))
        values, pairs = np.unique(count, return_counts=True)
        frequencies.update(dict(zip(values.tolist(), pairs.tolist(), strict=True)))
    repeated = sum(count * pairs for count, pairs in frequencies.items())
    frequencies[1] = int((lengths * (lengths - 1) // 2).sum()) - repeated
    return Survey(dict(sorted((+frequencies).items())), strongest)


def _above_diagonal(product: sparse.csr_array, block: slice, least: int) -> tuple[Integers, ...]:
    cells = np.flatnonzero(product.data >= least)
    first = np.searchsorted(product.indptr, cells, side="right") - 1 + block.start
    second = product.indices[cells]
    above = first < second
    return first[above], second[above], product.data[cells[above]]


class Proximity:
    """Counts the papers that cite two works in one passage: once a paper, however many passages do."""

    def __init__(self, works: Integers, papers: Integers, passages: Integers, size: int) -> None:
        """Takes one entry a mention. A passage's number need only be unique within its paper."""
        works, papers = works.astype(np.int64), papers.astype(np.int64)
        passage, passage_count = _numbered(papers, passages)
        citation, citation_count = _numbered(works, papers)
        self._citations_of_work = incidence(works, citation, (size, citation_count))
        self._passages_of_citation = incidence(citation, passage, (citation_count, passage_count))
        self._works_in_passage = incidence(passage, works, (passage_count, size))

    def counts(self, block: slice) -> sparse.csr_array:
        of_work = self._citations_of_work[block]
        citations = np.unique(of_work.indices)
        neighbours = self._passages_of_citation[citations] @ self._works_in_passage
        neighbours.data[:] = 1
        return of_work[:, citations] @ neighbours


def _numbered(major: Integers, minor: Integers) -> tuple[Integers, int]:
    _, minor = np.unique(minor, return_inverse=True)
    distinct, numbers = np.unique(major * len(minor) + minor, return_inverse=True)
    return numbers, len(distinct)


class Pairs(NamedTuple):
    """Parallel arrays. `first` and `second` are columns of the citation matrix, and `first` is the lower."""

    first: Integers
    second: Integers
    citers: Integers
    full_texts: Integers  # the citers that have sentences
    same_paragraph: Integers
    same_sentence: Integers


def pairs(
    citations: sparse.csr_array,
    full_text: NDArray[np.bool_],
    paragraphs: Proximity,
    sentences: Proximity,
    min_count: int,
) -> Iterator[Pairs]:
    by_work = citations.T.tocsr()
    with_text = sparse.diags_array(full_text, dtype=np.int32) @ citations
    for block in blocks(citations):
        first, second, count = _above_diagonal(by_work[block] @ citations, block, min_count)
        if len(count):
            order = np.lexsort((second, first))
            first, second, count = first[order], second[order], count[order]
            products = by_work[block] @ with_text, paragraphs.counts(block), sentences.counts(block)
            yield Pairs(first, second, count, *(_at(p, first - block.start, second) for p in products))


def _at(matrix: sparse.csr_array, rows: Integers, columns: Integers) -> Integers:
    matrix.sum_duplicates()  # sorts each row, without which every look-up would scan its row
    return matrix[rows, columns]
