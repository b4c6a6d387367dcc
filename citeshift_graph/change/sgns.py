"""Skip-gram with negative sampling (He & Chen's Eq. 1), in a kernel of our own and in gensim.

Both take gensim's defaults where the paper is silent. The kernel differs in one way: a few words of a
window share their negatives and are updated together (Ji et al. 2016).
"""

import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit

from citeshift_graph.change.simd import dot, draw, load, padded, plus, prefetch, store

DIMENSIONS = 100
NEGATIVES = 5
EPOCHS = 5
SHARING = 4  # more words to one draw of negatives are faster, but their noise raises the change score
_SAMPLE = 1e-3
_FIRST_RATE, _LAST_RATE = 0.025, 0.0001
_LONGEST = 10_000  # gensim reads no longer a sequence at once
_TARGETS = NEGATIVES + 1
_CHANCES = 1 << 24


class Text(NamedTuple):
    """Sequence i is `tokens[starts[i]:ends[i]]`. Token t is word `rows[t]`, or is left out where that is -1."""

    tokens: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    rows: np.ndarray
    counts: np.ndarray  # of each word


def with_numba(text: Text, window: int, seed: int, sharing: int = SHARING) -> np.ndarray:
    counts, words = text.counts, len(text.counts)
    random = np.random.default_rng(seed)
    inputs = padded(words, (random.random((words, DIMENSIONS), np.float32) * 2 - 1) / DIMENSIONS)
    often = counts / (_SAMPLE * counts.sum())
    kept = (np.minimum((np.sqrt(often) + 1) / often, 1) * _CHANCES).astype(np.int32)
    shares = np.cumsum(counts**0.75)
    slots = max(1 << 16, 16 * words)
    noise = np.searchsorted(shares, (np.arange(slots) + 0.5) * (shares[-1] / slots)).astype(np.int32)
    state = random.integers(1 << 63, dtype=np.uint64)
    _train(*text[:4], kept, noise, inputs, padded(words), padded(_TARGETS), window, sharing, state)
    return inputs[:, :DIMENSIONS].copy()


def with_gensim(text: Text, window: int, seed: int) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        write_lines(text, Path(folder) / "corpus.txt")
        return gensim_on_lines(Path(folder) / "corpus.txt", len(text.counts), window, seed)


def write_lines(text: Text, path: Path) -> None:
    with path.open("w", encoding="ascii") as file:
        for start, end in zip(text.starts, text.ends, strict=True):
            words = text.rows[text.tokens[start:end]]
            file.write(" ".join(map(str, words[words >= 0].tolist())) + "\n")


def gensim_on_lines(path: Path, words: int, window: int, seed: int) -> np.ndarray:
    from gensim.models import Word2Vec

    model = Word2Vec(
        corpus_file=str(path),
        sg=1,
        vector_size=DIMENSIONS,
        negative=NEGATIVES,
        window=window,
        epochs=EPOCHS,
        min_count=1,
        workers=1,  # with more, no two runs are the same
        seed=seed,
    )
    return model.wv[list(map(str, range(words)))]


