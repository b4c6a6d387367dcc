"""Periods, rises and falls, and contrasts, without a server."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from citeshift_graph.answers import momentum
from citeshift_graph.answers.contrast import Contrast
from citeshift_graph.answers.timeline import Timeline, halves
from citeshift_graph.errors import InputError

PAPERS = {2001: 1, 2010: 9, 2011: 10, 2012: 25}


def names(step):
    return [period.name for period in step]


def test_halves_hold_about_as_many_papers_each():
    assert names(halves(PAPERS)) == ["2001-2011", "2012"]
    assert halves({2010: 50}) is None


@pytest.mark.parametrize("typed", ["2011-2012", " 2011 – 2012", "2011..2012", "2011 to 2012"])
def test_a_span_is_compared_with_all_earlier_years(typed):
    assert names(Timeline(PAPERS).step(typed)) == ["2001-2010", "2011-2012"]


@pytest.mark.parametrize("typed", ["2001-2012", "2030", "2012-2011", "late", ""])
def test_a_span_that_cannot_be_compared(typed):
    with pytest.raises(InputError, match="--period"):
        Timeline(PAPERS).step(typed)


def shares(counts, papers_before, papers_after):
    works = pd.DataFrame([(id_, a + b, a, b) for id_, (a, b) in counts.items()])
    works.columns = ["id", "citers", "citers_before", "citers_after"]
    return momentum.with_shares(works, papers_before, papers_after, tested_from=2)


def test_more_citations_in_a_larger_period_can_be_a_fall():
    works = shares(
        {"kept pace": (10, 40), "lagged": (20, 30), "rose": (2, 60), "few": (0, 6), "two": (0, 2)}, 100, 400
    )
    assert list(momentum.ranked(works, "rising")["id"]) == ["rose", "few"]
    assert list(momentum.ranked(works, "falling")["id"]) == ["lagged"]
    assert list(momentum.ranked(works, "cited")["id"]) == ["rose", "kept pace", "lagged", "few", "two"]


@given(st.integers(1, 30), st.integers(1, 50))
def test_p_is_twice_fishers_smaller_tail(before, after):
    table = [[before, 30 - before], [after, 50 - after]]
    tail = min(stats.fisher_exact(table, alternative=side).pvalue for side in ("less", "greater"))
    assert shares({"w": (before, after)}, 30, 50)["p"][0] == pytest.approx(min(1, 2 * tail))


def papers(with_item, without, group=None):
    items = [{"x", "common"}] * with_item + [{"common"}] * without
    return [(n if group is None or n >= with_item else group, own) for n, own in enumerate(items)]


def test_the_weight_is_the_likelihood_ratio():
    expected = stats.chi2_contingency([[2, 18], [9, 6]], correction=False, lambda_="log-likelihood").statistic
    assert Contrast(papers(2, 18), papers(9, 6)).weight("x") == pytest.approx(expected)
    assert Contrast(papers(9, 6), papers(2, 18)).weight("x") == pytest.approx(-expected)


def test_one_group_alone_makes_no_finding():
    assert Contrast(papers(0, 10), papers(6, 4)).strongest(5) == (["x"], [])
    assert Contrast(papers(0, 10), papers(6, 4, group=99)).strongest(5) == ([], [])


def test_papers_with_nothing_known_are_not_counted():
    assert Contrast([*papers(1, 1), (7, set())], []).counts("x") == (1, 0, 0.5, None)


@given(*[st.lists(st.tuples(st.integers(0, 5), st.sets(st.sampled_from("abc"))), max_size=12)] * 2)
def test_turning_time_round_swaps_gains_and_losses(before, after):
    assert Contrast(before, after).strongest(3) == Contrast(after, before).strongest(3)[::-1]
