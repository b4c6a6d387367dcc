"""How alike the sentences are that cite two works, apart from those that cite both."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd
from numba import njit

from citeshift_graph.titles import tfidf
from citeshift_graph.titles.similarity import DECIMALS
from citeshift_graph.titles.taxonomy import starts_of

MOST_SENTENCES = 100  # of one work, so that a classic costs no more than any other


def _sample(sentences: np.ndarray) -> np.ndarray:
    size = min(len(sentences), MOST_SENTENCES)
    return sentences[np.arange(size) * len(sentences) // max(size, 1)]


@njit(cache=True)
def _add_sentences(
    profile: np.ndarray, touched: np.ndarray, rows: np.ndarray, barred: np.ndarray, sentences: tuple
) -> int:
    """Adds up the rows that are not `barred`. Lists the terms it met in `touched`, and gives their number."""
    names, starts, terms, weights = sentences
    met = 0
    for row in rows:
        at = np.searchsorted(barred, names[row])
        if at < len(barred) and barred[at] == names[row]:
            continue
        for cell in range(starts[row], starts[row + 1]):
            if not profile[terms[cell]]:
                touched[met] = terms[cell]
                met += 1
            profile[terms[cell]] += weights[cell]
    return met


@njit(cache=True)
def _cosines(pairs: np.ndarray, sampled: tuple, citing: tuple, sentences: tuple, width: int) -> np.ndarray:
    (row_starts, rows), (name_starts, names) = sampled, citing
    profiles, touched = np.zeros((2, width)), np.empty((2, width), np.int32)
    met, found = np.zeros(2, np.int64), np.full(len(pairs), np.nan)
    for pair in range(len(pairs)):
        for side in range(2):
            work, other = pairs[pair, side], pairs[pair, 1 - side]
            own, barred = (
                rows[row_starts[work] : row_starts[work + 1]],
                names[name_starts[other] : name_starts[other + 1]],
            )
            met[side] = _add_sentences(profiles[side], touched[side], own, barred, sentences)
        product = first_square = second_square = 0.0
        for term in touched[0, : met[0]]:
            product += profiles[0, term] * profiles[1, term]
            first_square += profiles[0, term] ** 2
            profiles[0, term] = 0.0
        for term in touched[1, : met[1]]:
            second_square += profiles[1, term] ** 2
            profiles[1, term] = 0.0
        if met[0] and met[1]:
            found[pair] = product / np.sqrt(first_square * second_square)
    return found


def similarity(
    sentences: Sequence[np.ndarray], texts_of: Callable[[list[int]], Iterable[str]], pairs: np.ndarray
) -> np.ndarray:
    """The cosine between the sums of two works' TF-IDF sentence vectors. NaN where either has none left.

    `sentences` has the numbers of each work's citing sentences, in an order that does not depend on loading.
    `texts_of` is asked once, for those that are needed.
    """
    if not any(map(len, sentences)):
        return np.full(len(pairs), np.nan)
    samples = [_sample(own) for own in sentences]
    rows, names = pd.factorize(np.concatenate(samples))
    matrix = tfidf.vectors(texts_of(names.tolist()))
    return _cosines(
        np.ascontiguousarray(pairs, np.int64),
        (starts_of([len(own) for own in samples]), rows),
        (starts_of([len(own) for own in sentences]), np.concatenate([np.sort(own) for own in sentences])),
        (names, matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data),
        matrix.shape[1],
    ).round(DECIMALS)
