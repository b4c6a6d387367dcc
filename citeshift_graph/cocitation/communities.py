"""Leiden clusters, and how they carry on from earlier ones.

A membership gives each work's cluster, with 0 for none.
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from citeshift_graph.cocitation.counting import Integers
from citeshift_graph.cocitation.network import Network, seeded

ITERATIONS = 10
_MOST_STARTS = 10
_LINKS_IN_ALL_STARTS = 2_000_000


def starts(network: Network) -> int:
    return min(_MOST_STARTS, max(1, _LINKS_IN_ALL_STARTS // len(network.counts)))


def leiden(
    network: Network, resolution: float, min_size: int, seed: int, advance: Callable[[int], object] = int
) -> Integers:
    """Maximises the sum of (association strength - resolution) over the pairs of works that share a cluster.

    Takes the best of several random starts. Clusters are numbered from 1, the largest first.
    """
    graph, strength = network.graph(), network.association_strength()
    graph.es["weight"] = strength.tolist()

    def attempt() -> Integers:
        found = graph.community_leiden("CPM", "weight", resolution=resolution, n_iterations=ITERATIONS)
        advance(1)
        return np.array(found.membership)

    def quality(membership: Integers) -> float:
        first, second = membership[network.links].T
        sizes = np.bincount(membership)
        return strength[first == second].sum() - resolution * (sizes * (sizes - 1) / 2).sum()

    with seeded(seed):
        best = max((attempt() for _ in range(starts(network))), key=quality)
    return _by_size(_absorb_small(best, network.links, strength, min_size), min_size)


def _absorb_small(
    membership: Integers, links: Integers, strength: NDArray[np.floating], min_size: int
) -> Integers:
    """Smallest first, each small cluster joins the neighbour to whose members it is tied most on average."""
    sizes = np.bincount(membership).tolist()
    ends = membership[links]
    wanted = (ends[:, 0] != ends[:, 1]) & (np.array(sizes)[ends].min(axis=1) < min_size)
    ties: defaultdict[int, defaultdict[int, float]] = defaultdict(lambda: defaultdict(float))
    for (first, second), weight in zip(ends[wanted].tolist(), strength[wanted].tolist(), strict=True):
        ties[first][second] += weight
        ties[second][first] += weight
    queue = sorted((size, cluster) for cluster, size in enumerate(sizes) if size < min_size)
    merges = []
    while queue:
        size, small = heapq.heappop(queue)
        if size != sizes[small] or not ties[small]:
            continue
        neighbours = ties.pop(small)
        host = max(neighbours, key=lambda other: neighbours[other] / sizes[other])
        for other, weight in neighbours.items():
            del ties[other][small]
            if other != host:
                ties[other][host] += weight
                ties[host][other] += weight
        sizes[host] += size
        merges.append((small, host))
        if sizes[host] < min_size:
            heapq.heappush(queue, (sizes[host], host))
    final = np.arange(len(sizes))
    for small, host in reversed(merges):
        final[small] = final[host]
    return final[membership]


def _by_size(membership: Integers, min_size: int) -> Integers:
    _, first, inverse, sizes = np.unique(
        membership, return_index=True, return_inverse=True, return_counts=True
    )
    numbers = np.argsort(np.lexsort((first, -sizes))) + 1
    return np.where(sizes >= min_size, numbers, 0)[inverse]


def carry_on(membership: Integers, earlier: Integers, first_unused: int) -> Integers:
    """Renumbers clusters so that those that held keep their earlier numbers, and no other gets one.

    A cluster held if, among the works that are in a cluster both times, it and an earlier cluster each
    have more than half of their members in the other.
    """
    both = (membership > 0) & (earlier > 0)
    now, before = membership[both].tolist(), earlier[both].tolist()
    size_now, size_before = Counter(now), Counter(before)
    numbers = np.zeros(membership.max(initial=0) + 1, int)
    for (new, old), shared in Counter(zip(now, before, strict=True)).items():
        if 2 * shared > max(size_now[new], size_before[old]):
            numbers[new] = old
    fresh = np.flatnonzero(numbers == 0)[1:]
    numbers[fresh] = first_unused + np.arange(len(fresh))
    return numbers[membership]
