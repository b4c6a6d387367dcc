"""Everything that the page shows, as plain values."""

import shlex
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from citeshift_graph.answers import momentum, runs
from citeshift_graph.answers.timeline import Timeline
from citeshift_graph.defaults import DEFAULT_RUN, LEVEL
from citeshift_graph.graph import jobs, store
from citeshift_graph.graph.database import Database, Row
from citeshift_graph.graph.jobs import Job
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.report import maps, tables
from citeshift_graph.report.maps import Map
from citeshift_graph.report.page import exhibits, methods, network, rankings, stories
from citeshift_graph.report.page.packing import Pack
from citeshift_graph.report.page.rankings import Ranking
from citeshift_graph.report.page.remarks import overheard
from citeshift_graph.titles import catalogue

Page = dict[str, Any]

_CLUSTERS = ["cluster", "label", "size", "citations", "median_year", "most_cited"]
_MOST_CLUSTERS = 500  # and any other that is on the map
_LOADING = "Incomplete: a load was interrupted or is still running, so the graph holds only part of it."


def gather(workspace: Workspace, run_name: str | None) -> Page:
    """`data` is for the page's scripts, and the rest is for its template."""
    db, task, pack = workspace.db, workspace.progress.task, Pack()
    quiet, heard = overheard(workspace)
    run = runs.find(quiet, run_name)
    done = {job.command: job for job in jobs.every(db) if job.command != "change"}
    caveats = heard + [job.caveat for job in done.values() if job.caveat]
    for caveat in caveats:
        workspace.progress.say(caveat)

    with task("Ranking"):
        clusters = tables.records(db.frame("jobs/cluster/table").filter(_CLUSTERS))
        corpus: Row = _corpus(db) | {"clusters": len(clusters)}
        timeline = Timeline.pull(db, run)
        counts = momentum.counts(db, timeline, timeline.step(), rankings.OTHER_ROWS)
        ranked = [
            *(rankings.by_role(workspace, run, caveats) if run else ()),
            *rankings.by_citations(counts, timeline, corpus),
            *rankings.retracted(corpus["retracted"], _citers(db, corpus["retracted"])),
        ]
    rules = db.read("report/pair_rules")[0]
    drawn, packed_map, on_map = None, None, []
    if corpus["pairs"]:
        with task("Drawing the map"):
            drawn = maps.cocitation_map(quiet, max_works=network.WORKS, run=run_name)
            packed_map = network.packed(db, drawn, counts, rules["measure"], pack)
            on_map = list(drawn.works.sort_values("citations", ascending=False, kind="stable")["id"])
    wanted = stories.wanted(ranked, on_map)
    told = stories.tell(workspace, stories.affordable(wanted, _citers(db, wanted)), timeline, pack)
    with task("Drawing figures"):
        shown = exhibits.gather(workspace, run, caveats) if corpus["works"] else []

    step = timeline.step()
    run_option = f" --run {shlex.quote(run.name)}" if run and run.name != DEFAULT_RUN else ""
    mapped = set(drawn.clusters["cluster"]) if drawn else set()
    data = {
        "level": LEVEL,
        "run": run and run.name,
        "step": step and [{"name": period.name, "papers": timeline.papers_in(period)} for period in step],
        "measure": rules["measure"] and catalogue.label(rules["measure"]),
        "rankings": [
            ranking._asdict() | {"title": rankings.TITLES[ranking.by], "rows": pack.table(ranking.rows)}
            for ranking in ranked
        ],
        "map": packed_map,
        "clusters": [
            row for at, row in enumerate(clusters) if at < _MOST_CLUSTERS or row["cluster"] in mapped
        ],
        "stories": told,
        "texts": pack.texts(),
    }
    data["works"] = pack.works(db)
    caveats = [_LOADING] * bool(store.state(db).loading) + caveats
    return {
        "date": date.today().isoformat(),
        "caveats": caveats,
        "outdated": any(caveat != (run and run.not_yet_full) for caveat in caveats),
        "corpus": corpus,
        "changed": ranked[0].passed if run and ranked[0].total else None,
        "no_roles": None if run else runs.why_none(db),
        "no_map": None if drawn else _why_no_map(done.get("cocite"), rules),
        "min_count": rules["min_count"],
        "exhibits": shown,
        "run_option": run_option,
        "methods": methods.describe(db, corpus, timeline, done, rules),
        "left_out": list(_left_out(data, ranked, len(wanted), run_option)),
        "map_cut": drawn and packed_map and _map_cut(drawn, len(packed_map["quotes"]), corpus["pairs"]),
        "data": data,
    }


def tally(page: Page) -> dict[str, int]:
    data = page["data"]
    return {
        "stories": len(data["stories"]),
        "sentences": len(data["texts"]),
        "map_works": len(data["map"]["works"]["id"]) if data["map"] else 0,
        "map_links": len(data["map"]["quotes"]) if data["map"] else 0,
    }


def _corpus(db: Database) -> Row:
    counts = db.read("load/counts")[0] | db.read("status/counts")[0] | db.read("report/coverage")[0]
    return counts | {"venues": db.read("report/venues")}


def _citers(db: Database, works: list[str]) -> dict[str, int]:
    return {row["id"]: row["citers"] for row in db.read("report/works", ids=works)}


def _why_no_map(cocite: Job | None, rules: Row) -> str:
    if cocite is None:
        return "Co-citations have not been counted yet. Run `citeshift cocite`."
    return cocite.caveat or (
        f"No two works are cited together by {rules['min_count']} or more of the loaded papers. Load more "
        "papers with their references, or run `citeshift cocite` with a lower --min-count."
    )


def _left_out(data: Row, ranked: Sequence[Ranking], wanted: int, run_option: str) -> Iterator[str]:
    for ranking in ranked:
        if ranking.total > len(ranking.rows):
            command = (
                "query retracted"
                if ranking.by == "retracted"
                else f"top --by {ranking.by} --limit {ranking.total}{run_option}"
            )
            yield (
                f"The ranking “{rankings.TITLES[ranking.by]}” has the first {len(ranking.rows):,} of "
                f"{ranking.total:,} rows. `citeshift {command}` gives them all."
            )
    told = data["stories"].values()
    if wanted > len(told):
        yield (
            f"There are stories for {len(told):,} of the {wanted:,} works in the rankings and on the map. "
            "`citeshift explain WORK` tells any other."
        )
    held = sum(len(story["typical"]) + len(story["quotes"]) for story in told)
    if held < (total := sum(story["sentences"] + story["silent"] for story in told)):
        yield (
            f"The stories list {held:,} of their {total:,} citing sentences and papers: the typical ones, and a "
            "random sample of the others. Their figures count all. `citeshift explain WORK --output DIR` "
            "writes every sentence."
        )


def _map_cut(drawn: Map, links: int, pairs: int) -> str | None:
    if links == pairs:
        return None
    return (
        f"The map has {len(drawn.works):,} of the {len(drawn.works) + drawn.works_left_out:,} co-cited works, "
        f"those of the strongest pairs, and {links:,} of the {pairs:,} pairs. "
        "`citeshift export --output map.json --max-works 0` writes the whole for VOSviewer."
    )
