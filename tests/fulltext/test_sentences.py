import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeshift_graph.loaders.sentences import MARK, split


@pytest.mark.parametrize(
    "text",
    [  # "|" stands between sentences, "#" for a numbered citation
        "We waited 24 h.|Cells then died.",
        "It grew in Ae. tauschii and E. coli, e.g. in cv. Morex (Fig. 2).|It died.",
        "They were lost.|p53 was not.|daf-2 mutants lived.",
        "It was seen by Smith et al. [#].|Others disagree.",
        "It was seen by Smith et al.#|The rest disagree.",
        "Smith et al. [#] used PCR.",
        "It hums.#,#|Nobody cares.",
        "It hums.|[#] disagree.",
        "A gift from J. Smith of Acme Inc. Boston, with vitamin D.|Mice ate it.",
        "It is rare (pers. comm. Smith).|We looked.",
        "Does it hum?|It does!|“It sings.”|We agree.",
        "See no. 4 in the U.S. Army list.|20 mice died.",
        "1. Mix the buffer.",
    ],
)
def test_split(text):
    text = text.replace("#", MARK)
    assert split(text.replace("|", " ")) == text.split("|")


def test_names_after_a_stop_open_a_sentence_unless_in_brackets():
    assert split(f"It hums. {MARK} PCR was used.", [True]) == ["It hums.", f"{MARK} PCR was used."]
    assert split(f"It hums. ({MARK}) We agree.", [True]) == [f"It hums. ({MARK})", "We agree."]


@given(st.text(f"aB1 .?()[]{MARK}", max_size=60))
def test_nothing_is_lost(text):
    text = " ".join(text.split())
    assert " ".join(split(text)) == text
