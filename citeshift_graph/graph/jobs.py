"""Each job's settings, and whether its results still describe the facts."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from citeshift_graph.graph import store
from citeshift_graph.graph.database import Database
from citeshift_graph.graph.workspace import Workspace

COMPLETE, INCOMPLETE, STALE = "complete", "incomplete", "stale"
CLEARED = "cleared"  # `cocite` removed the results; the settings remain


@dataclass(frozen=True)
class Job:
    """A `Job` node, or a `Run` node of `change`. Both store `name`, `status`, `settings` (JSON) and `facts`."""

    command: str
    name: str
    status: str
    settings: dict[str, Any]
    facts: int | None  # the version of the facts that its results describe

    @property
    def caveat(self) -> str | None:
        command = f"change --run {self.name}" if self.command == "change" else self.command
        remedy = "`citeshift cocite` again, then " if self.command in ("titles", "cluster") else ""
        remedy += f"`citeshift {command}`" + " again" * (not remedy)
        return {
            INCOMPLETE: f"Incomplete: `{command}` was interrupted or is still running.",
            STALE: f"Stale: the facts have changed since `{command}` ran. Run {remedy}.",
            CLEARED: f"`cocite` has replaced the pairs since `{command}` ran. Run `citeshift {command}` again.",
        }.get(self.status)


def every(db: Database) -> list[Job]:
    facts = store.state(db).facts
    return [
        Job(
            row["command"],
            row["name"],
            STALE if row["status"] == COMPLETE and row["facts"] != facts else row["status"],
            json.loads(row["settings"]),
            row["facts"],
        )
        for row in db.read("store/jobs")
    ]


def find(db: Database, command: str, run: str | None = None) -> Job | None:
    """The last `cocite`, `titles` or `cluster`, or the named run of `change`."""
    return next((job for job in every(db) if (job.command, job.name) == (command, run or command)), None)


def warn(workspace: Workspace, command: str, run: str | None = None) -> Job | None:
    """Finds a job whose results are about to be shown, and says so if they are stale or incomplete."""
    job = find(workspace.db, command, run)
    if job and job.caveat:
        workspace.progress.say(job.caveat)
    return job


@contextmanager
def recorded(
    workspace: Workspace, command: str, settings: dict[str, Any], built_on: Job | None = None
) -> Iterator[None]:
    """Holds the writers' lock, and keeps the job marked incomplete until the block has ended well.

    A job that is `built_on` the results of another is no more current than they are.
    """
    with workspace.writing():
        db = workspace.db
        facts = built_on.facts if built_on else store.state(db).facts
        job = {"name": command, "settings": json.dumps(settings), "facts": facts}
        db.write("store/record_job", job=job | {"status": INCOMPLETE})
        yield
        db.write("store/record_job", job=job | {"status": COMPLETE})