@njit(cache=True, nogil=True, error_model="numpy")
def _train(
    tokens: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    rows: np.ndarray,
    kept: np.ndarray,
    noise: np.ndarray,
    inputs: np.ndarray,
    outputs: np.ndarray,
    before: np.ndarray,
    window: int,
    sharing: int,
    state: np.uint64,
) -> None:
    words = np.empty(_LONGEST, np.int32)
    parts = np.empty((_LONGEST * (2 * window // sharing + 1), 3), np.int32)
    targets = np.zeros((len(parts) + 1) * _TARGETS, np.int32)  # for each part, its word and its negatives
    around = np.empty(2 * window + 1, np.int32)
    steps = np.zeros((2 * window + 1) * _TARGETS + 16, np.float32)
    labels = np.zeros_like(steps)
    labels[::_TARGETS] = 1
    total, done = EPOCHS * (ends - starts).sum(), 0
    for _ in range(EPOCHS):
        for sequence in range(len(starts)):
            for first in range(starts[sequence], ends[sequence], _LONGEST):
                last = min(first + _LONGEST, ends[sequence])
                rate = np.float32(_FIRST_RATE - (_FIRST_RATE - _LAST_RATE) * done / total)
                done += last - first
                length = 0
                for at in range(first, last):
                    word = rows[tokens[at]]
                    if word >= 0:
                        state, chance = draw(state, _CHANCES)
                        words[length] = word
                        length += chance < kept[word]
                if length < 2:
                    continue
                state, count = _draw_parts(
                    words[:length], inputs, noise, window, sharing, parts, targets, state
                )
                for part in range(count):
                    centre, low, size = parts[part, 0], parts[part, 1], parts[part, 2]
                    for near in range(size):
                        around[near] = words[low + near + (low + near >= centre)]
                    _step(
                        inputs, outputs, before, around, size, targets, part * _TARGETS, steps, labels, rate
                    )


@njit(inline="always")
def _draw_parts(
    words: np.ndarray,
    inputs: np.ndarray,
    noise: np.ndarray,
    window: int,
    sharing: int,
    parts: np.ndarray,
    targets: np.ndarray,
    state: np.uint64,
) -> tuple[np.uint64, int]:
    """Cuts each word's window into parts with negatives of their own. Drawn ahead, they can be prefetched."""
    count = 0
    for centre in range(len(words)):
        prefetch(inputs, words[centre])
        state, shrink = draw(state, window)
        low, high = max(0, centre - window + shrink), min(len(words) - 1, centre + window - shrink)
        for start in range(low, high, sharing):
            parts[count, 0], parts[count, 1], parts[count, 2] = centre, start, min(sharing, high - start)
            targets[count * _TARGETS] = words[centre]
            for k in range(1, _TARGETS):
                state, slot = draw(state, len(noise))
                targets[count * _TARGETS + k] = noise[slot]
            count += 1
    return state, count


@njit(inline="always")
def _step(
    inputs: np.ndarray,
    outputs: np.ndarray,
    before: np.ndarray,
    around: np.ndarray,
    size: int,
    targets: np.ndarray,
    first: int,
    steps: np.ndarray,
    labels: np.ndarray,
    rate: np.float32,
) -> None:
    """One gradient step: the `size` words of `around` predict `targets[first]` and not its negatives."""
    for k in range(_TARGETS):
        prefetch(outputs, targets[first + _TARGETS + k])
        target = load(outputs, targets[first + k])
        store(before, k, target)
        for near in range(size):
            steps[near * _TARGETS + k] = dot(target, load(inputs, around[near]))
    for at in range((size * _TARGETS + 15) // 16 * 16):  # whole vectors, so that no scalar tail is left
        steps[at] = (labels[at] - _sigmoid(steps[at])) * rate
    for k in range(_TARGETS):
        if k and targets[first + k] == targets[first]:
            for near in range(size):
                steps[near * _TARGETS + k] = 0
        target = load(outputs, targets[first + k])
        for near in range(size):
            target = plus(target, steps[near * _TARGETS + k], load(inputs, around[near]))
        store(outputs, targets[first + k], target)
    for near in range(size):
        word = load(inputs, around[near])
        for k in range(_TARGETS):
            word = plus(word, steps[near * _TARGETS + k], load(before, k))
        store(inputs, around[near], word)


@njit(inline="always")
def _sigmoid(x: np.float32) -> np.float32:
    """A Padé approximant, within 0.001 everywhere. Unlike `exp` or a table, it vectorises."""
    one = np.float32
    x = min(max(x, one(-7)), one(7))
    square = x * x
    above = one(15120) + square * (one(420) + square)
    below = one(60480) + square * (one(6720) + square * one(60))
    return one(0.5) + x * above / below
