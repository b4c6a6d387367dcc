"""He & Chen's Tables 1, 3, 4 and 5, and the numbers behind their Figure 4."""

import numpy as np
import pandas as pd

from citeshift_graph.answers import runs, top
from citeshift_graph.answers.runs import Run
from citeshift_graph.answers.timeline import Timeline
from citeshift_graph.change import periods
from citeshift_graph.errors import InputError, StoreError
from citeshift_graph.graph.workspace import Workspace

BANDS = 5
_BINS = 25


def corpus(
    workspace: Workspace, run_name: str | None, cut: periods.Cut | None, threshold: int
) -> pd.DataFrame:
    """Table 1, for the periods given, else for the run's, else for the paper's two years."""
    db = workspace.db
    if not db.read("answers/any_context"):
        raise StoreError(runs.why_none(db))
    run = runs.find(workspace, run_name) if cut is None else None
    spans = run.periods if run else periods.cut(cut or periods.PAPER_WIDTH, Timeline.pull(db, None).papers)
    if not spans:
        workspace.progress.say("No citing article has a year, so there are no periods.")
    return pd.DataFrame(
        {"period": span.name}
        | db.read("answers/period_counts", first=span.first_year, last=span.last_year, threshold=threshold)[0]
        for span in spans
    )


def scored(workspace: Workspace, run: Run) -> pd.DataFrame:
    steps = runs.changes(workspace.db, run).dropna(subset="score")
    if steps.empty:
        raise StoreError(
            f"The run {run.name!r} scored no work. Run `citeshift change` with wider --periods, or with a "
            "lower --min-citers or --min-mentions."
        )
    return steps


def bands(mentions: pd.Series) -> pd.Series:
    """Five intervals of the citation count with about as many steps each. Equal counts stay together."""
    tops = np.unique(np.quantile(mentions, np.arange(1, BANDS + 1) / BANDS, method="inverted_cdf")).astype(
        int
    )
    lows = [int(mentions.min()), *(tops[:-1] + 1)]
    names = [str(low) if low == high else f"{low} to {high}" for low, high in zip(lows, tops, strict=True)]
    return pd.Series(
        pd.Categorical.from_codes(np.searchsorted(tops, mentions), pd.Index(names)), mentions.index
    )


def score_table(steps: pd.DataFrame) -> pd.DataFrame:
    """Table 3. The bands are of in-text citations in the later period, and the same for every period."""
    grouped = steps.assign(times_cited=bands(steps["mentions_after"])).groupby(
        ["period", "times_cited"], observed=True
    )
    table = grouped.agg(
        mean=("score", "mean"), sd=("score", "std"), n=("score", "size"), mean_drift=("drift", "mean")
    )
    return table.reset_index().astype({"times_cited": str})


def distribution(steps: pd.DataFrame) -> pd.DataFrame:
    """Figure 4: for each band, over all periods, how many scores fall in each bin."""
    from matplotlib.ticker import MaxNLocator

    locator = MaxNLocator(min(_BINS, max(5, round(np.sqrt(len(steps))))), steps=[1, 2, 5, 10])
    edges = np.round(locator.tick_values(0, max(steps["score"].max(), 0.01)), 6)
    parts = []
    for band, scores in steps["score"].groupby(bands(steps["mentions_after"]), observed=True):
        counts = np.histogram(scores.clip(edges[0], edges[-1]), edges)[0]
        bins = {"score_from": edges[:-1], "score_to": edges[1:], "n": counts, "share": counts / len(scores)}
        parts.append(pd.DataFrame({"times_cited": band, **bins}))
    return pd.concat(parts, ignore_index=True)


def most_changed(workspace: Workspace, run: Run, limit: int, min_periods: int) -> pd.DataFrame:
    """Table 4: the highest mean scores, with the score in each period and the least q."""
    if limit < 1:
        raise InputError(f"--limit {limit}: ask for one row or more.")
    steps = scored(workspace, run)
    ranked = top.by_score(steps)
    works = ranked[ranked["periods"] >= min_periods].head(limit)
    if works.empty:
        workspace.progress.say(f"No work has a score in {min_periods} periods. Lower --min-periods.")
    works = works[["id", "score", "q"]].rename(columns={"score": "mean_score", "q": "least_q"})
    by_period = steps.pivot(index="id", columns="period", values="score")
    return runs.without_unknown(runs.named(workspace.db, works.join(by_period, on="id")), "title")


def history(workspace: Workspace, work: str, run: Run, words: int) -> pd.DataFrame:
    """Table 5: in each period, one work's score, its nearest work and its nearest words."""
    from citeshift_graph.answers.similar import similar

    changes = workspace.db.read("answers/works", ids=[work], run=run.name)[0]["changes"]
    scores = {change["period"]: change.get("score") for change in changes}
    rows = []
    for period, near in similar(workspace, work, run, None, words).groupby("period"):
        nearest = next(iter(near[near["kind"] == "work"].to_dict("records")), {})
        its_words = list(near["neighbour"][near["kind"] == "word"])
        rows.append((period, scores.get(period), *map(nearest.get, ("id", "neighbour", "title")), its_words))
    columns = ["period", "score", "nearest_id", "nearest_work", "nearest_title", "nearest_words"]
    return runs.without_unknown(pd.DataFrame(rows, columns=columns).astype({"score": float}), "nearest_title")
