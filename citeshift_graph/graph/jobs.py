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

    @property
    def caveat(self) -> str | None:
        command = f"change --run {self.name}" if self.command == "change" else self.command
        return {
            INCOMPLETE: f"Incomplete: `{command}` was interrupted or is still running.",
            STALE: f"Stale: the facts have changed since `{command}` ran. Run `citeshift {command}` again.",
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
def recorded(workspace: Workspace, command: str, settings: dict[str, Any]) -> Iterator[None]:
    """Holds the writers' lock, and keeps the job marked incomplete until the block has ended well."""
    with workspace.writing():
        db = workspace.db
        job = {"name": command, "settings": json.dumps(settings), "facts": store.state(db).facts}
        db.write("store/record_job", job=job | {"status": INCOMPLETE})
        yield
        db.write("store/record_job", job=job | {"status": COMPLETE})


def forget(db: Database, *commands: str) -> None:
    db.write("store/forget_jobs", names=list(commands))
