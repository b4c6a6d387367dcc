"""The shipped part of WordNet 3.0, made by scripts/build_wordnet.py. Its notice is WORDNET-LICENSE.txt."""

from functools import cache
from pathlib import Path

import numpy as np

TABLE = Path(__file__).with_name("wordnet.npz")
PARTS = ("noun", "verb", "adj", "adv")


def array(name: str) -> np.ndarray:
    with np.load(TABLE) as table:
        return table[name]


def _lines(name: str) -> list[str]:
    return array(name).tobytes().decode().split("\n")


@cache
def lemmas(part: str) -> dict[str, int]:
    """Each lemma of a part of speech, with its row in that part's arrays."""
    names = _lines(f"{part}_lemmas")
    return dict(zip(names, range(len(names)), strict=True))


@cache
def _by_lemma(name: str) -> list[int]:
    return array(name).tolist()


def weight(lemma: str, part: str) -> int:
    """How common a lemma is: the sum over its senses of (times tagged in WordNet's corpus + 1)."""
    row = lemmas(part).get(lemma)
    return 0 if row is None else _by_lemma(f"{part}_weights")[row]


def noun_senses(lemma: str) -> int:
    row = lemmas("noun").get(lemma)
    return 0 if row is None else _by_lemma("senses_counts")[row]


def is_attested_noun(lemma: str) -> bool:
    """Whether WordNet's corpus has it as a noun at least once."""
    return weight(lemma, "noun") > noun_senses(lemma)


@cache
def exceptions(part: str) -> dict[str, list[str]]:
    """The base forms of irregular words."""
    bases: dict[str, list[str]] = {}
    for word, *forms in map(str.split, _lines(f"{part}_exceptions")):
        bases.setdefault(word, []).extend(forms)
    return bases
