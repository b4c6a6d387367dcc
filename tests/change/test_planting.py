import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.change import corpus, planting
from citeshift_graph.change.tokens import work_of


@given(st.lists(st.integers(0, 30), min_size=1), st.floats(0, 1))
def test_dealing_keeps_units_whole_and_the_periods_near_their_sizes(units, share):
    units = np.array(units)
    later = planting.deal(units, share, np.random.default_rng(0))
    assert not set(units[later]) & set(units[~later])
    assert abs(later.sum() - share * len(units)) <= np.bincount(units).max() / 2 + 1e-9


def test_half_of_the_later_citers_are_swapped_for_those_of_other_works(tmp_path):
    random = np.random.default_rng(0)
    articles = []
    for number in range(400):  # four fields of ten works, and an article cites three works of one field
        works = [str(number % 4 * 10 + work) for work in random.permutation(10)[:3]]
        contexts = [
            [at, 0, f"about{work} [1]", [8], [11], [at]] for at, work in enumerate(w.zfill(2) for w in works)
        ]
        articles.append(corpus.Article(contexts, dict(enumerate(works))))
    before = corpus.build([articles], None, tmp_path)
    later = np.arange(400) >= 200
    after, kinds = planting.plant(
        before, ~later, later, np.unique(before.cited), random, tmp_path / "planted"
    )
    assert sorted(kinds.values()) == ["far"] * 5 + ["near"] * 5
    assert np.array_equal(corpus.read_tokens(after.file)[after.cited_at], after.cited)
    for work, kind in kinds.items():
        old, new = (set(one.citers.article[one.citers.work == work].tolist()) for one in (before, after))
        assert len(old - new) == len(new - old) == (sum(article >= 200 for article in old) + 1) // 2
        assert min(old ^ new) >= 200
        fields = {article % 4 for article in new - old}
        assert (fields == {int(work_of(before.keys[work])) // 10}) == (kind == "near")
