import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.change import corpus
from citeshift_graph.change.tokens import key_of, tokenize, work_of
from citeshift_graph.loaders.records import Descriptor, Thesaurus

MESH = Thesaurus(
    [
        Descriptor("Breast Neoplasms", entry_terms=("Breast Cancer",)),
        Descriptor("Stem Cells", entry_terms=("Stem Cell",)),
        Descriptor("Neoplastic Stem Cells", entry_terms=("Cancer Stem Cells",)),
        Descriptor("Stem Cell Niche"),
        Descriptor("Receptors, Antigen, T-Cell", entry_terms=("T-Cell Receptor",)),
        Descriptor("Lead"),
    ]
)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The fMRI of DNA in Cas9 mice.", "the fMRI of DNA in cas9 mice"),
        ("A p53‐dependent rise of 0.5 (Crohn’s).", "a p53-dependent rise of 0.5 crohn's"),
        ("Treat- ment is treatment, pre- and post-hoc.", "treatment is treatment pre and post-hoc"),
        ("BREAST cancer stem cells", "Breast_Neoplasms Stem_Cells"),
        ("a stem cell niche, a stem cell nucleus", "a Stem_Cell_Niche a Stem_Cells nucleus"),
        ("the breast, cancer may lead", "the breast cancer may lead"),
        ("the T-cell receptor of the breast", "the Receptors_Antigen_T-Cell of the breast"),
        ("𝛼β-tubulin", "𝛼β-tubulin"),
        ("", ""),
    ],
)
def test_preprocessing(sentence, expected):
    assert tokenize([sentence], MESH) == [expected.split()]


def test_a_phrase_does_not_cross_sentences():
    assert tokenize(["breast", "cancer"], MESH) == [["breast"], ["cancer"]]


@given(st.lists(st.text("abé1 -.,'(@:", max_size=30)))
def test_words_are_those_of_a_plain_regular_expression(sentences):
    sentences = [re.sub(r"-(?= |$)", ",", sentence) for sentence in sentences]  # no broken words
    word = re.compile(r"\w(?:\w|[-']\w|(?<=\d)\.\d)*")
    assert tokenize(sentences) == [word.findall(sentence) for sentence in sentences]


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"])))
def test_no_text_passes_for_a_citation(text):
    [words] = tokenize([key_of(text)], MESH)
    assert not any(map(work_of, words))
    assert work_of(key_of("doi:" + text)) == "doi:" + text


@pytest.fixture
def sequences(tmp_path):
    first = corpus.Article(
        [
            [1, 0, "Then [4] breast [1] cancer.", [5, 16], [8, 19], [3, 0]],
            [0, 0, "🧬 Breast cancer [1-3] spreads.", [16] * 3, [21] * 3, [0, 1, 2]],
            [2, 1, "Alone (Lee et al., 2010).", [7], [23], [1]],
            [3, 2, "Unknown [4].", [8], [11], [3]],
        ],
        {0: "doi:10.1/A-", 1: "pmid:2", 2: "pmid:3"},
        ["It cites nothing."],
    )
    second = corpus.Article([[0, 0, "See2,3", [3, 5], [4, 6], [0, 1]]], {0: "pmid:2", 1: "pmid:3"})
    built = corpus.build([[first], [second]], MESH, tmp_path)
    tokens = corpus.read_tokens(built.file)

    def read(contexts):
        for start, end in zip(*built.sequences(contexts, np.ones(2, bool)), strict=True):
            keys = [built.keys[token] for token in tokens[start:end] if token]
            yield " ".join(work_of(key) or key for key in keys if work_of(key) or contexts != "citation-only")

    return read


def test_the_three_contexts(sequences):
    citing = [
        "Breast_Neoplasms doi:10.1/A- pmid:2 pmid:3 spreads",
        "then breast doi:10.1/A- cancer",
        "alone pmid:2",
        "see pmid:2 pmid:3",
    ]
    assert list(sequences("with-citation")) == citing
    assert list(sequences("full-set")) == [*citing[:3], "unknown", "it cites nothing", citing[3]]
    assert list(sequences("citation-only")) == ["doi:10.1/A- pmid:2 pmid:3 doi:10.1/A-", "pmid:2 pmid:3"]
