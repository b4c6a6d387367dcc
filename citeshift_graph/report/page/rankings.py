"""The rankings of `top`, each with what must be said about it."""

import sys
from collections.abc import Collection, Iterator
from typing import NamedTuple

import pandas as pd

from citeshift_graph.answers import momentum, top
from citeshift_graph.answers.runs import Run
from citeshift_graph.answers.timeline import Timeline
from citeshift_graph.defaults import LEVEL
from citeshift_graph.graph.database import Row
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.report.page.remarks import overheard

ROLE_ROWS, OTHER_ROWS = 1000, 100
TITLES = {
    "evidence": "Change of role",
    "trend": "Change over the years",
    "score": "He & Chen's score",
    "cited": "Most cited",
    "rising": "Rising",
    "falling": "Falling",
    "retracted": "Retracted",
}
_SHOWN = ["id", "period", "drift", "drift_low", "drift_high", "q", "trend_q", "score", "gained", "lost"]
_SHOWN += ["citers_before", "citers_after", "share_before", "share_after", "new"]


class Ranking(NamedTuple):
    by: str
    rows: pd.DataFrame  # the first of them
    total: int
    finding: str
    passed: int | None = None  # the works with q below the level, if it is a test


def by_role(workspace: Workspace, run: Run, caveats: Collection[str]) -> Iterator[Ranking]:
    for by in ("evidence", "trend", "score"):
        quiet, remarks = overheard(workspace)
        rows = top.top(quiet, by, run.name, sys.maxsize, top.Filters())
        if len(rows) or by == "evidence":
            finding = " ".join(remark for remark in remarks if remark not in caveats)
            passed = rows["id"][rows["verdict"] == "changed"].nunique()
            shown = _first(rows, OTHER_ROWS if by == "trend" else ROLE_ROWS)
            yield Ranking(by, shown, len(rows), finding, passed)


def by_citations(counts: pd.DataFrame, timeline: Timeline, corpus: Row) -> Iterator[Ranking]:
    """Takes `momentum.counts`."""
    if counts.empty:
        return
    cited = momentum.ranked(counts, "cited")
    again = cited[cited["citers"] > 1]
    total = corpus["cited_again"] or corpus["cited"]
    finding = (
        f"The loaded papers cite {total:,} of their {corpus['cited']:,} sources more than once."
        if len(again)
        else "No work is cited more than once."
    )
    rows = _first(again if len(again) else cited, OTHER_ROWS).drop(columns="q", errors="ignore")
    step = timeline.step()
    if step is None:
        yield Ranking(
            "cited",
            rows,
            total,
            f"{finding} Nothing can rise or fall: the citing papers do not span two years.",
        )
        return
    yield Ranking("cited", rows, total, finding)
    tested = f"{counts['q'].count():,} works tested"
    for by in ("rising", "falling"):
        moved = momentum.ranked(counts, by)
        passed = int((moved["q"] < LEVEL).sum())
        if moved.empty:
            finding = f"No work that is cited often enough to tell is {by}."
        elif passed:
            finding = f"{by.capitalize()} at q < {LEVEL}: {passed:,} of the {tested}."
            if new := moved["new"][moved["q"] < LEVEL].sum():
                finding += f" New works, which could only rise, are {new:,} of these."
        else:
            finding = (
                f"None of the {tested} is {by} at q < {LEVEL}. These rows are only the strongest candidates, "
                "and chance alone may explain them. More citing papers would help."
            )
        yield Ranking(by, _first(moved, OTHER_ROWS), len(moved), finding, passed)


def retracted(works: list[str], citers: dict[str, int]) -> Iterator[Ranking]:
    if works:
        rows = pd.DataFrame({"id": sorted(works, key=lambda work: (-citers.get(work, 0), work))})
        finding = "Cited works that a loaded record marks as retracted. Others may be retracted too."
        yield Ranking("retracted", rows.head(OTHER_ROWS), len(rows), finding)


def _first(rows: pd.DataFrame, limit: int) -> pd.DataFrame:
    return rows.head(limit).filter(_SHOWN)
