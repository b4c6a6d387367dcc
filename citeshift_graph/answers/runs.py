"""The run of `change` that an answer draws on."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pandas as pd

from citeshift_graph.change.periods import Period
from citeshift_graph.defaults import DEFAULT_RUN
from citeshift_graph.errors import InputError, StoreError
from citeshift_graph.graph import jobs, status
from citeshift_graph.graph.database import Database
from citeshift_graph.graph.workspace import Workspace

MEASURES = ["drift", "drift_low", "drift_high", "p", "q", "score", "topic_change", "topic_chance"]


@dataclass(frozen=True)
class Run:
    name: str
    settings: dict[str, Any]
    periods: list[Period]
    thin: frozenset[str]  # the names of the periods that were not trained on
    stale: bool = False

    @property
    def not_yet_full(self) -> str | None:
        partial = ", ".join(period.name for period in self.periods if period.partial)
        return f"Not yet full: {partial}. The corpus covers only part of that time." if partial else None

    @property
    def steps(self) -> dict[str, tuple[Period, Period]]:
        """The pairs of periods that were compared, under the name of the later one."""
        pairs = pairwise(self.periods)
        return {two.name: (one, two) for one, two in pairs if self.thin.isdisjoint([one.name, two.name])}


def meant(db: Database, name: str | None) -> str:
    """This name; without one, that of the only run, else "default". Only an unnamed first run may be absent."""
    names = [job.name for job in status.change_runs(db)]
    if name is None:
        if len(names) < 2:
            return names[0] if names else DEFAULT_RUN
        name = DEFAULT_RUN
    if name not in names:
        remedy = f"Choose one with --run: {', '.join(names)}." if names else "`citeshift change` makes one."
        raise InputError(f"No run is named {name!r}. {remedy}")
    return name


def find(workspace: Workspace, name: str | None) -> Run | None:
    """The run that is `meant`. Says so if it is stale, or has a period that is not yet full."""
    asked, name = name is not None, meant(workspace.db, name)
    job = jobs.warn(workspace, "change", name)
    rows = workspace.db.read("answers/periods", run=name)
    if not job or not rows:
        if asked:
            raise StoreError(f"The run {name!r} has no results yet. Run `citeshift change --run {name}`.")
        return None
    periods = [Period(row["first_year"], row["last_year"], row["partial"]) for row in rows]
    thin = frozenset(period.name for period, row in zip(periods, rows, strict=True) if row["thin"])
    run = Run(name, job.settings, periods, thin, job.status == jobs.STALE)
    if run.not_yet_full:
        workspace.progress.say(run.not_yet_full)
    return run


def require(workspace: Workspace, name: str | None) -> Run:
    if run := find(workspace, name):
        return run
    raise StoreError(why_none(workspace.db))


def why_none(db: Database) -> str:
    if db.read("answers/any_context"):
        return "No change of role is stored. `citeshift change` measures it, or says why it cannot."
    return "Roles cannot be compared: the graph has no citing sentences, which come with full texts."


def changes(db: Database, run: Run) -> pd.DataFrame:
    """One row for each work and period that the run scored."""
    return db.frame("answers/changes", run=run.name).astype(dict.fromkeys(MEASURES, float))


def named(db: Database, rows: pd.DataFrame) -> pd.DataFrame:
    """Puts label and title after `id`. A row whose work is no longer in the graph is dropped."""
    names = db.frame("answers/names", ids=list(dict.fromkeys(rows["id"])))
    at = list(rows.columns).index("id") + 1
    columns = [*rows.columns[:at], "label", "title", *rows.columns[at:]]
    return rows.astype({"id": object}).merge(names.astype({"id": object}), on="id")[columns]


def without_unknown(rows: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """Drops those of these columns that hold nothing."""
    unknown = [name for name in columns if name in rows and not rows[name].count()]
    return rows.drop(columns=unknown) if unknown else rows
