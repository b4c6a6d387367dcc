"""He & Chen's topical change (Eq. 5 to 8): how far the MeSH headings of a work's citers moved."""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple, TypeVar

import numba
import numpy as np
from numpy.typing import NDArray

from citeshift_graph import mesh_tree
from citeshift_graph.graph.database import Database

Key = TypeVar("Key", bound=Hashable)
DEALS = 20


class TopicChange(NamedTuple):
    topic_change: float  # Eq. 8
    topic_chance: float  # its mean when the same citers are dealt at random to sides of the same sizes
    indexed_before: int  # the citers that have a heading in some tree
    indexed_after: int


def topic_changes(
    db: Database, citers: Mapping[Key, tuple[Iterable[str], Iterable[str]]], seed: int = 0
) -> dict[Key, TopicChange]:
    """Takes, under any key, the ids of a work's citing articles before and after.

    A key with no indexed citer on one side is left out, so the result is empty when no MeSH is loaded.
    """
    indexing = Indexing.pull(db)
    changes = ((key, indexing.change(before, after, seed)) for key, (before, after) in citers.items())
    return {key: change for key, change in changes if change}


class Indexing:
    """The headings of articles, and the place of each heading in the trees."""

    def __init__(
        self,
        ic: Mapping[str, float],
        concepts: Mapping[str, Iterable[str]],
        headings: Iterable[tuple[str, Iterable[str]]],
    ) -> None:
        """Takes Eq. 4 by tree number, tree numbers by descriptor, and each article with its descriptors."""
        in_tree_order = sorted(ic)
        place = {tree_number: index for index, tree_number in enumerate(in_tree_order)}
        self._ic = np.array([ic[tree_number] for tree_number in in_tree_order])
        # In tree order, a concept and the one before it meet at its parent. Any two concepts then meet at
        # the least informative of the meetings between them, so no path is ever walked.
        self._meets = np.array([ic.get(mesh_tree.parent(number) or "", 0.0) for number in in_tree_order])
        places = {key: sorted(place[number] for number in numbers) for key, numbers in concepts.items()}
        keys = sorted(key for key in places if places[key])
        self._places = [np.array(places[key]) for key in keys]
        number = {key: index for index, key in enumerate(keys)}
        self._headings: dict[str, NDArray[np.int32]] = {}
        for article, descriptors in headings:
            if placed := {number[key] for key in descriptors if key in number}:
                self._headings[article] = np.fromiter(placed, np.int32)

    @classmethod
    def pull(cls, db: Database) -> "Indexing":
        if not db.read("answers/any_heading"):
            return cls({}, {}, [])
        ic = dict(map(tuple, db.stream("answers/concepts")))
        concepts = dict(map(tuple, db.stream("answers/descriptor_concepts")))
        return cls(ic, concepts, map(tuple, db.stream("answers/all_headings")))

    def change(self, before: Iterable[str], after: Iterable[str], seed: int = 0) -> TopicChange | None:
        earlier, later = (sorted(self._headings.keys() & set(side)) for side in (before, after))
        if not earlier or not later:
            return None
        lists = [self._headings[article] for article in earlier + later]
        descriptors, used = np.unique(np.concatenate(lists), return_inverse=True)
        article = np.repeat(np.arange(len(lists)), list(map(len, lists)))

        as_published = np.arange(len(lists)) >= len(earlier)
        random = np.random.default_rng(seed)
        deals = [as_published, *(random.permutation(as_published) for _ in range(DEALS))]
        sides = [side for is_later in deals for side in (~is_later, is_later)]
        counts = np.array([np.bincount(used[side[article]], minlength=len(descriptors)) for side in sides])

        best = self._best_matches(descriptors, counts > 0)
        matched = counts[0::2] * best[1::2] + counts[1::2] * best[0::2]
        changes = 1 - matched.sum(axis=1) / len(used)  # Eq. 7 and 8
        return TopicChange(float(changes[0]), float(changes[1:].mean()), len(earlier), len(later))

    def _best_matches(
        self, descriptors: NDArray[np.int32], present: NDArray[np.bool_]
    ) -> NDArray[np.float32]:
        """For each side and each descriptor, its highest Eq. 6 with a descriptor present on that side."""
        own = [self._places[descriptor] for descriptor in descriptors]
        sizes = np.array(list(map(len, own)))
        places, concept = np.unique(np.concatenate(own), return_inverse=True)
        meets = np.minimum.reduceat(np.append(self._meets[: places[-1] + 1], 0.0), places + 1)[:-1]
        return _match(np.append(0, sizes.cumsum()), concept, self._ic[places], meets, present)


@numba.njit(cache=True)
def _match(
    first: NDArray[np.int64],
    concept: NDArray[np.int64],
    ic: NDArray[np.float64],
    meets: NDArray[np.float64],
    present: NDArray[np.bool_],
) -> NDArray[np.float32]:
    """Descriptor m owns `concept[first[m]:first[m + 1]]`. One row of Eq. 6 at a time keeps memory linear."""
    sides, descriptors = present.shape
    best = np.zeros((sides, descriptors), np.float32)
    row = np.empty(descriptors, np.float32)
    for m in range(descriptors):
        matched = np.zeros(descriptors)
        nearest = np.zeros(len(ic))
        for c in concept[first[m] : first[m + 1]]:
            lin = _lin(c, ic, meets)
            for other in range(descriptors):
                highest = 0.0
                for at in range(first[other], first[other + 1]):
                    highest = max(highest, lin[concept[at]])
                matched[other] += highest
            np.maximum(nearest, lin, nearest)
        for other in range(descriptors):
            for at in range(first[other], first[other + 1]):
                matched[other] += nearest[concept[at]]
            row[other] = matched[other] / (first[m + 1] - first[m] + first[other + 1] - first[other])
        for side in range(sides):
            if present[side, m]:
                np.maximum(best[side], row, best[side])
    return best


@numba.njit(cache=True)
def _lin(c: int, ic: NDArray[np.float64], meets: NDArray[np.float64]) -> NDArray[np.float64]:
    """Eq. 5 between concept c and every concept. `meets[i]` is where concepts i and i + 1 meet."""
    lin = np.zeros(len(ic))
    lin[c] = 1.0
    for step in (-1, 1):
        shared, other = ic[c], c + step
        while 0 <= other < len(ic) and shared > 0:
            shared = min(shared, meets[min(other, other - step)])
            lin[other] = 2 * shared / (ic[c] + ic[other])
            other += step
    return lin
