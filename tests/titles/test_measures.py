import csv
import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.errors import InputError
from citeshift_graph.titles import catalogue, measures, taxonomy, wordnet
from citeshift_graph.titles.catalogue import WORDNET, Parameters

with Path(__file__).with_name("worked-values.tsv").open() as lines:
    WORKED = list(csv.DictReader(lines, delimiter="\t"))
NOUNS = ["cell", "car", "automobile", "head", "protein", "gene", "entity", "thing", "tree", "p53", "brca1"]


def word_score(x, y, parameters=None):
    return measures.word_similarity([x], [y], parameters or Parameters())[0]


def test_the_table_is_wordnet_3():
    tree = taxonomy.nouns()
    assert len(tree.depth) == 82_115
    assert len(wordnet.array("parents")) == 84_427
    assert len(wordnet.lemmas("noun")) == 117_798
    assert tree.depth.max() == measures.DEEPEST
    assert np.diff(tree.sense_starts).max() == wordnet.noun_senses("head") == measures.MOST_SENSES
    assert "Copyright 2006 by Princeton" in wordnet.TABLE.with_name("WORDNET-LICENSE.txt").read_text()


@pytest.mark.parametrize(
    ("offset", "expected"),
    [
        (1740, [0, 0.000012, 0, 0, 0, 0]),  # entity
        (7846, [6, 0.177032, 0.224088, 37.561235, 4.108905, 0.183483]),  # person
        (2084071, [13, 0.969409, 0.983021, 387.890813, 8.701965, 0.536313]),  # dog
        (10954498, [9, 0.687974, 1.192895, 65.915623, 11.081512, 1]),  # Einstein
    ],
)
def test_what_is_known_of_a_synset(offset, expected):
    tree = taxonomy.nouns()
    known = [tree.depth, tree.depth_share, tree.specificity, tree.ic_hadj, tree.ic_sanchez, tree.ic_seco]
    assert [values[tree.offset == offset][0] for values in known] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("measure", WORDNET)
def test_worked_values(measure):
    rows = [row for row in WORKED if row["measure"] == catalogue.label(measure)]
    assert len(rows) == 18
    found = [word_score(row["word1"], row["word2"])[WORDNET.index(measure)] for row in rows]
    assert found == pytest.approx([float(row["value"]) for row in rows], abs=1e-6)


def test_tuned_parameters_enter_their_equations():
    # Einstein is one link below physicist, which has depth 8.
    scores = word_score("einstein", "physicist", Parameters(0.5, 0.1, 0.5, 3))
    assert scores[measures.LI] == pytest.approx(math.exp(-0.5) * math.tanh(0.8))
    assert scores[measures.HAO] == pytest.approx((1 - 1 / 12) * 8 / 5.5)


@pytest.mark.parametrize("given", [{"li_alpha": -1}, {"li_beta": math.nan}, {"hao_beta": 0}])
def test_parameters_outside_the_papers_range_are_refused(given):
    with pytest.raises(InputError, match=r"--(li|hao)-.*Give a number"):
        Parameters().updated(**given)


def test_measures_are_named_as_people_write_them():
    assert catalogue.chosen(["Zhou", "sim_wp", "TF-IDF,Sánchez"]) == ["wp", "sanchez", "zhou", "tfidf"]
    with pytest.raises(InputError, match="'lin' is none of wp"):
        catalogue.chosen("lin")


def literal_equation_1(first, second):
    scale = np.array([1, 1, 1, 1, 2, 1, 1, 1, math.e - 1, 1])
    scores = np.array([[np.ones(10) if x == y else word_score(x, y) / scale for y in second] for x in first])
    one_way, other_way = (scores.clip(0, 1).max(axis).sum(0) for axis in (0, 1))
    return (one_way + other_way) / 2 / max(len(first), len(second))


@given(
    st.lists(st.lists(st.sampled_from(NOUNS), min_size=1, max_size=4, unique=True), min_size=2, max_size=2)
)
def test_equation_1_is_the_literal_one_symmetric_and_1_on_itself(titles):
    forth, back, itself = measures.title_similarity(titles, np.array([[0, 1], [1, 0], [0, 0]]), Parameters())
    assert forth == pytest.approx(literal_equation_1(*titles))
    assert back == pytest.approx(forth)
    assert itself == pytest.approx(1)


def test_more_word_pairs_than_are_remembered():
    nouns = list(wordnet.lemmas("noun"))[::130]
    pairs = np.random.default_rng(0).permutation(np.column_stack(np.triu_indices(len(nouns), 1)))
    found = measures.title_similarity([[noun] for noun in nouns], pairs, Parameters())
    first, second = ([nouns[at] for at in side] for side in pairs.T)
    assert np.array_equal(found[:, measures.WP], measures.word_similarity(first, second, Parameters())[:, 0])


def test_a_title_without_nouns_has_no_similarity():
    assert np.isnan(measures.title_similarity([["cell"], []], np.array([[0, 1]]), Parameters())).all()
