"""The paper's ten measures, for two synsets (Eq. 3 to 14), two words (Eq. 2) and two titles (Eq. 1).

The compiled functions share one file because numba renews its cache only when a function's own file changes.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np
from numba import njit

from citeshift_graph.titles import taxonomy, wordnet
from citeshift_graph.titles.catalogue import WORDNET, Parameters
from citeshift_graph.titles.taxonomy import Taxonomy

WP, LI, LIU1, LIU2, HAO, GAO, HADJ1, HADJ2, SANCHEZ, ZHOU = range(len(WORDNET))
MEASURES = len(WORDNET)
DEEPEST = 19
MOST_SENSES = 33
UNKNOWN = -1
# In Eq. 1 every word score runs from 0 to 1, so that one threshold serves all measures.
_SCALES = np.array([{"hao": 2, "sanchez": math.e - 1}.get(name, 1.0) for name in WORDNET])
_REMEMBERED_PAIRS = 65_521  # a prime, so that word pairs spread evenly over the slots
# Without checks for a division by zero, numba can also drop its reference counting from the inner loops.
compiled = njit(cache=True, error_model="numpy")


def li(length: int, height: int, alpha: float, beta: float) -> float:
    """Eq. 4. `length` is the path between two synsets and `height` the depth of their subsumer."""
    return math.exp(-alpha * length) * math.tanh(beta * height)


def hao(length: int, height: int, alpha: float, beta: float) -> float:
    """Eq. 5. Only with the depth halved to a whole number do the paper's tables come out."""
    divisor = length + height // 2 + alpha
    return (1 - length / (length + height + beta)) * height / divisor if divisor else 2.0


def liu1(length: int, height: int) -> float:
    """Eq. 6."""
    return 0.5 * height / (0.5 * height + 0.55 * length) if length else 1.0


def liu2(length: int, height: int) -> float:
    """Eq. 7."""
    shared, apart = math.expm1(0.25 * height), math.expm1(0.25 * length)
    return shared / (shared + apart) if length else 1.0


def gao(length: int, height: int) -> float:
    return math.exp(-0.65 * length * (DEEPEST / (DEEPEST + height)) ** 3.4)


def _path_table(parameters: Parameters) -> np.ndarray:
    """All that depends on the path alone, by its length and height. For Zhou, that is its first term."""
    table = np.zeros((2 * DEEPEST + 1, DEEPEST + 1, MEASURES))
    for length, height in np.ndindex(table.shape[:2]):
        scores = table[length, height]
        scores[LI] = li(length, height, parameters.li_alpha, parameters.li_beta)
        scores[LIU1], scores[LIU2] = liu1(length, height), liu2(length, height)
        scores[HAO] = hao(length, height, parameters.hao_alpha, parameters.hao_beta)
        scores[GAO] = gao(length, height)
        scores[ZHOU] = 1 - 0.5 * math.log(length + 1) / math.log(2 * (DEEPEST - 1))
    return table


@compiled
def _subsumer(starts: np.ndarray, ancestors: np.ndarray, a: int, b: int) -> int:
    i, j = starts[a], starts[b]
    while True:
        x, y = ancestors[i], ancestors[j]
        if x == y:
            return x
        i += x < y  # no branch, which the processor would guess wrong half the time
        j += y < x


@compiled
def _ratio(values: np.ndarray, a: int, b: int, subsumer: int) -> float:
    """The form that Wu and Palmer's measure (Eq. 3) and Lin's (Eq. 11) share."""
    shared, total = values[subsumer], values[a] + values[b]
    return 1.0 if a == b else 2 * shared / total if total else 0.0


