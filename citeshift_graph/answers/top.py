"""Rankings of works: by change of role where there are sentences, and by citations everywhere."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from citeshift_graph.answers import momentum, runs, subtree
from citeshift_graph.answers.runs import Run
from citeshift_graph.answers.timeline import Timeline
from citeshift_graph.change.periods import span
from citeshift_graph.defaults import LEVEL, MESH_SHARE
from citeshift_graph.errors import InputError
from citeshift_graph.graph.workspace import Workspace

BY_ROLE = ("evidence", "score", "trend")
BY_CITATIONS = ("cited", "rising", "falling")
_STEP = ["period", "drift", "drift_low", "drift_high", "p", "q", "citers_before", "citers_after"]
_DETAILS = ["gained", "lost", "topic_change", "topic_chance", "mesh_share"]
_COLUMNS = {
    "evidence": ["id", "verdict", *_STEP, "score", *_DETAILS],
    "score": ["id", "score", "periods", "verdict", *_STEP, *_DETAILS],
    "trend": ["id", "verdict", "trend_p", "trend_q", *_STEP, *_DETAILS],
}


@dataclass(frozen=True)
class Filters:
    min_drift: float | None = None
    period: str | None = None
    mesh: str | None = None
    mesh_share: float = MESH_SHARE

    def __post_init__(self) -> None:
        if self.min_drift is not None and math.isnan(self.min_drift):
            raise InputError("--min-drift must be a number, such as 0.1.")
        if not 0 <= self.mesh_share <= 1:
            raise InputError(f"--mesh-share {self.mesh_share}: give a share from 0 to 1, such as 0.25.")

    def in_subtree(self, workspace: Workspace, rows: pd.DataFrame) -> pd.DataFrame:
        if self.mesh is None:
            return rows
        under = subtree.works_under(workspace.db, self.mesh, self.mesh_share)
        return rows.astype({"id": object}).merge(under, on="id")


def top(
    workspace: Workspace, by: str | None, run_name: str | None, limit: int, filters: Filters
) -> pd.DataFrame:
    if by not in (None, *BY_ROLE, *BY_CITATIONS):
        raise InputError(f"--by {by}: choose one of {', '.join(BY_ROLE + BY_CITATIONS)}.")
    if limit < 1:
        raise InputError(f"--limit {limit}: ask for one row or more.")
    if by in BY_CITATIONS and filters.min_drift is not None:
        raise InputError(f"--by {by} counts citations and has no drift. Leave out --min-drift.")
    needs_run = by in BY_ROLE or filters.min_drift is not None
    run = runs.require(workspace, run_name) if needs_run else runs.find(workspace, run_name)
    if by in BY_CITATIONS:
        rows = _by_citations(workspace, run, [by], limit, filters)
    elif run:
        rows = _by_role(workspace, run, by or "evidence", limit, filters)
    else:
        rows = _by_citations(workspace, run, list(BY_CITATIONS), limit, filters)
        if not rows.empty:
            workspace.progress.say(f"{runs.why_none(workspace.db)} These rankings count citations only.")
    rows = runs.named(workspace.db, rows)
    return runs.without_unknown(rows, "title", "topic_change", "topic_chance", "mesh_share")


def by_evidence(changes: pd.DataFrame) -> pd.DataFrame:
    """Permutations give many works the same least p. Among them, the surest drift comes first."""
    return changes.sort_values(["p", "drift_low", "drift", "id"], ascending=[True, False, False, True])


def by_score(changes: pd.DataFrame) -> pd.DataFrame:
    """He & Chen's ranking: one row a work, its mean score beside its step with the strongest evidence."""
    scores = changes.groupby("id")["score"].agg(score="mean", periods="count").dropna()
    works = (
        by_evidence(changes).drop_duplicates("id").drop(columns="score").join(scores, on="id", how="inner")
    )
    return works.sort_values(["score", "id"], ascending=[False, True])


