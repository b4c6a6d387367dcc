"""Any of the title measures, for pairs of titles."""

from collections.abc import Collection, Sequence

import numpy as np

from citeshift_graph.titles import measures, tfidf
from citeshift_graph.titles.catalogue import WORDNET, Parameters
from citeshift_graph.titles.neural import Encoder
from citeshift_graph.titles.nouns import nouns_of

# Rounding lets equal values tie, and keeps a cosine at 1 or under. The model computes in single precision.
DECIMALS, NEURAL_DECIMALS = 10, 6


def score(
    titles: Sequence[str],
    pairs: np.ndarray,
    names: Collection[str],
    parameters: Parameters,
    encoder: Encoder | None = None,
) -> dict[str, np.ndarray]:
    """Each named measure for pairs of positions in `titles`, with NaN where it is undefined.

    TF-IDF is fitted on `titles`. `neural` comes with an encoder.
    """
    found = {}
    if any(name in names for name in WORDNET):
        ten = measures.title_similarity([nouns_of(title) for title in titles], pairs, parameters)
        found = {name: ten[:, at].round(DECIMALS) for at, name in enumerate(WORDNET) if name in names}
    if "tfidf" in names:
        found["tfidf"] = tfidf.cosines(tfidf.vectors(titles), pairs).round(DECIMALS)
    if encoder:
        found["neural"] = tfidf.cosines(encoder.vectors(titles), pairs).round(NEURAL_DECIMALS).clip(-1, 1)
    return found
