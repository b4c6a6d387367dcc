import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.change import periods
from citeshift_graph.errors import InputError

YEARS = st.lists(st.integers(1990, 2020), min_size=1)


def test_a_width_counts_from_the_first_year_and_marks_a_last_period_that_is_not_full():
    cut = periods.cut(2, [2015, 2011, 2012])
    assert [(p.name, p.partial) for p in cut] == [
        ("2011-2012", False),
        ("2013-2014", False),
        ("2015-2016", True),
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "2012-2016,2017",
        " 2017; 2012 – 2016, ",
        "2012..2016 2017-2017",
        "2012 to 2016, 2017",
        [(2012, 2016), 2017],
        ["2012-2016", "2017"],
    ],
)
def test_a_list_has_one_spelling(typed):
    assert periods.spelled(typed) == "2012-2016,2017"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2012-2016,2016-2020", "overlap"),
        ("2016-2012,2017-2020", "ends before it begins"),
        ("2012-2016", "two periods"),
        ("2012", "two periods"),
        ("", "two periods"),
        (0, "neither"),
        (-2, "neither"),
        (2.5, "neither"),
        ("12-16,17-20", "neither"),
    ],
)
def test_a_bad_cut_names_its_fault(typed, cause):
    with pytest.raises(InputError, match=f"--periods.*{cause}"):
        periods.spelled(typed)


def test_years_outside_the_periods_have_no_place():
    cut = periods.cut("2012-2014,2017-2020", [2012])
    assert periods.place(cut, [2011, 2012, 2014, 2015, 2017, 2020, 2021]).tolist() == [-1, 0, 0, -1, 1, 1, -1]


@given(YEARS, st.integers(1, 8), st.integers(0, 5))
def test_every_year_has_its_period_and_a_later_year_recuts_nothing(years, width, later):
    cut = periods.cut(width, years)
    for year, index in zip(years, periods.place(cut, years), strict=True):
        assert cut[index].first_year <= year <= cut[index].last_year
    grown = periods.cut(width, [*years, max(years) + later])
    assert [period.name for period in grown[: len(cut)]] == [period.name for period in cut]
