import math
from collections import Counter
from itertools import combinations
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.change import topics
from citeshift_graph.change.topics import Indexing
from citeshift_graph.mesh_tree import information_content


def literal_change(concepts, before, after):
    """Eq. 4 to 8 as printed. `before` and `after` hold one list of descriptors an article."""

    def path(c):
        parts = c.split(".")
        return [c[0]] + [".".join(parts[: n + 1]) for n in range(len(parts))]

    paths = {a: path(c)[: n + 1] for cs in concepts.values() for c in cs for n, a in enumerate(path(c))}

    def ic(c):
        below = sum(c in line[:-1] for line in paths.values())
        return -math.log((1 + below) / len(paths))

    def concept_sim(c, d):
        shared = [a for a in paths[c] if a in paths[d]]
        return 2 * ic(shared[-1]) / (ic(c) + ic(d)) if shared else 0

    def descriptor_sim(m, n):
        cs, ds = concepts[m], concepts[n]
        forth = sum(max(concept_sim(c, d) for d in ds) for c in cs)
        back = sum(max(concept_sim(c, d) for c in cs) for d in ds)
        return (forth + back) / (len(cs) + len(ds))

    one, two = (Counter(m for article in side for m in article if concepts[m]) for side in (before, after))
    if not one or not two:
        return None
    forth = sum(count * max(descriptor_sim(m, n) for n in two) for m, count in one.items())
    back = sum(count * max(descriptor_sim(m, n) for m in one) for n, count in two.items())
    return 1 - (forth + back) / (one.total() + two.total())


def change(concepts, before, after, seed=0):
    ic = information_content(c for cs in concepts.values() for c in cs)
    ids = [f"article {n}" for n in range(len(before + after))]
    indexing = Indexing(ic, concepts, zip(ids, before + after, strict=True))
    return indexing.change(ids[: len(before)], [*ids[len(before) :], "not indexed"], seed)


TREE = {"a": ["A01.1"], "b": ["A01.2"], "c": ["B01"], "d": ["A02", "B01.1"], "male": []}


def test_two_sibling_headings_by_hand():
    # Eight concepts; A01 has two below it and each sibling none.
    expected = 1 - math.log(8 / 3) / math.log(8)
    assert change(TREE, [["a"]], [["b"]]).topic_change == pytest.approx(expected)


def test_the_ends_of_the_scale():
    assert change(TREE, [["a", "d"]], [["d"], ["a"]]).topic_change == 0
    assert change(TREE, [["a"]], [["c"]]).topic_change == 1


def test_a_side_with_no_heading_in_a_tree_gives_nothing():
    assert change(TREE, [["a"]], [["male"]]) is None
    assert change(TREE, [["a"], ["male"]], [["b"]])[2:] == (1, 1)


tree_numbers = st.builds(
    lambda top, rest: ".".join([top, *rest]),
    st.sampled_from(["A01", "A02", "B01", "C01"]),
    st.lists(st.sampled_from(["1", "10", "2"]), max_size=3),
)
thesauri = st.fixed_dictionaries({key: st.lists(tree_numbers, max_size=3, unique=True) for key in "abcdefg"})
sides = st.lists(
    st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=4, unique=True), min_size=1, max_size=4
)


@given(thesauri, sides, sides)
def test_agrees_with_the_equations_as_printed(concepts, before, after):
    found = change(concepts, before, after)
    assert (found and found.topic_change) == pytest.approx(literal_change(concepts, before, after), abs=1e-6)


def test_chance_is_the_mean_over_all_deals(monkeypatch):
    monkeypatch.setattr(topics, "DEALS", 4000)
    articles = [["a"], ["a", "b"], ["c"], ["c", "d"], ["d"]]
    exact = mean(
        literal_change(TREE, list(two), [other for other in articles if other not in two])
        for two in combinations(articles, 2)
    )
    assert change(TREE, articles[:2], articles[2:]).topic_chance == pytest.approx(exact, abs=0.015)


def test_chance_follows_the_seed():
    sides = [["a"], ["a", "b"]], [["c"], ["c", "d"], ["d"]]
    assert change(TREE, *sides, seed=1) == change(TREE, *sides, seed=1) != change(TREE, *sides, seed=2)
