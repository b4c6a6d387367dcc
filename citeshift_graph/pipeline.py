"""`run`: the load, then every job that the data allows and that is not up to date."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from citeshift_graph.change import job as change_job
from citeshift_graph.change.reading import NothingToScore
from citeshift_graph.cocitation.cluster import cluster
from citeshift_graph.cocitation.cocite import cocite
from citeshift_graph.defaults import DEFAULT_RUN, LEVEL
from citeshift_graph.graph import jobs, status
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.titles import job as titles_job
from citeshift_graph.titles.settings import Request

_NAMED = 5


class Steps:
    """Runs the steps and keeps a row on each."""

    def __init__(self) -> None:
        self._rows: list[dict[str, Any]] = []
        self._skipped: list[str] = []

    def load(self, load: Callable[[], pd.DataFrame]) -> None:
        def loaded() -> str:
            frame = load()
            self._skipped = frame.attrs["skipped"]
            return _of_load(frame.to_dict("records")[0])

        self._timed("load", loaded)

    def jobs(self, workspace: Workspace, change: dict[str, Any], min_count: int | None) -> pd.DataFrame:
        with workspace.writing():
            self._jobs(workspace, change, min_count)
        frame = pd.DataFrame(self._rows)
        frame.attrs["skipped"] = self._skipped
        return frame

    def _jobs(self, workspace: Workspace, change: dict[str, Any], min_count: int | None) -> None:
        db = workspace.db

        def update(
            command: str, work: Callable[[], str], given: dict[str, Any], run: str | None = None
        ) -> None:
            job = jobs.find(db, command, run)
            current = job and job.status == jobs.COMPLETE and given.items() <= job.settings.items()
            step = command if run in (None, DEFAULT_RUN) else f"{command} --run {run}"
            self._timed(step, (lambda: "up to date") if current else work)

        if not db.read("load/counts")[0]["citations"]:
            self._timed(
                "jobs", lambda: "not run: the graph has no citations. Load files that have references."
            )
            return
        names = {job.name for job in status.change_runs(db)}
        if change or not names:
            names.add(DEFAULT_RUN)
        for run in sorted(names, key=lambda name: (name != DEFAULT_RUN, name)):
            given = change if run == DEFAULT_RUN else {}
            update("change", partial(_change, workspace, run, given), given, run)
        update(
            "cocite",
            partial(_cocite, workspace, min_count),
            {} if min_count is None else {"min_count": min_count},
        )
        if not db.read("status/counts")[0]["pairs"]:
            self._timed("titles, cluster", lambda: "not run: there are no pairs")
            return
        update("titles", partial(_titles, workspace), {})
        update("cluster", lambda: f"{len(cluster(workspace)):,} clusters", {})

    def _timed(self, step: str, work: Callable[[], str]) -> None:
        start = time.perf_counter()
        outcome = work()
        self._rows.append(
            {"step": step, "seconds": round(time.perf_counter() - start, 1), "outcome": outcome}
        )


def _of_load(account: dict[Any, Any]) -> str:
    text = "{articles:,} articles ({new_articles:+,}), {contexts:,} citing sentences, {works:,} works".format(
        **account
    )
    if account["references_read"]:
        text += "; {identified:.1%} of references identified".format(**account)
    return text + "; {files_skipped:,} files skipped".format(**account)


def _change(workspace: Workspace, run: str, given: dict[str, Any]) -> str:
    def significant() -> dict[str, str]:
        return {
            row["id"]: row["label"] for row in workspace.db.read("status/significant", run=run, level=LEVEL)
        }

    before = significant() if jobs.find(workspace.db, "change", run) else None
    try:
        periods = change_job.change(workspace, run, given)
    except NothingToScore as reason:
        return f"not run: {reason}"
    after = significant()
    text = f"{periods['scored'].sum():,} scores in {len(periods)} periods; {len(after):,} works changed at q < {LEVEL}"
    if before is not None:
        for news, ones, others in [("newly", after, before), ("no longer", before, after)]:
            if labels := [label for work, label in ones.items() if work not in others]:
                text += f". {len(labels):,} {news}: {'; '.join(labels[:_NAMED])}{'; ...' * (len(labels) > _NAMED)}"
    return text


def _cocite(workspace: Workspace, min_count: int | None) -> str:
    before = workspace.db.read("status/counts")[0]["pairs"]
    found = cocite(workspace, min_count).to_dict("records")[0]
    return f"{found['pairs']:,} pairs ({found['pairs'] - before:+,}) with a count of {found['min_count']} or more"


def _titles(workspace: Workspace) -> str:
    titles_job.run(workspace, Request(None, False, {}, None, None))
    relations = workspace.db.read("status/relations")
    return ", ".join(f"{row['pairs']:,} {row['relation']}" for row in relations)
