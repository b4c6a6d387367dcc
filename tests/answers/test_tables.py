"""He & Chen's tables, on generated scores."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.answers import role_tables, top
from citeshift_graph.answers.mesh_agreement import agreement


def generated(signal, works=2000):
    """Both scores follow the number of citers; they share a real change only as far as `signal` says."""
    random = np.random.default_rng(1)
    before, after = random.integers(3, 60, (2, works))
    noise, real = np.sqrt(1 / before + 1 / after), random.normal(0, 0.1, works)
    return pd.DataFrame(
        {
            "id": [f"pmid:{n}" for n in range(works)],
            "period": "2011-2012",
            "indexed_before": before,
            "indexed_after": after,
            "topic_change": noise + real,
            "score": noise + signal * real + random.normal(0, 0.1, works),
            "drift": np.nan,
        }
    )


def test_agreement_that_is_only_sample_size_is_partialled_away():
    table = agreement({"size": generated(0), "real": generated(1)}).set_index("run")
    assert table.loc["size", "spearman"] > 0.4
    assert abs(table.loc["size", "partial_spearman"]) < 0.06
    # The shared part has half the variance of what is left, so Pearson's r is 0.71.
    assert table.loc["real", "partial_spearman"] == pytest.approx(0.69, abs=0.05)
    assert table.loc["real", "partial_p"] < 1e-9 < 0.01 < table.loc["size", "partial_p"]


def test_runs_are_compared_on_their_common_works():
    one, other = generated(0).iloc[:300], generated(1).iloc[200:600].iloc[::-1]
    table = agreement({"one": one, "other": other})
    assert list(table["n"]) == [100, 100]
    x, y = (one[name].to_numpy()[200:] for name in ("score", "topic_change"))
    squares = ((x.argsort().argsort() - y.argsort().argsort()) ** 2).sum()
    concordance = (np.sign(x[:, None] - x) * np.sign(y[:, None] - y)).sum()
    assert table["spearman"][0] == pytest.approx(1 - 6 * squares / (100 * (100**2 - 1)))
    assert table["kendall"][0] == pytest.approx(concordance / (100 * 99))


def test_too_few_works_or_no_variation_give_no_correlation():
    assert agreement({"run": generated(1, works=9)}).empty
    assert agreement({"run": generated(1).assign(topic_change=0.0)})["spearman"].isna().all()


STEPS = pd.DataFrame(
    {
        "id": list("abcdeabcde"),
        "period": ["2013"] * 5 + ["2014"] * 5,
        "mentions_after": [51, 52, 60, 70, 200, 55, 58, 65, 80, 90],
        "score": [0.1, 0.3, 0.2, 0.1, 0.05, 0.4, 0.1, 0.1, 0.1, 0.05],
        "drift": 0.0,
        "drift_low": 0.0,
        "p": [0.5, 0.5, 0.5, 0.5, 0.5, 0.1, 0.9, 0.9, 0.9, 0.9],
    }
)


def test_table_3_has_the_same_bands_in_every_period():
    table = role_tables.score_table(STEPS)
    assert list(zip(table["period"], table["times_cited"], table["n"], strict=True)) == [
        ("2013", "51 to 52", 2),
        ("2013", "59 to 65", 1),
        ("2013", "66 to 80", 1),
        ("2013", "81 to 200", 1),
        ("2014", "53 to 58", 2),
        ("2014", "59 to 65", 1),
        ("2014", "66 to 80", 1),
        ("2014", "81 to 200", 1),
    ]
    assert list(table.loc[0, ["mean", "sd"]]) == pytest.approx([0.2, 0.02**0.5])


def test_the_papers_ranking_is_by_mean_score():
    ranked = top.by_score(STEPS)
    assert list(ranked["id"]) == list("abcde")
    assert list(ranked["score"]) == pytest.approx([0.25, 0.2, 0.15, 0.1, 0.05])
    assert list(ranked["period"][:2]) == ["2014", "2013"]


@given(st.lists(st.tuples(st.integers(1, 30), st.floats(-1e-7, 2)), min_size=1, max_size=40))
def test_figure_4_counts_every_score_once(rows):
    bins = role_tables.distribution(pd.DataFrame(rows, columns=["mentions_after", "score"]))
    assert bins["n"].sum() == len(rows)
    assert np.allclose(bins.groupby("times_cited")["share"].sum(), 1)
