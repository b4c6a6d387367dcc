"""The tables and figures of the two papers, where the graph has what they need."""

import tempfile
from base64 import b64encode
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from citeshift_graph.answers import mesh_agreement, role_tables, runs
from citeshift_graph.answers.runs import Run
from citeshift_graph.cocitation import distributions
from citeshift_graph.errors import StoreError
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.report import cocitation_figures, figures, role_figures, tables
from citeshift_graph.report.page.remarks import overheard
from citeshift_graph.titles import figures as title_figures
from citeshift_graph.titles import results

_THRESHOLD = 50  # He & Chen's, for Table 1


class _Exhibit(NamedTuple):
    source: str
    caption: str
    command: str
    make: Callable[[Workspace], Figure | pd.DataFrame]


def gather(workspace: Workspace, run: Run | None, caveats: Collection[str]) -> list[dict[str, Any]]:
    """Each has an `svg`, or `columns` and `rows`, or only a `note` that says why it is missing."""
    found = []
    for exhibit in [*_of_cocitations(), *(_of_roles(workspace, run) if run else ())]:
        quiet, remarks = overheard(workspace)
        try:
            shown = _shown(exhibit.make(quiet))
        except StoreError as reason:
            shown, remarks = {}, [str(reason)]
        note = " ".join(remark for remark in remarks if remark not in caveats)
        found.append(dict(zip(exhibit._fields[:3], exhibit[:3], strict=True)) | shown | {"note": note})
    return found


def _of_cocitations() -> Iterator[_Exhibit]:
    yield _Exhibit(
        "Hadj Taieb et al., Figure 5",
        "Papers by year of publication.",
        "cocitations years",
        lambda workspace: cocitation_figures.papers_per_year(distributions.years(workspace)),
    )
    yield _Exhibit(
        "Hadj Taieb et al., Figure 6",
        "How often pairs of works are cited together.",
        "cocitations frequencies",
        lambda workspace: cocitation_figures.frequency_distribution(distributions.frequencies(workspace)),
    )
    yield _Exhibit(
        "Hadj Taieb et al., Figure 8",
        "How alike co-cited works are, by each measure.",
        "cocitations similarity",
        lambda workspace: title_figures.similar_shares(results.similar_shares(workspace, None)),
    )


def _of_roles(workspace: Workspace, run: Run) -> Iterator[_Exhibit]:
    steps = runs.changes(workspace.db, run).dropna(subset="score")
    if steps.empty:
        return
    yield _Exhibit(
        "He & Chen, Figure 4",
        "Change scores, by how often a work is cited.",
        "roles distribution",
        lambda _: role_figures.score_distribution(role_tables.distribution(steps)),
    )
    yield _Exhibit(
        "He & Chen, Table 1",
        f"The corpus in each period. The threshold is {_THRESHOLD} in-text citations.",
        "roles corpus",
        lambda workspace: role_tables.corpus(workspace, run.name, None, _THRESHOLD),
    )
    if steps["topic_change"].notna().any():
        yield _Exhibit(
            "He & Chen, Table 2",
            "Agreement with the change in the citing papers' MeSH topics.",
            "evaluate mesh",
            lambda workspace: mesh_agreement.evaluate(workspace, [run.name]).drop(
                columns=["run", "contexts"]
            ),
        )
    yield _Exhibit(
        "He & Chen, Table 3",
        "Change scores by period and in-text citations.",
        "roles scores",
        lambda _: role_tables.score_table(steps),
    )


def _shown(made: Figure | pd.DataFrame) -> dict[str, Any]:
    if isinstance(made, pd.DataFrame):
        rows = [list(row.values()) for row in tables.records(made)]
        return {"columns": [name.replace("_", " ") for name in made.columns], "rows": rows} if rows else {}
    with tempfile.TemporaryDirectory() as folder:
        figures.save(made, path := Path(folder, "figure.svg"))
        return {"svg": b64encode(path.read_bytes()).decode()}
