"""The `cluster` job, and the table of clusters."""

import math
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from citeshift_graph.cocitation import communities
from citeshift_graph.cocitation.counting import Integers
from citeshift_graph.cocitation.labels import labels
from citeshift_graph.cocitation.network import Network
from citeshift_graph.cocitation.pairs import require_all_pairs
from citeshift_graph.errors import InputError
from citeshift_graph.graph import jobs
from citeshift_graph.graph.database import Database, Row, Transaction
from citeshift_graph.graph.workspace import Workspace

DEFAULTS = {"resolution": 1.0, "min_size": 5, "seed": 0}
_CITING_TITLES = 200  # a cluster's: those of the papers that cite most of its works
_NAMED_IN_A_REMARK = 5


def cluster(workspace: Workspace, renumber: bool = False, **given: float | None) -> pd.DataFrame:
    db = workspace.db
    with workspace.writing():
        counted = require_all_pairs(workspace, "cluster")
        last = jobs.find(db, "cluster")
        settings: dict[str, Any] = DEFAULTS | (last.settings if last else {})
        settings |= {name: value for name, value in given.items() if value is not None}
        _check(settings["resolution"], settings["min_size"])
        # Other settings ask for another view of the field, not for news of this one.
        compare = last and last.settings == settings and not renumber
        earlier = {row["number"]: row for row in db.read("jobs/cluster/earlier")} if compare else {}
        works, network = _network(db)
        before = works["earlier"].fillna(0).to_numpy(int)
        membership = np.zeros(0, int)
        if network.size:
            with workspace.progress.task("Clustering", communities.starts(network), " starts") as advance:
                membership = communities.leiden(network, **settings, advance=advance)
        if earlier:
            membership = communities.carry_on(membership, before, max(earlier) + 1)
        members = works.assign(cluster=membership)[membership > 0]
        clusters = _described(db, members)
        if earlier:
            clusters = _compared(clusters, earlier, membership, before)

        def replace(tx: Transaction) -> None:
            tx.run("jobs/cluster/forget")
            tx.run_rows("jobs/cluster/write_members", members[["node", "cluster"]].to_numpy().tolist())
            tx.run_rows("jobs/cluster/write_clusters", clusters)

        with jobs.recorded(workspace, "cluster", settings, built_on=counted):
            db.transact(replace)
    workspace.progress.say(_summary(clusters, len(members), len(works), settings["min_size"]))
    if earlier:
        workspace.progress.say(_news(clusters, earlier))
    return _table(db)


def table(workspace: Workspace) -> pd.DataFrame:
    job = jobs.warn(workspace, "cluster")
    found = _table(workspace.db)
    if job is None:
        workspace.progress.say("No clusters yet. Run `citeshift cluster`.")
    elif found.empty and not job.caveat:
        workspace.progress.say("The last `cluster` found none. Try a lower --min-size.")
    return found


def _table(db: Database) -> pd.DataFrame:
    found = db.frame("jobs/cluster/table")
    return found if found["status"].notna().any() else found.drop(columns=["status", "joined", "left"])


def _check(resolution: float, min_size: int) -> None:
    if not (math.isfinite(resolution) and resolution >= 0):
        raise InputError(f"--resolution must be 0 or more, not {resolution}. Higher gives more clusters.")
    if min_size < 1:
        raise InputError(f"--min-size is a number of works, so it must be 1 or more, not {min_size}.")


def _network(db: Database) -> tuple[pd.DataFrame, Network]:
    """Works and links are in order of id, so that the order of loading leaves no trace."""
    works = db.frame("jobs/cluster/works").sort_values("id", ignore_index=True)
    pairs = works.pop("pairs")
    partners, counts = np.array([pair for row in pairs for pair in row], int).reshape(-1, 2).T
    first = np.repeat(np.arange(len(works)), [len(row) for row in pairs])
    second = pd.Index(works["node"]).get_indexer(pd.Index(partners))
    links = np.sort(np.column_stack([first, second]), axis=1)
    order = np.lexsort(links.T)
    return works, Network(len(works), links[order], counts[order])


def _described(db: Database, members: pd.DataFrame) -> list[Row]:
    """Labels each cluster by its own titles, or by its citers' where most of its works have none."""
    ranked = members.sort_values(["citations", "id"], ascending=[False, True])
    groups: dict[Any, pd.DataFrame] = dict(iter(ranked.groupby("cluster")))
    titles = {number: group["title"].dropna().tolist() for number, group in groups.items()}
    untitled = [
        {"number": number, "works": group["node"].tolist()}
        for number, group in groups.items()
        if 2 * len(titles[number]) < len(group)
    ]
    for row in db.read("jobs/cluster/citing_titles", clusters=untitled, limit=_CITING_TITLES):
        titles[row["number"]] += row["titles"]
    named = labels(titles)
    clusters = []
    for number, group in groups.items():
        years, top = group["year"].dropna(), group.iloc[0]
        most_cited = top["title"] if pd.notna(top["title"]) else top["label"]
        clusters.append(
            {
                "number": number,
                "label": named.get(number, top["label"]),
                "size": len(group),
                "citations": int(group["citations"].sum()),
                "median_year": int(years.median()) if len(years) else None,
                "most_cited": most_cited,
            }
        )
    return clusters


def _compared(
    clusters: list[Row], earlier: dict[int, Row], membership: Integers, before: Integers
) -> list[Row]:
    stayed = Counter(membership[membership == before].tolist())

    def news(number: int, size: int) -> Row:
        if number not in earlier:
            return {"status": "new"}
        left = earlier[number]["size"] - stayed[number]
        return {"status": "held", "joined": size - stayed[number], "left": left}

    return [row | news(row["number"], row["size"]) for row in clusters]


def _summary(clusters: list[Row], members: int, works: int, min_size: int) -> str:
    if not works:
        return "No clusters: `cocite` kept no pairs. Run it with a lower --min-count."
    if not clusters:
        return f"No clusters: no {min_size} works are linked. Lower --min-size, or `cocite --min-count`."
    summary = f"Clusters: {len(clusters):,}, holding {members:,} of the {works:,} co-cited works."
    if members < works:
        summary += f" The rest lie in islands of fewer than {min_size} (--min-size)."
    return summary


def _news(clusters: list[Row], earlier: dict[int, Row]) -> str:
    held = [row for row in clusters if row["status"] == "held"]
    new = [row for row in clusters if row["status"] == "new"]
    gone = [earlier[number] for number in sorted(earlier.keys() - {row["number"] for row in held})]
    joined, left = (sum(row[name] for row in held) for name in ("joined", "left"))
    lines = [
        f"Since the last `cluster`: {len(held):,} held, which {joined:,} works joined and {left:,} left."
    ]
    for heading, rows in (("New", new), ("Split, merged or gone", gone)):
        if rows:
            named = "; ".join(f"{row['number']} ({row['label']})" for row in rows[:_NAMED_IN_A_REMARK])
            more = len(rows) - _NAMED_IN_A_REMARK
            lines.append(f"{heading}: {named}{f'; and {more:,} more' if more > 0 else ''}.")
    return "\n".join(lines)
