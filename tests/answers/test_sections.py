import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.answers.sections import KINDS, kind

TITLES = {
    "Introduction": [
        "Introduction",
        "1. INTRODUCTION",
        "I. Background",
        "2 Related Work",
        "Background & aims",
    ],
    "Methods": [
        "Materials and methods",
        "2.1 Material & Methods:",
        "Experimental procedures",
        "STAR★Methods",
        "Methods/Design",
        "Methods summary",
        "Method details",
        "Methods Section",
        "II. Patients and Methods",
        "Experimental",
    ],
    "Results": ["Results", "3) Experimental results", "III RESULTS", "Findings"],
    "Results and discussion": ["Results and Discussion", "3. Results & discussions", "Results/Discussion"],
    "Discussion": ["Discussion", "V. Conclusions and outlook", "Concluding remarks", "Limitations"],
    "Other": [
        None,
        "",
        "Appendix 1",
        "Methods of seed dispersal",
        "Introduction of Cas9 into cells",
        "Taxonomy",
    ],
}


@pytest.mark.parametrize("expected", KINDS)
def test_titles_as_journals_print_them(expected):
    assert {title: kind(title) for title in TITLES[expected]} == dict.fromkeys(TITLES[expected], expected)


@given(st.text())
def test_any_title_has_a_kind(title):
    assert kind(title) in KINDS
