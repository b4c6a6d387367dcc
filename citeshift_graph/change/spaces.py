"""One vector space a period, their alignment (Eq. 2) and the change score (Eq. 3)."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from citeshift_graph.change import sgns
from citeshift_graph.change.corpus import count_tokens, read_tokens


@dataclass(frozen=True)
class Training:
    """All that a worker needs to train one space."""

    file: Path
    starts: np.ndarray
    ends: np.ndarray
    vocabulary: np.ndarray  # token numbers, the most frequent first
    counts: np.ndarray
    window: int
    seed: int
    trainer: str = "numba"
    sharing: int = sgns.SHARING

    def text(self) -> sgns.Text:
        tokens = read_tokens(self.file)
        rows = np.full(tokens.max() + 1, -1, np.int32)
        rows[self.vocabulary] = np.arange(len(self.vocabulary))
        return sgns.Text(tokens, self.starts, self.ends, rows, self.counts)


@dataclass(frozen=True)
class Space:
    vocabulary: np.ndarray
    counts: np.ndarray
    vectors: np.ndarray

    def rows(self, tokens: np.ndarray) -> np.ndarray:
        """Where these tokens, which must all be in the vocabulary, have their vectors."""
        order = np.argsort(self.vocabulary)
        return order[np.searchsorted(self.vocabulary, tokens, sorter=order)]


def vocabulary(
    file: Path, starts: np.ndarray, ends: np.ndarray, least: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The tokens that occur at least `least[token]` times, the most frequent first, and their counts."""
    counts = count_tokens(read_tokens(file), starts, ends, len(least))
    tokens = np.flatnonzero(counts >= least)
    tokens = tokens[np.argsort(-counts[tokens], kind="stable")]
    return tokens, counts[tokens]


def warm_up() -> None:
    """Has a worker load the kernel, or compile it the first time, while the sentences are being read."""
    tokens = np.zeros(1, np.int32)
    tokens.flags.writeable = False  # as a mapped file is: numba compiles anew for the other kind
    sgns.with_numba(sgns.Text(tokens, np.array([0]), np.array([1]), tokens.copy(), np.array([1])), 1, 0)


def train(task: Training) -> Space:
    if task.trainer == "gensim":
        vectors = sgns.with_gensim(task.text(), task.window, task.seed)
    else:
        vectors = sgns.with_numba(task.text(), task.window, task.seed, task.sharing)
    return Space(task.vocabulary, task.counts, vectors)


def align(space: Space, onto: Space) -> Space:
    """Orthogonal Procrustes on the unit vectors of the tokens that both have. It keeps every cosine."""
    _, ours, theirs = np.intersect1d(space.vocabulary, onto.vocabulary, return_indices=True)
    left, _, right = np.linalg.svd((unit(space.vectors[ours]).T @ unit(onto.vectors[theirs])).astype(float))
    return replace(space, vectors=space.vectors @ (left @ right).astype(np.float32))


def score(before: Space, after: Space, tokens: np.ndarray) -> np.ndarray:
    earlier, later = (unit(space.vectors[space.rows(tokens)].astype(float)) for space in (before, after))
    return np.maximum(1 - (earlier * later).sum(axis=1), 0)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length 1; a row of zeros stays as it is."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
