"""Pulls the citing articles out of the graph, in the order of their ids."""

import gc
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from citeshift_graph import parallel
from citeshift_graph.change import corpus
from citeshift_graph.change.groups import author_groups, is_self_citation
from citeshift_graph.change.settings import Settings
from citeshift_graph.errors import StoreError
from citeshift_graph.graph import thesaurus
from citeshift_graph.graph.workspace import Workspace

_BATCH = 250  # articles


class NothingToScore(StoreError):
    """The graph, with these settings, holds no work whose change could be measured."""


class Articles(NamedTuple):
    ids: list[str]
    years: np.ndarray
    groups: np.ndarray
    corpus: corpus.Corpus


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """The driver builds millions of small lists. Rescanning them for cycles would double the time."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_seldom_collecting()
def pull(workspace: Workspace, settings: Settings, folder: Path) -> Articles:
    db, progress = workspace.db, workspace.progress
    everything = settings.contexts == "full-set"
    found = sorted(db.stream("jobs/change/articles"), key=lambda row: row["id"])
    rows = [row for row in found if row["year"] is not None]
    if not rows:
        raise NothingToScore(
            "`change` needs citing sentences from articles with a year, and the graph has none. "
            "Load full texts (JATS or TEI) with `citeshift load`."
        )
    if len(rows) < len(found):
        progress.say(f"Left out for want of a year: {len(found) - len(rows):,} citing articles.")
    if everything and (lacking := sum(not row["all_sentences"] for row in rows)):
        raise StoreError(
            f"--contexts full-set needs every sentence, and {lacking:,} of {len(rows):,} articles have only "
            "their citing ones stored. Load them again with `citeshift load --all-sentences`."
        )
    ids = [row["id"] for row in rows]

    def fetch(first: int) -> list[corpus.Article]:
        options = {"all_sentences": everything, "authors": settings.exclude_self_citations}
        some = ids[first : first + _BATCH]
        texts = {row["id"]: row for row in db.read("jobs/change/sentences", ids=some, **options)}
        if len(texts) < len(some):
            raise StoreError("A load changed the graph while it was being read. Wait for it, then try again.")
        return [_article(texts[row["id"]], row["authors"]) for row in rows[first : first + _BATCH]]

    def batches() -> Iterator[list[corpus.Article]]:
        with ThreadPoolExecutor(2) as readers, progress.task("Reading", len(ids), "article") as advance:
            for batch in parallel.in_order(readers, fetch, range(0, len(ids), _BATCH), ahead=3):
                yield batch
                advance(len(batch))

    built = corpus.build(batches(), thesaurus.stored(db), folder)
    groups = author_groups(row["authors"] for row in rows)
    return Articles(ids, np.array([row["year"] for row in rows]), groups, built)


def _article(row: dict[str, Any], authors: list[str] | None) -> corpus.Article:
    works = {
        ref: work
        for work, refs, cited_authors in row["cites"]
        if not (cited_authors and is_self_citation(authors, cited_authors))
        for ref in refs or ()
    }
    return corpus.Article(row["contexts"], works, row["others"] or ())
