from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from citeshift_graph.cocitation.communities import carry_on, leiden
from citeshift_graph.cocitation.labels import labels
from citeshift_graph.cocitation.network import Network
from citeshift_graph.report.layout import positions


def network(counts):
    _, links = np.unique(np.array(list(counts)), return_inverse=True)
    return Network(links.max() + 1, links.reshape(-1, 2), np.array(list(counts.values())))


def clique(works, count=5):
    return dict.fromkeys(combinations(works, 2), count)


def networks(size):
    pairs = st.sampled_from(list(combinations(range(size), 2)))
    return st.dictionaries(pairs, st.integers(1, 30), min_size=1).map(network)


FIELDS = network(clique(range(5)) | clique(range(5, 12)) | {(4, 5): 1} | {(12, 13): 9})


def test_association_strength_is_the_count_over_what_chance_gives():
    # The totals are 4, 10 and 6, of 20 in all.
    assert network({(0, 1): 4, (1, 2): 6}).association_strength().tolist() == [4 * 20 / 40, 6 * 20 / 60]


def test_fields_are_numbered_by_size_and_a_small_island_is_left_out():
    assert leiden(FIELDS, 1, 3, 0).tolist() == [2] * 5 + [1] * 7 + [0, 0]


def test_resolution_sets_the_grain():
    assert [leiden(FIELDS, resolution, 1, 0).max() for resolution in (0.001, 1, 1000)] == [2, 3, 14]


def test_a_small_cluster_joins_its_neighbour():
    assert leiden(FIELDS, 1, 6, 0).tolist() == [1] * 12 + [0, 0]


def test_the_partition_is_the_best_of_all_by_vosviewers_quality():
    net = network({(0, 1): 9, (0, 2): 4, (1, 2): 2, (2, 3): 5, (3, 4): 1, (3, 5): 7, (4, 5): 3, (1, 4): 2})
    strength = dict(zip(map(tuple, net.links.tolist()), net.association_strength(), strict=True))

    def quality(clusters):
        return sum(
            strength.get((a, b), 0) - 1 for a, b in combinations(range(6), 2) if clusters[a] == clusters[b]
        )

    best = max(map(quality, product(*(range(work + 1) for work in range(6)))))
    assert quality(leiden(net, 1, 1, 0)) == pytest.approx(best)


@given(networks(14), st.integers(1, 6))
def test_clusters_repeat_and_hold_every_work_of_a_large_enough_island(net, min_size):
    found = leiden(net, 2, min_size, 7)
    islands = np.array(net.graph().connected_components().membership)
    assert (found == leiden(net, 2, min_size, 7)).all()
    assert (np.bincount(found)[1:] >= min_size).all()
    assert ((found > 0) == (np.bincount(islands)[islands] >= min_size)).all()


def test_only_a_cluster_that_held_keeps_its_number():
    before = np.array([0, 0, 0, 0, 7, 7, 3, 3, 3, 3, 5, 5, 5])
    now = np.array([1, 1, 1, 1, 1, 1, 3, 3, 4, 4, 2, 2, 0])
    # 7 tripled with new works, 3 split in halves, and 5 lost a work.
    assert carry_on(now, before, 8).tolist() == [7] * 6 + [8, 8, 9, 9, 5, 5, 0]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1))
def test_renumbering_never_joins_or_splits_clusters(works):
    now, before = np.array(works).T
    after = carry_on(now, before, 5)
    assert ((now[:, None] == now) == (after[:, None] == after)).all()
    assert ((after == 0) == (now == 0)).all()


def test_labels_are_the_phrases_that_set_a_cluster_apart():
    found = labels(
        {
            1: ["Semantic Role Labeling In Cells", "A Study Of Semantic Role Labeling", "Cells At Work"],
            2: [
                "The mTOR kinase in cells",
                "Cells need mTOR kinases",
                "THE MTOR KINASE",
                "On the mTOR kinase",
            ],
            3: ["Alone"],
        }
    )
    assert {cluster: label.split(", ")[0] for cluster, label in found.items()} == {
        1: "semantic role labeling",
        2: "mTOR kinase",
    }


@given(networks(14))
def test_a_layout_repeats_and_gives_each_work_its_own_place(net):
    points = positions(net, np.zeros(net.size, int), 3)
    assert (points == positions(net, np.zeros(net.size, int), 3)).all()
    assert np.abs(points).max() == 1
    assert pdist(points).min() > 0.02


def test_a_layout_keeps_a_field_together():
    points = positions(FIELDS, leiden(FIELDS, 1, 3, 0), 0)
    apart = np.linalg.norm(points[:5].mean(axis=0) - points[5:12].mean(axis=0))
    assert max(pdist(points[:5]).mean(), pdist(points[5:12]).mean()) < apart / 2
