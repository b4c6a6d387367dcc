from itertools import combinations, product
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.stats import false_discovery_control

from citeshift_graph.change import drift, permutation
from citeshift_graph.change.evidence import Evidence
from citeshift_graph.change.false_discovery import q_values
from citeshift_graph.change.shift import corpus_shift
from citeshift_graph.change.usage import Uses

DIMENSIONS = 30
ROLE = np.eye(DIMENSIONS)[0] * 0.7
NOISE = 0.25 / np.sqrt(np.arange(1, DIMENSIONS + 1))  # uneven, as in real spaces


def citers(random, before, after, both=0, later_role=ROLE):
    """Author groups in one period and in both. Half of the noise is the group's own habit."""
    group = np.append(np.arange(before + after), before + after + np.repeat(np.arange(both), 2))
    later = np.array([False] * before + [True] * after + [False, True] * both)
    habits = random.normal(0, NOISE, (before + after + both, DIMENSIONS))
    noise = habits[group] + random.normal(0, NOISE, (len(group), DIMENSIONS))
    return np.where(later[:, None], later_role, ROLE) + noise, group, later


def turned(true_drift):
    cosine = 1 - true_drift
    return 0.7 * (cosine * np.eye(DIMENSIONS)[0] + np.sqrt(1 - cosine**2) * np.eye(DIMENSIONS)[3])


def p_of(vectors, group, time, seed=1):
    return permutation.p_values([[permutation.prepare(vectors, group, time.astype(float), seed)]])[0]


@given(st.integers(0, 999), st.integers(2, 6), st.integers(2, 6), st.integers(0, 3))
def test_drift_is_its_definition_over_pairs_of_different_groups(seed, before, after, both):
    vectors, group, later = citers(np.random.default_rng(seed), before, after, both, turned(0.3))
    products = {0: [], 1: [], 2: []}
    for i, j in combinations(range(len(group)), 2):
        if group[i] != group[j]:
            products[int(later[i]) + int(later[j])].append(vectors[i] @ vectors[j])
    w0, x, w1 = (np.mean(products[kind]) for kind in range(3))
    found = drift.estimate(vectors, group, later)
    assert found.drift == pytest.approx((w0 + w1 - 2 * x) / max(w0 + w1, 0.2))
    assert found.drift_low is None or found.drift_low <= found.drift <= found.drift_high


@pytest.mark.parametrize("true_drift", [0, 0.05, 0.4])
@pytest.mark.parametrize("sizes", [(5, 5, 0), (5, 30, 0), (10, 10, 5), (60, 60, 0)])
def test_drift_is_unbiased_and_its_interval_covers(true_drift, sizes):
    random = np.random.default_rng(0)
    found = np.array([drift.estimate(*citers(random, *sizes, turned(true_drift))) for _ in range(600)])
    assert found[:, 0].mean() == pytest.approx(true_drift, abs=0.025)
    assert 0.92 <= ((found[:, 1] <= true_drift) & (true_drift <= found[:, 2])).mean() <= 0.995


@pytest.mark.parametrize("seed", range(4))
def test_p_agrees_with_listing_every_permutation(seed):
    vectors, group, later = citers(np.random.default_rng(seed), 3, 4, 2, turned(0.25))
    centred = vectors - vectors.mean(axis=0)

    def statistic(labels):
        terms = (labels - later.mean())[:, None] * centred
        return (terms.sum(axis=0) ** 2).sum() - (terms[:7] ** 2).sum()

    every = [
        statistic(np.array([*(i in chosen for i in range(7)), a, not a, b, not b]))
        for chosen, a, b in product(combinations(range(7), 4), [False, True], [False, True])
    ]
    exact = np.mean(np.array(every) >= statistic(later) - 1e-9)
    assert np.mean([p_of(vectors, group, later, seed) for seed in range(20)]) == pytest.approx(exact, rel=0.1)


