"""Tables from the stored similarities: Figure 8, and how similarity goes with count and proximity."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from citeshift_graph.errors import StoreError
from citeshift_graph.graph import jobs
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.titles import catalogue
from citeshift_graph.titles.evaluation import correlations

THRESHOLDS = np.arange(21) / 20


def _stored(workspace: Workspace, measures: str | Iterable[str] | None) -> tuple[pd.DataFrame, list[str]]:
    """All pairs, and the measures asked for that have values."""
    asked = catalogue.chosen(measures) if measures else None
    jobs.warn(workspace, "cocite")
    job = jobs.find(workspace.db, "titles")
    if not job or job.status in (jobs.CLEARED, jobs.INCOMPLETE):
        raise StoreError("The pairs have no complete set of similarities. Run `citeshift titles` first.")
    jobs.warn(workspace, "titles")
    columns = ["count", "same_paragraph", "same_sentence", *catalogue.ALL]
    blocks = [np.array(row[0], float) for row in workspace.db.stream("jobs/titles/similarities")]
    pairs = pd.DataFrame(np.concatenate([np.empty((0, len(columns))), *blocks]), columns=columns)
    present = [name for name in catalogue.ALL if pairs[name].notna().any()]
    if missing := [name for name in asked or () if name not in present]:
        raise StoreError(f"No pair has sim_{missing[0]}. Run `citeshift titles --measure {missing[0]}`.")
    if not present:
        raise StoreError("No pair has a similarity. Run `citeshift titles`, which says why.")
    return pairs, asked or present


def share_at_least(values: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """Among the known values. NaN if there are none."""
    known = np.sort(values[~np.isnan(values)])
    return (len(known) - np.searchsorted(known, thresholds)) / (len(known) or np.nan)


def similar_shares(workspace: Workspace, measures: str | Iterable[str] | None) -> pd.DataFrame:
    pairs, names = _stored(workspace, measures)
    baselines = {row["measure"]: row for row in workspace.db.read("jobs/titles/baseline")}
    if not baselines:
        workspace.progress.say("No baseline: all equally cited works here have been co-cited.")
    return pd.concat(
        (
            pd.DataFrame(
                {
                    "measure": catalogue.label(name),
                    "threshold": THRESHOLDS,
                    "co_cited": share_at_least(pairs[name].to_numpy(), THRESHOLDS),
                    "never_co_cited": share_at_least(np.array(never["values"]), THRESHOLDS),
                    "pairs": pairs[name].count(),
                    "baseline_pairs": never["pairs"],
                }
            )
            for name in names
            for never in [baselines.get(name, {"values": [], "pairs": 0})]
        ),
        ignore_index=True,
    )


def similarity_correlations(workspace: Workspace, measures: str | Iterable[str] | None) -> pd.DataFrame:
    """Spearman's coefficient. Proximity follows the count, so it also enters as a share of it."""
    pairs, names = _stored(workspace, measures)
    against = pairs[["count", "same_paragraph", "same_sentence"]].assign(
        paragraph_share=pairs["same_paragraph"] / pairs["count"],
        sentence_share=pairs["same_sentence"] / pairs["count"],
    )
    if against["same_sentence"].isna().all():
        workspace.progress.say("Proximity is unknown, since no co-citing paper has a full text.")
    return pd.DataFrame(
        {"measure": catalogue.label(name), "pairs": pairs[name].count()}
        | {
            str(column): correlations(pairs[name].to_numpy(), values.to_numpy())["spearman"]
            for column, values in against.items()
        }
        for name in names
    )
