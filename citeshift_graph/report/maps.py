"""The co-citation map as plain tables, for the report and for other tools."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from citeshift_graph.answers import runs
from citeshift_graph.cocitation import pairs
from citeshift_graph.cocitation.network import Network
from citeshift_graph.errors import InputError
from citeshift_graph.graph import jobs
from citeshift_graph.graph.database import Database
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.report import layout

SCORES = ("change", "drift", "q")
_WORKS_A_QUERY = 5000


@dataclass(frozen=True)
class Map:
    """What is unknown is missing. Works are in order of id, and links in order of count.

    `works`: id, label, title, year, doi, pmid, cluster, citations, link_strength, x, y, and of the run
    `change` (the mean score), and `drift`, `q` and `period` of the step with the strongest evidence.
    `links`: first, second (ids), count, same_paragraph, same_sentence, relation and every `sim_*`.
    `clusters`: cluster, label and size, of those that have a work on the map.
    """

    works: pd.DataFrame
    links: pd.DataFrame
    clusters: pd.DataFrame
    works_left_out: int


def cocitation_map(
    workspace: Workspace,
    *,
    max_works: int | None = None,
    relation: str | None = None,
    run: str | None = None,
    seed: int = 0,
) -> Map:
    """With `max_works`, keeps the works of the most co-cited pairs, and every link among them."""
    if max_works is not None and max_works < 2:
        raise InputError(f"--max-works must be 2 or more, not {max_works}: a map is made of pairs.")
    db, relation = workspace.db, pairs.relation_named(relation)
    pairs.require_pairs(workspace)
    run = runs.meant(db, run)
    for command, name in (("titles", None), ("cluster", None), ("change", run)):
        jobs.warn(workspace, command, name)
    strongest = db.frame("export/map_candidates", relation=relation)
    ids = sorted(_chosen(strongest, max_works))
    links = _links(db, ids, relation)
    works = db.frame("export/map_works", ids=ids, run=run)
    works = works.astype(dict.fromkeys(["year", "cluster"], "Int64") | dict.fromkeys(SCORES, "float64"))
    index = pd.Index(ids)
    ends = np.column_stack([index.get_indexer(pd.Index(links[end])) for end in ("first", "second")])
    network = Network(len(ids), ends, links["count"].to_numpy(int))
    works["link_strength"] = network.totals.astype(int)
    works[["x", "y"]] = layout.positions(network, works["cluster"].fillna(0).to_numpy(int), seed).round(5)
    clusters = db.frame("jobs/cluster/table")[["cluster", "label", "size"]]
    clusters = clusters[clusters["cluster"].isin(works["cluster"].dropna())].reset_index(drop=True)
    return Map(works, links, clusters, len(strongest) - len(ids))


def _chosen(strongest: pd.DataFrame, max_works: int | None) -> set[str]:
    """Each work comes with its strongest partner, so that none stands alone."""
    chosen: set[str] = set()
    ranked = strongest.sort_values(["count", "total", "id"], ascending=[False, False, True])
    for pair in zip(ranked["id"], ranked["partner"], strict=True):
        if max_works is None or len(chosen) + sum(work not in chosen for work in pair) <= max_works:
            chosen.update(pair)
    return chosen


def _links(db: Database, ids: list[str], relation: str | None) -> pd.DataFrame:
    on_map = set(ids)
    rows = [
        {"first": first, "second": second, **scores}
        for first, partners in db.stream("export/map_links", ids=ids, relation=relation)
        for second, scores in partners
        if second in on_map
    ]
    links = pd.DataFrame(rows, columns=["first", "second", *pairs.COUNTS, "relation", *pairs.SIMILARITIES])
    links = links.astype(dict.fromkeys(pairs.COUNTS, "Int64") | dict.fromkeys(pairs.SIMILARITIES, "float64"))
    return links.sort_values(["count", "first", "second"], ascending=[False, True, True], ignore_index=True)


def link_sentences(db: Database, links: pd.DataFrame, each: int = 1) -> pd.DataFrame:
    """For each link, a sentence that cites both works from each of its latest `each` such papers.

    The columns are first, second, citing_id, citing (its label), year and text, and `starts` and `ends`,
    which say where the two works' citations stand in the text.
    """
    shared = links[links["same_sentence"].fillna(0) > 0].groupby("first")["second"].agg(list)
    rows = [{"first": first, "seconds": seconds} for first, seconds in shared.items()]
    starts = range(0, len(rows) or 1, _WORKS_A_QUERY)
    found = [db.frame("export/link_sentences", rows=rows[i : i + _WORKS_A_QUERY], each=each) for i in starts]
    return pd.concat(found, ignore_index=True)