def _by_role(workspace: Workspace, run: Run, by: str, limit: int, filters: Filters) -> pd.DataFrame:
    rows = scored = runs.changes(workspace.db, run)
    if filters.period is not None:
        period = span(filters.period).name
        if period not in run.steps:
            raise InputError(
                f"--period {filters.period}: name the later of two periods that the run {run.name!r} "
                f"compared: {', '.join(run.steps) or 'there are none'}."
            )
        rows = rows[rows["period"] == period]
    if by == "score":
        rows = by_score(rows)
    elif by == "trend":
        trends = workspace.db.frame("answers/trends", run=run.name).astype({"id": object})
        steps = by_evidence(rows).drop_duplicates("id").astype({"id": object})
        rows = trends.merge(steps, on="id", how="left" if filters.period is None else "inner")
        rows = rows.astype({"citers_before": "Int64", "citers_after": "Int64"})
        rows = rows.sort_values(["trend_p", "drift_low", "id"], ascending=[True, False, True])
    else:
        rows = by_evidence(rows.dropna(subset="p"))
    unfiltered = len(rows)
    if filters.min_drift is not None:
        rows = rows[rows["drift"] >= filters.min_drift]
    rows = filters.in_subtree(workspace, rows)
    rows = rows.assign(verdict=_verdicts(rows["trend_q" if by == "trend" else "q"], "changed"))

    if not rows.empty:
        shown = set() if by == "trend" else set(rows["period"].head(limit))
        spans = [
            f"From {one.name} to {two.name}. " for name, (one, two) in run.steps.items() if {name} == shown
        ]
        workspace.progress.say("".join([*spans, _role_remark(rows, by, limit)]))
    elif unfiltered or (filters.period and not scored.empty):
        workspace.progress.say("No work passes the filters. Loosen --min-drift, --period or --mesh.")
    else:
        workspace.progress.say(
            f"The run {run.name!r} has no work to rank by {by}: none is cited often enough in two periods. "
            "Run `citeshift change` with wider --periods or a lower --min-citers, or load more articles."
        )
    return rows.head(limit).reindex(columns=_COLUMNS[by])


def _verdicts(q: pd.Series, word: str) -> np.ndarray:
    return np.select([q.isna(), q.astype(float) < LEVEL], ["untested", word], "candidate")


def _role_remark(rows: pd.DataFrame, by: str, limit: int) -> str:
    passed = rows["verdict"] == "changed"
    if by == "score":
        shown = passed.head(limit)
        return (
            f"By He & Chen's score, which is above 0 even when nothing has changed. Rows that pass "
            f"q < {LEVEL}: {shown.sum()} of {len(shown)}."
        )
    works = f"{rows['id'].nunique():,} works"
    if passed.any():
        others = "" if passed.head(limit).all() else " The other rows are only candidates."
        return f"{rows['id'][passed].nunique():,} of {works} changed at q < {LEVEL}.{others}"
    return (
        f"None of {works} passes q < {LEVEL}. These rows are only the strongest candidates, and chance alone "
        "may explain them. More citing papers for each work would help: load more articles of the field, or "
        "run `citeshift change` with fewer, wider --periods. `citeshift evaluate planted` shows what this "
        "corpus can detect."
    )


def _by_citations(
    workspace: Workspace, run: Run | None, rankings: list[str], limit: int, filters: Filters
) -> pd.DataFrame:
    say = workspace.progress.say
    timeline = Timeline.pull(workspace.db, run)
    step = timeline.step(filters.period)
    counted = momentum.counts(workspace.db, timeline, step, limit)
    works = filters.in_subtree(workspace, counted)
    if works.empty:
        say(
            "The graph has no citations. Load full texts, or an export with its cited references."
            if counted.empty
            else "No often cited work passes the filter. Loosen --mesh or --mesh-share."
        )
        return works
    if step is None:
        say("Nothing can rise or fall: the citing papers do not span two years.")
        rows = momentum.ranked(works, "cited").head(limit if "cited" in rankings else 0)
        return rows.assign(ranking="cited")[["ranking", *rows.columns]]

    parts = {by: momentum.ranked(works, by).head(limit) for by in rankings}
    rows = pd.concat(parts, names=["ranking"]).reset_index(level="ranking")
    moved = rows["ranking"] != "cited"
    spans = " and ".join(f"{period.name} (citing papers: {timeline.papers_in(period):,})" for period in step)
    say(f"Before and after are {spans}.")
    if rankings != ["cited"]:
        rows["verdict"] = pd.Series(_verdicts(rows["q"], "moved"), rows.index).where(moved.to_numpy())
        rows.loc[moved & rows["new"], "verdict"] = "new"
        if not moved.any():
            say(f"No work that is cited often enough to tell is {' or '.join(rankings[-2:])}.")
        elif not (rows["q"][moved] < LEVEL).any():
            say(f"No rise or fall here passes q < {LEVEL}: all are candidates. More papers would help.")
    return rows.drop(columns="new")
