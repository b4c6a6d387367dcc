"""The co-citation network as arrays."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import igraph
import numpy as np
from numpy.typing import NDArray

from citeshift_graph.cocitation.counting import Integers


@dataclass(frozen=True)
class Network:
    """Works are numbered from 0. Each row of `links` is a pair, and `counts` are their co-citations."""

    size: int
    links: Integers
    counts: Integers

    @property
    def totals(self) -> NDArray[np.floating]:
        """Each work's total link strength."""
        return np.bincount(self.links.ravel(), np.repeat(self.counts, 2), self.size).astype(float)

    def association_strength(self) -> NDArray[np.floating]:
        """Each count over what its two works' totals would give by chance (van Eck and Waltman)."""
        totals = self.totals
        return self.counts * totals.sum() / totals[self.links].prod(axis=1)

    def graph(self) -> igraph.Graph:
        return igraph.Graph(self.size, self.links)


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    igraph.set_random_number_generator(random.Random(seed))
    try:
        yield
    finally:
        igraph.set_random_number_generator(random)