@pytest.mark.parametrize("sizes", [(5, 5, 0), (4, 25, 3), (2, 2, 12), (300, 400, 300)])
def test_one_work_in_twenty_is_a_false_alarm(sizes):
    random = np.random.default_rng(0)
    works = 250 if sizes[0] > 100 else 1000
    p = np.array([p_of(*citers(random, *sizes), seed) for seed in range(works)])
    assert (p < 0.05).mean() == pytest.approx(0.05, abs=3 * np.sqrt(0.05 / works))


def test_the_trend_test_is_calibrated_and_finds_a_slow_move():
    random = np.random.default_rng(0)

    def p(speed):
        vectors, group, _ = citers(random, 8, 8, 6)
        years = np.append(random.integers(10, size=16), [random.permutation(10)[:2] for _ in range(6)])
        return p_of(vectors + speed * years[:, None] * np.eye(DIMENSIONS)[3], group, years)

    assert 0.03 <= np.mean([p(0) < 0.05 for _ in range(1000)]) <= 0.07
    assert np.mean([p(0.1) < 0.05 for _ in range(20)]) > 0.9


def test_identical_citers_are_no_evidence():
    assert p_of(np.tile(ROLE, (12, 1)), np.arange(12), np.arange(12) > 4) == 1


def test_one_change_among_thousands_of_works_reaches_significance():
    random = np.random.default_rng(0)
    works = [citers(random, 20, 20, 0, turned(0.8)), *(citers(random, 4, 4) for _ in range(3000))]
    tests = (
        [permutation.prepare(v, g, later.astype(float), seed)] for seed, (v, g, later) in enumerate(works)
    )
    q = q_values(permutation.p_values(tests))
    assert q[0] < 0.01
    assert q[1:].min() > 0.05


@pytest.mark.parametrize(("before", "after", "true_drift"), [(50_000, 50_000, 0.01), (8, 100_000, 0.8)])
def test_a_work_with_a_hundred_thousand_citers(before, after, true_drift):
    cited = citers(np.random.default_rng(0), before, after, 0, turned(true_drift))
    found = drift.estimate(*cited)
    assert 0 < found.drift_low < true_drift < found.drift_high
    assert p_of(*cited) < 0.001


@given(st.lists(st.floats(1e-9, 1), min_size=1))
def test_q_is_benjamini_hochberg(p):
    assert q_values(np.array(p)) == pytest.approx(false_discovery_control(p))


def test_a_shift_is_what_all_works_share_and_not_a_few_changes_or_new_works():
    random = np.random.default_rng(0)
    work, time = np.repeat(np.arange(60), 40), np.tile(np.repeat([0, 1], 20), 60)
    time[work >= 40] = 1
    vectors = random.normal(0, 0.3, (60, 5))[work] + random.normal(0, 0.05, (len(work), 5))
    vectors[time == 1, 0] += 0.3  # the house style
    vectors[(time == 1) & (work < 4), 1] += 1  # four real changes
    vectors[work >= 40, 2] += 1  # a new field
    offsets = corpus_shift(vectors, work, time, 2)
    assert offsets[1] - offsets[0] == pytest.approx([0.3, 0, 0, 0, 0], abs=0.015)


def test_a_work_that_stood_still_while_the_corpus_moved_has_not_changed():
    random = np.random.default_rng(0)
    work, later = np.repeat(np.arange(30), 80), np.tile(np.repeat([0, 1], 40), 30)
    vectors = random.normal(0, 0.05, (len(work), 5))
    vectors[(later == 1) & (work != 0), 0] += 0.3  # a house style that the first work escaped
    vectors[(later == 1) & (work == 1), 1] += 0.3  # a real change
    articles = np.arange(len(work))
    uses = Uses(work, articles, vectors.astype(np.float32), sparse.csr_array((len(work), 1)))
    usage = SimpleNamespace(
        of=lambda *_: iter([uses]), corpus=SimpleNamespace(keys=list(map(str, range(30))))
    )
    found = Evidence(usage, articles, seed=1).trends(np.arange(30), 2000 + later)
    assert [work for work, trend in found.items() if trend["q"] < 0.01] == [1]
