"""Two titles, compared step by step: the paper's Figure 2 and Appendix A."""

from collections.abc import Collection
from itertools import product

import numpy as np
import pandas as pd

from citeshift_graph.errors import InputError
from citeshift_graph.progress import Progress
from citeshift_graph.titles import measures, similarity, wordnet
from citeshift_graph.titles.catalogue import WORDNET, Parameters, label
from citeshift_graph.titles.neural import Encoder
from citeshift_graph.titles.nouns import lemma, nouns_of, tagged
from citeshift_graph.titles.words import LONGEST_TEXT, is_content


def _word_row(word: str, is_noun: bool) -> dict[str, object]:
    if not is_content(word):
        return {"word": word, "kind": "number" if word.isdigit() else "stop word"}
    if not is_noun:
        return {"word": word, "kind": "not a noun"}
    return {"word": word, "kind": "noun", "lemma": lemma(word), "senses": wordnet.noun_senses(lemma(word))}


def _words(titles: list[str]) -> pd.DataFrame:
    rows = [{"title": at} | _word_row(*word) for at, title in enumerate(titles, 1) for word in tagged(title)]
    return pd.DataFrame(rows, columns=["title", "word", "kind", "lemma", "senses"]).astype(
        {"senses": "Int64"}
    )


def _noun_steps(
    first: list[str], second: list[str], names: list[str], parameters: Parameters
) -> dict[str, pd.DataFrame]:
    nouns = first + second
    pairs = np.array(list(product(range(len(first)), range(len(first), len(nouns)))))
    # Between titles of one noun each, Eq. 1 is the word score on its scale from 0 to 1.
    ten = measures.title_similarity([[noun] for noun in nouns], pairs, parameters)
    columns = [label(name) for name in names]
    scores = pd.DataFrame(list(product(first, second)), columns=["noun1", "noun2"])
    scores[columns] = ten[:, [WORDNET.index(name) for name in names]]
    best = pd.concat(
        scores.groupby(f"noun{at}")[columns].max().rename_axis("noun").reset_index().assign(title=at)
        for at in (1, 2)
    )
    each_way = best.groupby("title", as_index=False)[columns].sum()
    each_way[columns] /= max(len(first), len(second))
    return {
        "Each pair of nouns (Eq. 2)": scores,
        "Each noun's best match": best[["title", "noun", *columns]].reset_index(drop=True),
        "Their sum, over the larger number of nouns (Eq. 1)": each_way,
    }


def steps(
    titles: list[str],
    names: Collection[str],
    parameters: Parameters,
    encoder: Encoder | None,
    progress: Progress,
) -> dict[str, pd.DataFrame]:
    if not all(title.strip() for title in titles):
        raise InputError("A title is empty. Give two titles, each in quotation marks.")
    if max(map(len, titles)) > LONGEST_TEXT:
        raise InputError(f"A title is longer than {LONGEST_TEXT:,} characters. Give just the title.")
    found = {"Words": _words(titles)}
    first, second = map(nouns_of, titles)
    if not (first and second):
        progress.say(f"Title {2 if first else 1} has no noun, so the WordNet measures are undefined.")
    elif by_wordnet := [name for name in names if name in WORDNET]:
        found |= _noun_steps(first, second, by_wordnet, parameters)
    if "tfidf" in names:
        progress.say("TF-IDF is weighted on these two titles alone, so it differs from a pair's sim_tfidf.")
    scores = similarity.score(titles, np.array([[0, 1]]), names, parameters, encoder)
    found["Similarity"] = pd.DataFrame({"measure": label(n), "similarity": v[0]} for n, v in scores.items())
    return found
