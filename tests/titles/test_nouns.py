import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.titles.nouns import nouns_of, tagged


@pytest.mark.parametrize(
    ("title", "nouns"),
    [
        ("C4.5: Programs for Machine Learning", "c4 learning machine program"),
        ("Learning Rules From Larger Queries", "query rule"),
        ("BRCA1-deficient mice develop liver tumours in 2010", "brca1 liver mouse tumour"),
        ("Schrödinger's ﬁrst equation", "equation schrodinger"),
        ("Why not?", ""),
    ],
)
def test_nouns(title, nouns):
    assert nouns_of(title) == nouns.split()


@given(st.lists(st.sampled_from(["fast", "mining", "of", "cells", "p53", "using", ":"])).map(" ".join))
def test_letter_case_plays_no_part(title):
    assert nouns_of(title) == nouns_of(title.title()) == nouns_of(title.upper())


@given(st.text())
def test_any_text_gives_distinct_sorted_nouns(title):
    assert nouns_of(title) == sorted(set(nouns_of(title)))


def test_f1_on_model_labelled_titles(data):
    right = found = labelled = 0
    with (data / "wordsim/title-nouns.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            ours, labels = {word for word, noun in tagged(row["title"]) if noun}, set(row["nouns"].split())
            right, found, labelled = right + len(ours & labels), found + len(ours), labelled + len(labels)
    assert 2 * right / (found + labelled) >= 0.94
