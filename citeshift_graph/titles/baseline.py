"""What similarity to expect of works that are cited as often but never together, and `relation` from that."""

import math
import random
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

DRAWS = 10_000
TOLERANCES = (0.0, 0.1, 0.25)  # how far a stand-in's citers may differ in number, tried in turn
_TRIES = 15

# The title measures, best first by Spearman on STS-B.
BEST_FIRST = (
    "neural",
    "tfidf",
    "hadj1",
    "hao",
    "gao",
    "li",
    "wp",
    "sanchez",
    "zhou",
    "liu1",
    "hadj2",
    "liu2",
)
ALIKE_QUANTILE, UNLIKE_QUANTILE = 0.95, 0.5
FEWEST_PAIRS = 20  # distinct ones; fewer have no 95th percentile
FEWEST_SAME_SENTENCE = 2  # citing papers, so that one author's sentence decides nothing
RELATIONS = ("alike", "complementary", "unknown")
ALIKE, COMPLEMENTARY, UNKNOWN = RELATIONS


def draw(citers: Sequence[np.ndarray], pairs: np.ndarray, seed: int) -> np.ndarray:
    """For each of DRAWS co-cited pairs, two works of `pairs` that are cited as often and share no citer.

    `citers` has each work's citing papers. A pair for which none is found is left out.
    """
    if not len(pairs):
        return pairs
    generator = random.Random(seed)
    works = sorted(np.unique(pairs).tolist(), key=lambda work: len(citers[work]))
    counts = [len(citers[work]) for work in works]

    @lru_cache(2 * DRAWS)
    def citing(work: int) -> set[int]:
        return set(citers[work].tolist())

    def peers(work: int, tolerance: float) -> tuple[int, int]:
        count = len(citers[work])
        return bisect_left(counts, count / (1 + tolerance)), bisect_right(counts, count * (1 + tolerance))

    def stand_ins(first: int, second: int) -> tuple[int, int] | None:
        for tolerance in TOLERANCES:
            among_first, among_second = peers(first, tolerance), peers(second, tolerance)
            for _ in range(_TRIES):
                a, b = works[generator.randrange(*among_first)], works[generator.randrange(*among_second)]
                if a != b and citing(a).isdisjoint(citing(b)):
                    return min(a, b), max(a, b)
        return None

    # Evenly spaced, so that each pair has its turn where there are few.
    models = pairs[np.arange(DRAWS) * len(pairs) // DRAWS].tolist()
    return np.array([found for model in models if (found := stand_ins(*model))], np.int64).reshape(-1, 2)


def distinct(pairs: np.ndarray, values: np.ndarray) -> int:
    """How many different pairs have a value. One that is drawn twice weighs double, but counts once."""
    return len(np.unique(pairs[~np.isnan(values)], axis=0))


@dataclass(frozen=True)
class Rule:
    measure: str
    alike_above: float
    unlike_up_to: float


def rule(baseline_pairs: np.ndarray, baseline: Mapping[str, np.ndarray]) -> Rule | None:
    """The cut-offs of the best title measure that has enough of a baseline."""
    for measure in BEST_FIRST:
        values = baseline.get(measure, np.full(len(baseline_pairs), math.nan))
        if distinct(baseline_pairs, values) >= FEWEST_PAIRS:
            alike, unlike = np.nanquantile(values, [ALIKE_QUANTILE, UNLIKE_QUANTILE])
            return Rule(measure, float(alike), float(unlike))
    return None


def relations(by: Rule | None, scores: Mapping[str, np.ndarray], same_sentence: np.ndarray) -> np.ndarray:
    found = np.full(len(same_sentence), UNKNOWN, object)
    if by:
        found[scores[by.measure] > by.alike_above] = ALIKE
        found[(scores[by.measure] <= by.unlike_up_to) & (same_sentence >= FEWEST_SAME_SENTENCE)] = (
            COMPLEMENTARY
        )
    return found
