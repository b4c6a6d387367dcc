"""He & Chen's Table 2: how well each run's scores agree with the change in MeSH topics."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy import stats

from citeshift_graph.answers import runs
from citeshift_graph.graph import jobs
from citeshift_graph.graph.workspace import Workspace

_FEWEST = 10  # the partial correlation spends four of them
_SURE = 100
_COLUMNS = ["measure", "run", "n", "spearman", "spearman_p", "kendall", "partial_spearman", "partial_p"]


def evaluate(workspace: Workspace, names: Sequence[str]) -> pd.DataFrame:
    """With no names, every run. Runs stand side by side when they have the same periods."""
    every = [
        j.name for j in jobs.every(workspace.db) if j.command == "change" and j.status != jobs.INCOMPLETE
    ]
    wanted: Sequence[str | None] = list(dict.fromkeys(names or every)) or [None]
    alike: dict[str, list[runs.Run]] = defaultdict(list)
    for run in (runs.require(workspace, name) for name in wanted):
        alike[",".join(period.name for period in run.periods)].append(run)
    parts = []
    for periods, group in alike.items():
        changes = {run.name: runs.changes(workspace.db, run) for run in group}
        table = agreement(changes)
        table.insert(
            2, "contexts", table["run"].map({run.name: run.settings.get("contexts") for run in group})
        )
        parts.append(table.assign(periods=periods))
        if remark := _remark(changes, table):
            workspace.progress.say(f"{', '.join(changes)}: {remark}")
    table = pd.concat([part for part in parts if not part.empty] or parts, ignore_index=True)
    return table if len(alike) > 1 else table.drop(columns="periods")


def agreement(changes: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Correlates `score` and `drift` with `topic_change`, on the steps that all these runs have."""
    rows = []
    for measure in ("score", "drift"):
        known = {
            run: steps.dropna(subset=[measure, "topic_change"]).set_index(["id", "period"])
            for run, steps in changes.items()
        }
        common = sorted(set.intersection(*(set(steps.index) for steps in known.values())))
        if len(common) >= _FEWEST:
            rows += [
                (measure, run, len(common), *_correlations(known[run].loc[common], measure)) for run in known
            ]
    return pd.DataFrame(rows, columns=_COLUMNS).astype(dict.fromkeys(_COLUMNS[3:], float))


def _correlations(steps: pd.DataFrame, measure: str) -> tuple[float | None, ...]:
    ours, topical = steps[measure].to_numpy(float), steps["topic_change"].to_numpy(float)
    if not np.ptp(ours) or not np.ptp(topical):
        return (None,) * 5
    before, after = (steps[side].to_numpy(float) for side in ("indexed_before", "indexed_after"))
    # The noise of a comparison of two samples goes with the sum of their inverse sizes.
    partial = _partial_spearman(ours, topical, [before, after, 1 / before + 1 / after])
    return (*stats.spearmanr(ours, topical), stats.kendalltau(ours, topical).statistic, *partial)


def _partial_spearman(
    x: np.ndarray, y: np.ndarray, held: list[np.ndarray]
) -> tuple[float | None, float | None]:
    """The correlation of two rankings once the ranks of `held` are regressed out, and its p."""
    design = np.column_stack([np.ones(len(x)), *map(stats.rankdata, held)])
    ranks = stats.rankdata([x, y], axis=1).T
    fit, _, spent, _ = np.linalg.lstsq(design, ranks)
    left = ranks - design @ fit
    if left.std(axis=0).min() < 1e-6:
        return None, None
    r = float(np.corrcoef(left.T)[0, 1])
    return r, float(stats.beta.cdf(1 - r * r, (len(x) - spent - 1) / 2, 0.5))


def _remark(changes: Mapping[str, pd.DataFrame], table: pd.DataFrame) -> str | None:
    if all(steps["topic_change"].isna().all() for steps in changes.values()):
        return (
            "no scored work has indexed citers in two periods. Load a MeSH tree and the citing papers' "
            "headings (`citeshift fetch --headings DIR` gets them), then run `citeshift change` again."
        )
    if table.empty:
        return (
            f"fewer than {_FEWEST} works have a score and a topical change in every run, too few to "
            "correlate. Load more indexed articles, or choose runs with --run."
        )
    if (n := table["n"].min()) < _SURE:
        return f"with n = {n}, a correlation is uncertain by about {2 / np.sqrt(n):.1f} either way."
    return None
