import tracemalloc
from collections import Counter
from itertools import combinations
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.cocitation import counting
from citeshift_graph.cocitation.cocite import lowered_threshold

WORKS = 7
works = st.integers(0, WORKS - 1)
# A paper is the works that it lists but never mentions, and its paragraphs: lists of sentences.
papers = st.lists(
    st.tuples(
        st.sets(works), st.lists(st.lists(st.sets(works, min_size=1), min_size=1, max_size=3), max_size=3)
    ),
    min_size=1,
    max_size=8,
)


def matrix(reference_lists, size):
    rows = np.repeat(np.arange(len(reference_lists)), [len(listed) for listed in reference_lists])
    columns = np.array([work for listed in reference_lists for work in listed], int)
    return counting.incidence(rows, columns, (len(reference_lists), size))


def pairs_in(groups):
    return {pair for group in groups for pair in combinations(sorted(group), 2)}


@given(papers, st.integers(1, 3), st.sampled_from([1, 10, 10**6]))
def test_counts_equal_those_of_plain_loops_at_any_block_size(papers, min_count, cells):
    lists, mentions = [], []
    count, with_text, paragraph, sentence = Counter(), Counter(), Counter(), Counter()
    for paper, (unmentioned, paragraphs) in enumerate(papers):
        sentences = [cited for sentences in paragraphs for cited in sentences]
        lists.append(unmentioned.union(*sentences))
        count.update(pairs_in(lists[-1:]))
        with_text.update(pairs_in(lists[-1:] if paragraphs else []))
        paragraph.update(pairs_in(set().union(*sentences) for sentences in paragraphs))
        sentence.update(pairs_in(sentences))
        for p, sentences in enumerate(paragraphs):
            mentions += [(work, paper, p, 3 * p + s) for s, cited in enumerate(sentences) for work in cited]
    work, paper, *passages = np.array(mentions, int).reshape(-1, 4).T
    near = [counting.Proximity(work, paper, passage, WORKS) for passage in passages]
    full_text = np.array([bool(paragraphs) for _, paragraphs in papers])

    with patch.object(counting, "BLOCK_CELLS", cells):
        survey = counting.survey(matrix(lists, WORKS))
        blocks = list(counting.pairs(matrix(lists, WORKS), full_text, *near, min_count))

    kept = {pair: n for pair, n in count.items() if n >= min_count}
    assert survey.frequencies == Counter(count.values())
    assert set(survey.works(min_count)) == {work for pair in kept for work in pair}
    assert [row for block in blocks for row in zip(*block, strict=True)] == [
        (*pair, n, with_text[pair], paragraph[pair], sentence[pair]) for pair, n in sorted(kept.items())
    ]


def test_long_reviews_and_a_much_cited_work_are_counted_in_little_memory():
    lists = [range(5000), range(5000), *([0, 5000 + paper] for paper in range(100_000))]
    citations = matrix(lists, 105_000)
    tracemalloc.start()
    with patch.object(counting, "BLOCK_CELLS", 400_000):
        survey = counting.survey(citations)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert survey.frequencies == {1: 100_000, 2: 5000 * 4999 // 2}
    assert peak < 30e6  # all pairs, at 8 bytes each, would take 100 MB


@pytest.mark.parametrize(
    ("lists", "threshold"),
    [
        ([range(50)] * 4, 4),
        ([range(50)] * 3, 3),
        ([range(5)] * 4 + [range(5, 20)] * 2, 2),
        ([range(12)] * 2 + [range(20, 90)], 2),
        ([range(3)] * 2 + [range(20, 90)], 1),
        ([range(5)] * 4, 4),  # nothing to gain
        ([range(5)] * 4 + [range(10, 1000)], 4),  # one review is no map
    ],
)
def test_the_threshold_is_lowered_only_as_far_as_a_map_needs(lists, threshold):
    assert lowered_threshold(counting.survey(matrix(lists, 1000))) == threshold
