"""TF-IDF, the likeness of citing sentences, and the sentence model."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.errors import InputError
from citeshift_graph.progress import Progress
from citeshift_graph.titles import catalogue, context, evaluation, neural, rated, tfidf
from citeshift_graph.titles.words import without_citations

ONE_PAIR = np.array([[0, 1]])


def test_tfidf_by_hand():
    vectors = tfidf.vectors(["The cells of yeast", "Cell division", "Of the", "cell"])
    cell, rare = 1 + math.log(5 / 4), 1 + math.log(5 / 2)
    found = tfidf.cosines(vectors, np.array([[0, 1], [0, 2]]))
    assert found == pytest.approx([cell**2 / (cell**2 + rare**2), math.nan], nan_ok=True)


def likeness(texts, first, second):
    sentences = [np.array(sorted(own), np.int64) for own in (first, second)]
    return context.similarity(sentences, lambda asked: [texts[at] for at in asked], ONE_PAIR)[0]


def test_shared_sentences_count_for_nothing():
    texts = ["reads were aligned", "reads were aligned", "mice sleep", "yeast buds", "mice sleep"]
    assert likeness(texts, {0, 1, 2}, {0, 1, 3}) == 0
    assert likeness(texts, {0, 2}, {0, 4}) == 1
    assert math.isnan(likeness(texts, {0, 1}, {0, 1, 2}))


SENTENCE = st.lists(st.sampled_from(["cell", "yeast", "mouse", "gene"]), min_size=1).map(" ".join)
CITING = st.sets(st.integers(0, 5), min_size=1)


@given(st.lists(SENTENCE, min_size=6, max_size=6), CITING, CITING)
def test_context_similarity_is_the_literal_one(texts, first, second):
    used = sorted(first | second)
    vectors = dict(zip(used, tfidf.vectors(texts[at] for at in used).toarray(), strict=True))
    a, b = (sum(vectors[at] for at in own) for own in (first - second, second - first))
    expected = a @ b / np.sqrt((a @ a) * (b @ b)) if first - second and second - first else math.nan
    assert likeness(texts, first, second) == pytest.approx(expected, nan_ok=True)


def test_a_classic_is_sampled_and_its_unsampled_sentences_are_still_shared():
    asked = []

    def texts_of(sentences):
        asked.extend(sentences)
        return ["reads were aligned"] * len(sentences)

    found = context.similarity([np.arange(100_000), np.array([1, 2])], texts_of, ONE_PAIR)
    assert len(asked) == context.MOST_SENTENCES + 2
    assert np.isnan(found).all()


def test_citations_are_cut_out():
    text = "Yeast buds (Lee, 2001) fast [3-4]."
    kept = without_citations(text, [12, 29, 29], [21, 32, 32])
    assert kept.replace(";", "").split() == ["Yeast", "buds", "(", ")", "fast", "[", "]."]


TITLES = ["Heart attack in older adults", "Myocardial infarction among the elderly", "Parsing with grammars"]


def test_the_model_sees_synonyms(encoder):
    synonyms, unrelated = tfidf.cosines(encoder.vectors(TITLES), np.array([[0, 1], [0, 2]]))
    assert synonyms > 0.6 > 0.2 > unrelated


def test_vectors_do_not_depend_on_their_batch(encoder):
    others = [f"Heart attack in {number} adults" for number in range(70)] + ["long " * 900]
    together = encoder.vectors(others + TITLES)[len(others) :]
    assert np.array_equal(together, [encoder.vectors([title])[0] for title in TITLES])


def test_a_model_from_a_folder(encoder, tmp_path):
    with pytest.raises(InputError, match="is not a folder with tokenizer"):
        neural.Encoder(str(tmp_path), Progress())
    tokenizer, network = neural._from_hub(neural.DEFAULT_MODEL, Progress())
    (tmp_path / "tokenizer.json").symlink_to(tokenizer)
    (tmp_path / "model.onnx").write_text("cut short")
    with pytest.raises(InputError, match="cannot be run as a sentence model"):
        neural.Encoder(str(tmp_path), Progress())
    (tmp_path / "onnx").mkdir()
    (tmp_path / "onnx/model.onnx").symlink_to(network)
    assert np.array_equal(neural.Encoder(str(tmp_path), Progress()).vectors(TITLES), encoder.vectors(TITLES))


def test_the_model_on_sts_b(encoder, data):
    benchmark = rated.read(data / "wordsim/stsb-test.tsv", Progress())
    rows = evaluation.of_titles([benchmark], [], catalogue.Parameters(), encoder, Progress())
    assert rows.set_index("measure").loc["Neural", "spearman"] >= 0.81
