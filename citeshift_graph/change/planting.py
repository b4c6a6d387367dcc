"""Deals the citing articles to two periods at random, and plants known changes in the later one."""

from dataclasses import replace
from pathlib import Path
from shutil import copyfile

import numpy as np
from scipy import sparse

from citeshift_graph.change.corpus import Corpus
from citeshift_graph.change.tokens import END

KINDS = ("far", "near")
_DONORS = 3
_CANDIDATES = 30


def deal(units: np.ndarray, later_share: float, random: np.random.Generator) -> np.ndarray:
    """True for the articles of the later period. Articles of one unit stay together."""
    _, unit, size = np.unique(units, return_inverse=True, return_counts=True)
    order = random.permutation(len(size))
    later = np.empty(len(size), bool)
    later[order] = size[order].cumsum() - size[order] / 2 < later_share * len(units)
    return later[unit]


def plant(
    corpus: Corpus,
    earlier: np.ndarray,
    later: np.ndarray,
    works: np.ndarray,
    random: np.random.Generator,
    file: Path,
) -> tuple[Corpus, dict[int, str]]:
    """Changes up to a quarter of `works`. Gives the new corpus, and the kind of each change.

    Half of a work's later citers stop citing it, and as many articles that cited up to three other works cite
    it in their place. Those donors are random ("far"), or the works most often cited with it ("near").
    """
    citers = corpus.citers
    size = (len(corpus.keys), len(later))
    cites = sparse.csr_array((np.ones(len(citers.work), np.int32), (citers.work, citers.article)), size)
    cited_by = cites.T.tocsr()
    later_citers = cites @ later.astype(np.int32)
    targets = random.permutation(works)[: max(len(works) // 4, min(len(works), len(KINDS)))]
    free = later_citers > 0
    free[targets] = False
    taken: set[tuple[int, int]] = set()
    recited: dict[tuple[int, int], int] = {}
    kinds = {}
    for turn, work in enumerate(targets.tolist()):
        kind, own = KINDS[turn % len(KINDS)], _row(cites, work)
        wanted = (later_citers[work] + 1) // 2
        able = free & (later_citers * _DONORS >= wanted)
        if kind == "far":
            candidates = random.permutation(np.flatnonzero(able))[:_CANDIDATES]
        else:
            partners, together = np.unique(cited_by[own[(earlier | later)[own]]].indices, return_counts=True)
            ranked = partners[np.lexsort((random.random(len(partners)), -together))]
            candidates = ranked[able[ranked]][:_CANDIDATES]
        offers = []
        for donor in candidates.tolist():
            articles = np.setdiff1d(_row(cites, donor), own, assume_unique=True)
            offer = [
                article for article in articles[later[articles]].tolist() if (donor, article) not in taken
            ]
            if len(offer) * _DONORS >= wanted:
                offers.append(dict.fromkeys(offer, donor))
            if len(offers) == _DONORS:
                break
        donor_of = {article: donor for offer in reversed(offers) for article, donor in offer.items()}
        if len(donor_of) < wanted:
            continue
        for article in random.choice(sorted(donor_of), wanted, replace=False).tolist():
            taken.add((donor_of[article], article))
            recited[donor_of[article], article] = work
        for article in random.choice(own[later[own]], wanted, replace=False).tolist():
            recited[work, article] = END
        kinds[work] = kind
    return _recite(corpus, recited, file), kinds


def _row(matrix: sparse.csr_array, row: int) -> np.ndarray:
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]


def _recite(corpus: Corpus, recited: dict[tuple[int, int], int], file: Path) -> Corpus:
    cited = corpus.cited.copy()
    for at in np.flatnonzero(np.isin(cited, [work for work, _ in recited])):
        cited[at] = recited.get((cited[at], corpus.article[corpus.cited_in[at]]), cited[at])
    tokens = np.memmap(copyfile(corpus.file, file), np.int32, mode="r+")
    tokens[corpus.cited_at] = cited
    tokens.flush()
    kept = cited != END
    return replace(
        corpus, file=file, cited=cited[kept], cited_at=corpus.cited_at[kept], cited_in=corpus.cited_in[kept]
    )
