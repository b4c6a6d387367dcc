"""The "is a" taxonomy of nouns, and what the measures need to know about each synset."""

from functools import cache
from typing import NamedTuple

import numpy as np

from citeshift_graph.titles import wordnet


class Taxonomy(NamedTuple):
    """Synsets are numbered deepest first, then by fewest descendants, then by offset.

    Ancestor lists ascend, so the first entry that two lists share is the lowest common subsumer.
    """

    offset: np.ndarray
    depth: np.ndarray  # links on the longest route to the root
    ancestor_starts: np.ndarray
    ancestors: np.ndarray  # a synset is its own first ancestor
    sense_starts: np.ndarray  # by the row of a noun in `wordnet.lemmas`
    senses: np.ndarray
    depth_share: np.ndarray  # Wang and Hirst's depth: the share of synsets that are no deeper
    specificity: np.ndarray  # for TermHypo in Eq. 9
    ic_hadj: np.ndarray  # Eq. 10
    ic_sanchez: np.ndarray  # Eq. 12
    ic_seco: np.ndarray  # for Eq. 14


def starts_of(counts: np.ndarray | list[int]) -> np.ndarray:
    """Where each of several lists begins when they are laid end to end, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(counts, dtype=np.int64)])


def _climb(parent_counts: np.ndarray, parents: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Walks up every route at once. Gives the depths, and each distinct (synset, ancestor)."""
    size = len(parent_counts)
    parent_starts = starts_of(parent_counts)
    depth = np.zeros(size, np.int64)
    origin = reached = np.arange(size)
    steps: list[np.ndarray] = []
    while len(origin):
        depth[origin] = len(steps)
        steps.append(origin * size + reached)
        forks = parent_counts[reached]
        first_link = np.repeat(parent_starts[reached] - starts_of(forks)[:-1], forks)
        origin, reached = np.repeat(origin, forks), parents[first_link + np.arange(len(first_link))]
    links = np.sort(np.concatenate(steps))
    synset, ancestor = np.divmod(links[np.diff(links, prepend=-1) > 0], size)
    return depth, synset, ancestor


@cache
def nouns() -> Taxonomy:
    parent_counts, parents = wordnet.array("parents_counts"), wordnet.array("parents")
    depth, synset, ancestor = _climb(parent_counts, parents)
    size = len(depth)

    def sum_above(values: np.ndarray) -> np.ndarray:
        return np.bincount(synset, values[ancestor])

    def sum_below(values: np.ndarray) -> np.ndarray:
        return np.bincount(ancestor, values[synset])

    ancestors, descendants = np.bincount(synset), np.bincount(ancestor)
    is_leaf = descendants == 1
    leaves = sum_below(is_leaf) - is_leaf
    at_depth = np.bincount(depth)
    hyponym_volume = sum_below(at_depth[depth] / size)
    children = np.repeat(np.arange(size), parent_counts)
    score = descendants * np.bincount(children, (depth / descendants)[parents], size)

    order = np.lexsort((descendants, -depth))
    number = np.argsort(order)
    return Taxonomy(
        offset=wordnet.array("offsets")[order],
        depth=depth[order],
        ancestor_starts=starts_of(ancestors[order]),
        ancestors=(np.sort(number[synset] * size + number[ancestor]) % size).astype(np.int32),
        sense_starts=starts_of(wordnet.array("senses_counts")),
        senses=number[wordnet.array("senses")],
        depth_share=(np.cumsum(at_depth) / size)[depth][order],
        specificity=(1 - np.log(hyponym_volume) / np.log(hyponym_volume.max()))[order],
        ic_hadj=(sum_above(score) * sum_above(depth) / ancestors)[order],
        ic_sanchez=-np.log((leaves / ancestors + 1) / (is_leaf.sum() + 1))[order],
        ic_seco=(1 - np.log(descendants) / np.log(size))[order],
    )
