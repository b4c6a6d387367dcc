"""Where the works of a map lie."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from citeshift_graph.cocitation.counting import Integers
from citeshift_graph.cocitation.network import Network, seeded

Points = NDArray[np.floating]

_WITHIN_CLUSTER = 6  # how much harder a link pulls when its ends share a cluster
# In these units a work has an area of about 2 to itself.
_GAP = 1.5  # between islands
_NEAREST = 0.7  # between works
_SPREAD_STEPS = 60


def positions(network: Network, clusters: Integers, seed: int) -> Points:
    """Fruchterman and Reingold's layout of each connected part, with the smaller parts around the largest.

    `clusters` has 0 for a work in none. The points lie within -1 and 1.
    """
    if not network.size:
        return np.zeros((0, 2))
    first, second = clusters[network.links].T
    totals = network.totals
    # Counts over the geometric mean of their ends' totals: hubs then do not draw everything to one spot.
    pull = network.counts / np.sqrt(totals[network.links].prod(axis=1))
    graph = network.graph()
    graph.es["weight"] = (pull * np.where((first == second) & (first > 0), _WITHIN_CLUSTER, 1)).tolist()
    graph.vs["work"] = range(network.size)
    parts = sorted(graph.decompose(), key=lambda part: -part.vcount())
    with seeded(seed):
        drawn = [
            _centred(
                np.array(part.layout_fruchterman_reingold(weights="weight", grid=part.vcount() > 5000).coords)
            )
            for part in parts
        ]
    points = np.empty((network.size, 2))
    centres = _rings([float(np.hypot(*part.T).max()) + _GAP / 2 for part in drawn])
    for part, part_points, centre in zip(parts, drawn, centres, strict=True):
        points[part.vs["work"]] = part_points + centre
    points -= (points.max(axis=0) + points.min(axis=0)) / 2
    return points / np.abs(points).max()


def _centred(points: Points) -> Points:
    """Around the origin, with an area in proportion to the works, and long tails drawn in."""
    points = points - np.median(points, axis=0)
    distance = np.hypot(*points.T)
    body = np.quantile(distance, 0.8)
    eased = np.where(distance > body, body * (1 + 0.3 * np.tanh((distance / body - 1) / 0.6)), distance)
    scale = eased / np.maximum(distance, 1e-12) * 0.7 * math.sqrt(len(points)) / body
    return _spread(points * scale[:, None])


def _spread(points: Points) -> Points:
    """Pushes apart works that would cover each other."""
    for _ in range(_SPREAD_STEPS):
        first, second = KDTree(points).query_pairs(_NEAREST, output_type="ndarray").T
        apart = points[first] - points[second]
        distance = np.maximum(np.hypot(*apart.T), 1e-9)[:, None]
        push = apart / distance * (_NEAREST - distance) / 3
        np.add.at(points, first, push)
        np.add.at(points, second, -push)
    return points


def _rings(radii: list[float]) -> Points:
    """Centres for discs: the first in the middle, the others in rings around it, evenly spread in each."""
    centres = [np.zeros((1, 2))]
    inner, start = radii[0], 1
    while start < len(radii):
        rest = np.array(radii[start:])
        width = np.maximum.accumulate(rest)
        angles = 2 * np.arcsin(rest / (inner + rest))
        count = max(1, int(np.searchsorted(np.cumsum(angles), 2 * math.pi)))
        angles = angles[:count] * 2 * math.pi / angles[:count].sum()
        middles = np.cumsum(angles) - angles / 2
        centres.append((inner + rest[:count, None]) * np.column_stack([np.cos(middles), np.sin(middles)]))
        inner, start = inner + 2 * width[count - 1], start + count
    return np.concatenate(centres)
