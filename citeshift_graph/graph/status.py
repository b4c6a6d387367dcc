"""What the graph holds, and the state of its jobs."""

import pandas as pd

from citeshift_graph.graph import jobs, store
from citeshift_graph.graph.database import Database
from citeshift_graph.graph.workspace import Workspace


def change_runs(db: Database) -> list[jobs.Job]:
    return [job for job in jobs.every(db) if job.command == "change"]


def overview(workspace: Workspace, place: str) -> pd.DataFrame:
    db = workspace.db
    state = store.state(db)
    counts = db.read("load/counts")[0] | db.read("status/counts")[0]
    if not counts["works"]:
        workspace.progress.say("The graph has no works yet. `citeshift run PATH` loads some.")
    items = {
        "store": place,
        "format": store.FORMAT if state.exists else None,
        "load": jobs.INCOMPLETE if state.loading else jobs.COMPLETE if state.exists else None,
        **counts,
        **{_title(job): job.status for job in jobs.every(db)},
    }
    return pd.DataFrame({"item": items.keys(), "value": pd.Series(items.values(), dtype=object)})


def runs(workspace: Workspace) -> pd.DataFrame:
    found = {row["run"]: row for row in workspace.db.read("status/runs")}
    rows = [
        {
            "name": job.name,
            "job": job.command,
            "status": job.status,
            "periods": own.get("periods"),
            "scores": own.get("scores"),
            "settings": {name: value for name, value in job.settings.items() if value is not None},
        }
        for job in jobs.every(workspace.db)
        for own in [found.get(job.name, {}) if job.command == "change" else {}]
    ]
    if not rows:
        workspace.progress.say(
            "No job has run on this graph yet. `citeshift run` runs all that its data allows."
        )
    return pd.DataFrame(rows, columns=["name", "job", "status", "periods", "scores", "settings"]).astype(
        {"scores": "Int64"}
    )


def _title(job: jobs.Job) -> str:
    return f"change --run {job.name}" if job.command == "change" else job.command
