"""Works as discs that do not cover each other, on a map whose height reaches from -1 to 1."""

import numpy as np
from scipy.spatial import KDTree

from citeshift_graph.report.layout import Points

_SMALLEST, _LARGEST = 0.008, 0.042
_COVERED = 0.3  # the most area that all discs may have, of the map's 5
_GAP = 0.013
_LENS = 0.8  # below 1, the crowded middle gains room from the islands around it
_WIDE = 1.25  # as the frame on the page is
_STEPS = 200


def radii(citations: Points) -> Points:
    """Areas go with citations, down to the smallest that can be clicked."""
    by_largest = _LARGEST**2 / max(citations.max(), 10)
    return np.maximum(np.sqrt(citations * min(by_largest, _COVERED / np.pi / citations.sum())), _SMALLEST)


def apart(centres: Points, sizes: Points) -> Points:
    """The layout takes works for points, so its hubs, drawn large, would hide their neighbours and links."""
    centres = centres * np.maximum(np.hypot(*centres.T), 1e-9)[:, None] ** (_LENS - 1) * [_WIDE, 1]
    for _ in range(_STEPS):
        pairs = KDTree(centres).query_pairs(2 * sizes.max() + _GAP, output_type="ndarray")
        way = centres[pairs[:, 0]] - centres[pairs[:, 1]]
        length = np.hypot(*way.T) + 1e-9
        overlap = np.maximum(sizes[pairs].sum(axis=1) + _GAP - length, 0)
        np.add.at(centres, pairs, (way * (overlap / length / 3)[:, None])[:, None] * [[1], [-1]])
    return centres
