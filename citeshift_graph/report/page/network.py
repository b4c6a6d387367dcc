"""The co-citation map, with the sentences or papers behind each link."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from citeshift_graph.graph.database import Database
from citeshift_graph.report import maps
from citeshift_graph.report.maps import Map
from citeshift_graph.report.page import discs
from citeshift_graph.report.page.packing import Pack, Quote

WORKS, LINKS = 600, 3000
ROOM = 1_600_000  # bytes, for sentences and citing papers
_EACH = 5


def strongest_links(links: pd.DataFrame) -> pd.DataFrame:
    """Takes links in order of count. Each work keeps its strongest, so that none stands alone."""
    ends = links[["first", "second"]].stack()
    needed = links.index.isin(ends.drop_duplicates().index.get_level_values(0))
    return links[needed | ((~needed).cumsum() <= LINKS - needed.sum())]


def packed(db: Database, drawn: Map, counts: pd.DataFrame, measure: str | None, pack: Pack) -> dict[str, Any]:
    """`counts` are those of `momentum`, and `measure` is the title measure that decided the relations."""
    links = strongest_links(drawn.links)
    radii = discs.radii(drawn.works["citations"].to_numpy(float))
    x, y = np.round(discs.apart(drawn.works[["x", "y"]].to_numpy(), radii), 4).T
    works = drawn.works[["id", "cluster", "drift", "q", "period"]].assign(x=x, y=y, radius=radii.round(4))
    shares = counts.filter(["id", "share_before", "share_after"])
    columns = links[["first", "second", "count", "same_paragraph", "same_sentence", "relation"]]
    return {
        "works": pack.table(works.astype({"id": object}).merge(shares.astype({"id": object}), how="left")),
        "links": pack.table(columns.assign(similarity=links[f"sim_{measure}"] if measure else None)),
        "quotes": list(pack.share(_behind(db, links), ROOM).values()),
    }


def _behind(db: Database, links: pd.DataFrame) -> dict[tuple[str, str], list[Quote]]:
    """Sentences that cite both works or, where there is none, papers that do."""
    found: dict[tuple[str, str], list[Quote]] = defaultdict(list)
    for row in maps.link_sentences(db, links, _EACH).to_dict("records"):
        spans = sorted(set(zip(row["starts"], row["ends"], strict=True)))
        found[row["first"], row["second"]].append(Quote(row["citing_id"], row["text"], spans))
    pairs = list(zip(links["first"], links["second"], strict=True))
    silent = [list(pair) for pair in pairs if pair not in found]
    for first, second, papers in db.stream("report/link_papers", links=silent, each=_EACH):
        found[first, second] = list(map(Quote, papers))
    return {pair: found[pair] for pair in pairs}