@compiled
def _best_senses(tree: Taxonomy, paths: np.ndarray, x: int, y: int, best: np.ndarray) -> None:
    """Eq. 2: fills `best` with each measure's maximum over the senses of two nouns."""
    if x == UNKNOWN or y == UNKNOWN:
        best[:] = 0.0
        return
    senses_x = tree.senses[tree.sense_starts[x] : tree.sense_starts[x + 1]]
    senses_y = tree.senses[tree.sense_starts[y] : tree.sense_starts[y + 1]]
    polysemy = max(len(senses_x), len(senses_y)) / MOST_SENSES
    depth, seco = tree.depth, tree.ic_seco
    best[:] = -np.inf
    for a in senses_x:
        for b in senses_y:
            s = _subsumer(tree.ancestor_starts, tree.ancestors, a, b)
            height = depth[s]
            length = depth[a] + depth[b] - 2 * height
            for measure in range(LI, GAO + 1):
                best[measure] = max(best[measure], paths[length, height, measure])
            hadj1 = abs(_ratio(depth, a, b, s) - polysemy) * _ratio(tree.specificity, a, b, s)
            zhou = paths[length, height, ZHOU] - 0.25 * (seco[a] + seco[b] - 2 * seco[s])
            best[WP] = max(best[WP], _ratio(tree.depth_share, a, b, s))
            best[HADJ1] = max(best[HADJ1], hadj1)
            best[HADJ2] = max(best[HADJ2], _ratio(tree.ic_hadj, a, b, s))
            best[SANCHEZ] = max(best[SANCHEZ], _ratio(tree.ic_sanchez, a, b, s))
            best[ZHOU] = max(best[ZHOU], zhou)
    best[SANCHEZ] = math.expm1(best[SANCHEZ])  # Eq. 13 only rises, so it can follow the maximum
    if x == y:
        best[HADJ1] = 1.0


@compiled
def _word_pairs(tree: Taxonomy, paths: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    scores = np.empty((len(first), MEASURES))
    for pair in range(len(first)):
        _best_senses(tree, paths, first[pair], second[pair], scores[pair])
    return scores


@compiled
def _title_pairs(
    tree: Taxonomy,
    paths: np.ndarray,
    rows: np.ndarray,
    starts: np.ndarray,
    nouns: np.ndarray,
    pairs: np.ndarray,
) -> np.ndarray:
    scores = np.full((len(pairs), MEASURES), np.nan)
    slots = min(_REMEMBERED_PAIRS, len(rows) ** 2)
    remembered_pair = np.full(slots, -1)
    remembered, raw = np.empty((slots, MEASURES)), np.empty(MEASURES)
    best = np.empty((2 * np.diff(starts).max(), MEASURES))  # a row for each noun of the two titles
    for pair in range(len(pairs)):
        first, second = starts[pairs[pair, 0]], starts[pairs[pair, 1]]
        in_first, in_second = starts[pairs[pair, 0] + 1] - first, starts[pairs[pair, 1] + 1] - second
        if not in_first or not in_second:
            continue
        best[: in_first + in_second] = 0.0
        for i in range(in_first):
            for j in range(in_second):
                x, y = nouns[first + i], nouns[second + j]
                if x == y:  # even outside WordNet
                    best[i] = best[in_first + j] = 1.0
                    continue
                if rows[x] == UNKNOWN or rows[y] == UNKNOWN:
                    continue
                key = min(x, y) * len(rows) + max(x, y)
                slot = key % slots
                if remembered_pair[slot] != key:
                    remembered_pair[slot] = key
                    _best_senses(tree, paths, rows[x], rows[y], raw)
                    for measure in range(MEASURES):
                        remembered[slot, measure] = min(raw[measure] / _SCALES[measure], 1.0)
                for measure in range(MEASURES):
                    best[i, measure] = max(best[i, measure], remembered[slot, measure])
                    best[in_first + j, measure] = max(best[in_first + j, measure], remembered[slot, measure])
        for measure in range(MEASURES):
            both_ways = 0.0
            for noun in range(in_first + in_second):
                both_ways += best[noun, measure]
            scores[pair, measure] = both_ways / (2 * max(in_first, in_second))
    return scores


def _rows(words: Iterable[str]) -> np.ndarray:
    known = wordnet.lemmas("noun")
    return np.array([known.get(word, UNKNOWN) for word in words], np.int64)


def word_similarity(first: Sequence[str], second: Sequence[str], parameters: Parameters) -> np.ndarray:
    """Eq. 2, one row a pair of lemmas and one column a measure. 0 where either is no noun of WordNet."""
    return _word_pairs(taxonomy.nouns(), _path_table(parameters), _rows(first), _rows(second))


def title_similarity(nouns: Sequence[Sequence[str]], pairs: np.ndarray, parameters: Parameters) -> np.ndarray:
    """Eq. 1, the mean of its two directions, for pairs of positions in `nouns`. NaN where either has none."""
    numbers: dict[str, int] = {}
    flat = np.array([numbers.setdefault(noun, len(numbers)) for title in nouns for noun in title], np.int64)
    starts = taxonomy.starts_of([len(title) for title in nouns])
    pairs = np.ascontiguousarray(pairs, np.int64)
    return _title_pairs(taxonomy.nouns(), _path_table(parameters), _rows(numbers), starts, flat, pairs)
