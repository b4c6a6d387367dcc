"""Texts as TF-IDF vectors."""

from array import array
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from scipy import sparse

from citeshift_graph.titles.nouns import lemma
from citeshift_graph.titles.words import is_content, tokens

_NO_TERM = -1
_PAIRS_AT_ONCE = 20_000


class _Columns(dict[str, int]):
    """The column of each token. A plural shares its singular's, and a stop word has none."""

    def __init__(self) -> None:
        self.terms: dict[str, int] = {}

    def __missing__(self, token: str) -> int:
        self[token] = self.terms.setdefault(lemma(token), len(self.terms)) if is_content(token) else _NO_TERM
        return self[token]


def vectors(texts: Iterable[str]) -> sparse.csr_array:
    """One row a text, of length 1, or empty if it has only stop words. Fitted on these texts."""
    columns, found, ends = _Columns(), array("i"), array("q", [0])
    for text in texts:
        found.extend([column for column in map(columns.__getitem__, tokens(text)) if column != _NO_TERM])
        ends.append(len(found))
    size = len(ends) - 1
    matrix = sparse.csr_array((np.ones(len(found)), found, ends), shape=(size, len(columns.terms)))
    matrix.sum_duplicates()
    texts_with_term = np.bincount(matrix.indices, minlength=len(columns.terms))
    matrix.data *= (1 + np.log((1 + size) / (1 + texts_with_term)))[matrix.indices]
    matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    return matrix


def cosines(unit_rows: sparse.csr_array | np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """For pairs of row numbers. NaN where either row is empty."""
    found = np.empty(len(pairs))
    for start, end in pairwise([*range(0, len(pairs), _PAIRS_AT_ONCE), len(pairs)]):
        first, second = pairs[start:end].T
        found[start:end] = (unit_rows[first] * unit_rows[second]).sum(axis=1)
    empty = abs(unit_rows).sum(axis=1) == 0
    found[empty[pairs].any(axis=1)] = np.nan
    return found
