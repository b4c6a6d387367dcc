"""The ten measures on every co-cited pair of titles, against NLTK's Wu-Palmer alone on a sample of them.

Neither side is timed while it loads WordNet, and the peer is handed its nouns. A cache serves a sample less
well than the whole, so work is counted in what no cache can spare: the sense pairs of distinct word pairs.
NLTK reads WordNet from WNSEARCHDIR, or from where Debian's wordnet-base puts it.
"""

import os
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks.row import Corpus, Measurement, timed
from citeshift_graph import CiteShift
from citeshift_graph.titles import evaluation, job, similarity, wordnet
from citeshift_graph.titles.catalogue import WORDNET, Parameters
from citeshift_graph.titles.nouns import nouns_of

TITLE = "Ten title measures"
TARGET = 500.0
CLOCK = "cpu"
SAMPLE = 100


def _titled_pairs(corpus: Corpus) -> tuple[list[str], np.ndarray]:
    with CiteShift(corpus.home, uri="") as desk:
        pairs = job.read_pairs(desk.workspace.db)
    return pairs.titles, pairs.works[pairs.has_title[pairs.works].all(axis=1)]


def _sample(size: int) -> np.ndarray:
    return np.random.default_rng(0).permutation(size)[:SAMPLE]


def _sense_pairs(titles: list[str], pairs: np.ndarray) -> int:
    nouns = [nouns_of(title) for title in titles]
    distinct = {(min(x, y), max(x, y)) for a, b in pairs for x, y in product(nouns[a], nouns[b]) if x != y}
    return sum(wordnet.noun_senses(x) * wordnet.noun_senses(y) for x, y in distinct)


def ours(corpus: Corpus) -> Measurement | None:
    titles, pairs = _titled_pairs(corpus)
    if not len(pairs):
        return None
    with timed() as loading:
        similarity.score(["A liver", "Two kidneys"], np.array([[0, 1]]), WORDNET, Parameters())
    with timed() as measurement:
        scores = similarity.score(titles, pairs, WORDNET, Parameters())
    measurement.units = _sense_pairs(titles, pairs)
    measurement.result = scores["wp"][_sample(len(pairs))]
    measurement.note = f"{len(pairs):,} pairs, after {loading.cpu:.1f} s of loading"
    return measurement


def peer(corpus: Corpus) -> Measurement | None:
    from scripts.build_wordnet import DEBIAN_FOLDER, FolderReader

    titles, pairs = _titled_pairs(corpus)
    if not len(pairs):
        return None
    folder = Path(os.environ.get("WNSEARCHDIR", DEBIAN_FOLDER))
    if not (folder / "data.noun").is_file():
        raise FileNotFoundError(
            f"{folder} has no WordNet for NLTK. Install wordnet-base, or set WNSEARCHDIR."
        )
    reader = FolderReader(folder)
    pairs = pairs[_sample(len(pairs))]
    nouns = {work: nouns_of(titles[work]) for work in pairs.flat}
    senses = {x: [lemma.synset() for lemma in reader.lemmas(x, "n")] for own in nouns.values() for x in own}
    for own in senses.values():
        for sense in own:
            sense.max_depth()  # reads its ancestors from disk

    @cache
    def words(x: str, y: str) -> float:
        pairs_of_senses = product(senses[x], senses[y])
        scores = (a.wup_similarity(b, simulate_root=False) for a, b in pairs_of_senses)
        return 1.0 if x == y else max(scores, default=0.0)

    def equation_1(first: list[str], second: list[str]) -> float:
        if not (first and second):
            return np.nan
        scores = np.array([[words(min(x, y), max(x, y)) for y in second] for x in first])
        return (scores.max(axis=0).sum() + scores.max(axis=1).sum()) / (2 * max(scores.shape))

    with timed() as measurement:
        measurement.result = np.array([equation_1(nouns[a], nouns[b]) for a, b in pairs])
    measurement.units = _sense_pairs(titles, pairs)
    measurement.note = f"a sample of {len(pairs)} pairs"
    return measurement


def agreement(ours: np.ndarray, peer: np.ndarray) -> str:
    spearman = evaluation.correlations(ours, peer)["spearman"]
    return f"Spearman {spearman:.2f} with our WP, which takes the paper's depth and not NLTK's"


def all_sense_pairs(corpus: Corpus) -> int:
    return _sense_pairs(*_titled_pairs(corpus))
