import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from citeshift_graph.titles import baseline


def arrays(citers):
    return [np.array(sorted(own)) for own in citers]


def co_cited(citers):
    pairs = [(a, b) for b in range(len(citers)) for a in range(b) if len(citers[a] & citers[b]) >= 2]
    return np.array(pairs, np.int64).reshape(-1, 2)


@settings(max_examples=8)
@given(st.lists(st.sets(st.integers(0, 11), min_size=2, max_size=4), min_size=10, max_size=20))
def test_no_baseline_pair_was_co_cited_even_once(citers):
    drawn = np.unique(baseline.draw(arrays(citers), co_cited(citers), seed=0), axis=0)
    assert not any(citers[a] & citers[b] for a, b in drawn)


def test_stand_ins_are_cited_as_often_and_follow_the_seed():
    # Ten fields, each with one work cited 40 times and two cited 4 times, all co-cited.
    citers = [set(range(100 * field, 100 * field + count)) for field in range(10) for count in (40, 4, 4)]
    drawn = baseline.draw(arrays(citers), co_cited(citers), seed=1)
    counts = np.sort([[len(citers[a]), len(citers[b])] for a, b in drawn])
    kinds, times = np.unique(counts, axis=0, return_counts=True)
    assert kinds.tolist() == [[4, 4], [4, 40]]
    assert np.allclose(times / baseline.DRAWS, [1 / 3, 2 / 3], atol=0.01)
    assert np.array_equal(drawn, baseline.draw(arrays(citers), co_cited(citers), seed=1))
    assert not np.array_equal(drawn, baseline.draw(arrays(citers), co_cited(citers), seed=2))


PAIRS = np.column_stack([np.arange(101), np.arange(101) + 1])
VALUES = np.arange(101) / 100


def test_the_rule_takes_the_best_measure_with_enough_distinct_pairs():
    scores = {"wp": VALUES, "hadj1": VALUES, "neural": VALUES * np.nan, "context": VALUES}
    rule = baseline.rule(PAIRS, scores)
    assert (rule.measure, round(rule.alike_above, 9), rule.unlike_up_to) == ("hadj1", 0.95, 0.5)
    assert baseline.rule(PAIRS % 5, scores) is None
    assert baseline.rule(PAIRS, {"context": VALUES}) is None


def test_relations():
    cases = [
        (0.9, 0, "alike"),
        (0.9, 5, "alike"),
        (0.8, 5, "unknown"),
        (0.2, 2, "complementary"),
        (0.2, 1, "unknown"),
        (np.nan, 5, "unknown"),
    ]
    scores, same_sentence, expected = map(np.array, zip(*cases, strict=True))
    found = baseline.relations(baseline.Rule("wp", 0.8, 0.2), {"wp": scores}, same_sentence)
    assert found.tolist() == expected.tolist()
