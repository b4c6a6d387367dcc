"""What `change` tells the user before it trains, and after."""

from itertools import pairwise

import numpy as np
import pandas as pd

from citeshift_graph.change import drift, shift, usage
from citeshift_graph.change.periods import PAPER_WIDTH
from citeshift_graph.change.plan import Plan
from citeshift_graph.change.settings import Settings
from citeshift_graph.change.sgns import DIMENSIONS
from citeshift_graph.defaults import LEVEL
from citeshift_graph.graph.database import Row
from citeshift_graph.progress import Progress


def before(progress: Progress, plan: Plan, asked: Settings, articles: int) -> None:
    if asked.periods is None and plan.settings.periods != str(PAPER_WIDTH):
        progress.say(
            f"Periods of {PAPER_WIDTH} years, the paper's, can score no work here. "
            f"Using --periods {plan.settings.periods} instead."
        )
    if outside := articles - sum(int(part.articles.sum()) for part in plan.slices):
        progress.say(f"Outside these periods, and left out: {outside:,} of {articles:,} citing articles.")
    named = list(zip(plan.periods, plan.slices, strict=True))
    if thin := [period.name for period, part in named if part.thin]:
        progress.say(f"Too thin to train on, and not scored: {', '.join(thin)}.")
    if partial := [period.name for period, part in named if period.partial and not part.thin]:
        progress.say(f"Not yet full: {', '.join(partial)}.")
    for works, ((first, earlier), (second, later)) in zip(plan.scored, pairwise(named), strict=True):
        if earlier.thin or later.thin:
            continue
        remark = f"{first.name} to {second.name}: {len(works):,} work{'s' * (len(works) != 1)} can be scored."
        shared = len(np.intersect1d(earlier.training.vocabulary, later.training.vocabulary))
        if len(works) and shared < DIMENSIONS:
            remark += (
                f" Their spaces share only {shared} tokens, too few to align, so `score` will be too low."
            )
        if 0 < len(works) < shift.FEWEST_WORKS:
            remark += " That is too few to correct `drift` for a shift of the whole corpus."
        progress.say(remark)


def periods(plan: Plan) -> list[Row]:
    """The properties of the Period nodes."""
    return [
        {
            "name": period.name,
            **period._asdict(),
            "thin": part.thin,
            "articles": int(part.articles.sum()),
            "cited_works": part.cited_works,
            "mentions": part.citations,
            "works": len(part.works),
            "tokens": int(part.training.counts.sum()),
            "vocabulary": len(part.training.counts),
        }
        for period, part in zip(plan.periods, plan.slices, strict=True)
    ]


def after(progress: Progress, plan: Plan, changed: list[Row], trends: list[Row]) -> pd.DataFrame:
    """A row for each period. Its scores compare it with the period before."""
    found = pd.DataFrame([{"period": row["period"], **row["values"]} for row in changed])
    found = found.reindex(columns=["period", "score", "drift", "q"]).astype({"drift": float, "q": float})
    if untested := int(found["q"].isna().sum()):
        progress.say(
            f"No drift, p or q for {untested:,} of {len(found):,} scores: in a period, those works are cited by "
            f"fewer than {drift.FEWEST_GROUPS} author groups (by last author) in sentences of "
            f"{usage.FEWEST_WORDS} words or more."
        )
    progress.say(
        f"With q < {LEVEL}: {(found['q'] < LEVEL).sum():,} of {len(found) - untested:,} changes, and "
        f"{sum(trend['q'] < LEVEL for trend in trends):,} of {len(trends):,} trends over a work's life."
    )
    summary = found.groupby("period").agg(
        scored=("score", "size"),
        significant=("q", lambda q: (q < LEVEL).sum() if q.notna().any() else None),
        mean_score=("score", "mean"),
        mean_drift=("drift", "mean"),
    )
    table = pd.DataFrame(periods(plan)).rename(columns={"name": "period"})
    table = table[["period", "articles", "tokens", "thin", "partial"]].join(summary, on="period")
    return table.fillna({"scored": 0}).astype({"scored": int, "significant": "Int64"})
