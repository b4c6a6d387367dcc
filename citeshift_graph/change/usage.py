"""How each citing article uses a work: one unit vector, in a space that never saw a year."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from citeshift_graph.change import spaces
from citeshift_graph.change.corpus import Corpus, read_tokens
from citeshift_graph.change.plan import MIN_COUNT
from citeshift_graph.change.shift import weighted_means

_WINDOW = 10
_SHARING = 2 * _WINDOW  # the fastest; noise that both periods share does drift no harm
_HALF_WEIGHT = 8  # words before a citation; after it, where the sentence has often moved on, half as many
FEWEST_WORDS = 3  # a table cell that holds little but the citation says nothing of the work's role
_BLOCK_CITATIONS = 100_000


class Uses(NamedTuple):
    """A row for each work and citing article, sorted by both."""

    work: np.ndarray
    article: np.ndarray
    vectors: np.ndarray
    tokens: sparse.csr_array  # the weight of each token of the space in the sentences that cite the work


def training(corpus: Corpus, articles: np.ndarray, seed: int, trainer: str) -> spaces.Training:
    """The citing sentences of all periods, shuffled: ids often follow the year, and training order leaves a trace."""
    starts, ends = corpus.sequences("with-citation", articles)
    least = min(MIN_COUNT, 1 + len(starts) // 100)  # a few hundred sentences cannot spare their rare words
    tokens, counts = spaces.vocabulary(corpus.file, starts, ends, np.full(len(corpus.keys), least))
    order = np.random.default_rng(seed).permutation(len(starts))
    return spaces.Training(
        corpus.file, starts[order], ends[order], tokens, counts, _WINDOW, seed, trainer, _SHARING
    )


class Usage:
    def __init__(self, corpus: Corpus, space: spaces.Space) -> None:
        self.corpus, self.space = corpus, space
        self._columns = np.full(len(corpus.keys), -1, np.int32)
        self._columns[space.vocabulary] = np.arange(len(space.vocabulary))
        words = np.diff(corpus.bounds) - 1 - np.bincount(corpus.cited_in, minlength=len(corpus.article))
        telling = np.flatnonzero(words[corpus.cited_in] >= FEWEST_WORDS)
        self._citations = telling[np.argsort(corpus.cited[telling], kind="stable")]
        self._first = np.cumsum(np.append(0, np.bincount(corpus.cited[telling], minlength=len(corpus.keys))))
        self.rarity = np.log1p(np.count_nonzero(changes(corpus.cited_in)) / space.counts)
        self.vectors = _whitened(space)
        self.vectors *= self.rarity[:, None]

    def of(self, works: np.ndarray, articles: np.ndarray) -> Iterator[Uses]:
        """The uses in the articles marked true, a block of works at a time."""
        block = np.cumsum(self._first[works + 1] - self._first[works]) // _BLOCK_CITATIONS
        for some in np.split(works, np.flatnonzero(np.diff(block)) + 1):
            citations = self._citations[_ranges(self._first[some], self._first[some + 1])]
            citations = citations[articles[self.corpus.article[self.corpus.cited_in[citations]]]]
            if not len(citations):
                continue
            citations = citations[changes(self.corpus.cited[citations], self.corpus.cited_in[citations])]
            work, article = self.corpus.cited[citations], self.corpus.article[self.corpus.cited_in[citations]]
            opens = changes(work, article)
            sentences = self._sentences(citations)
            averaging = weighted_means(opens.cumsum() - 1, opens.sum(), np.ones(len(opens)))
            vectors = spaces.unit(averaging @ spaces.unit(sentences @ self.vectors))
            yield Uses(work[opens], article[opens], vectors, averaging @ sentences)

    def _sentences(self, citations: np.ndarray) -> sparse.csr_array:
        """A row for each citation: the other tokens of its sentence, weighted by their nearness to it."""
        corpus = self.corpus
        starts, ends = (
            corpus.bounds[corpus.cited_in[citations]],
            corpus.bounds[corpus.cited_in[citations] + 1],
        )
        lengths = ends - starts
        tokens = read_tokens(corpus.file)[_ranges(starts, ends)]
        words_so_far = np.cumsum(~corpus.is_work[tokens], dtype=np.int32)
        away = words_so_far - np.repeat(
            words_so_far[lengths.cumsum() - ends + corpus.cited_at[citations]], lengths
        )
        weights = _HALF_WEIGHT / (_HALF_WEIGHT + np.maximum(-away, 2 * away).astype(np.float32))
        columns = self._columns[tokens]
        kept = (columns >= 0) & (tokens != np.repeat(corpus.cited[citations], lengths))
        bounds = np.append(0, kept.cumsum()[lengths.cumsum() - 1])
        return sparse.csr_array((weights[kept], columns[kept], bounds), (len(citations), len(self.vectors)))


def changes(*columns: np.ndarray) -> np.ndarray:
    """True for the first row, and for each that differs from the one before."""
    return (np.diff(columns, prepend=-1) != 0).any(axis=0)


def _whitened(space: spaces.Space) -> np.ndarray:
    """Centred, with equal variance in all directions, so that a few broad topics do not drown the fine ones."""
    counts = space.counts.astype(np.float32)
    centred = space.vectors - np.einsum("i,ij->j", counts / counts.sum(), space.vectors)
    variances, axes = np.linalg.eigh(((centred * np.sqrt(counts)[:, None]).T @ centred).astype(float))
    return centred @ (axes / np.sqrt(variances + variances.mean() / 100 + 1e-30) @ axes.T).astype(np.float32)


def _ranges(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The numbers of all the ranges, one after the other."""
    lengths = ends - starts
    return np.arange(lengths.sum()) + np.repeat(ends - lengths.cumsum(), lengths)
