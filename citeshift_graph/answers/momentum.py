"""The most cited works, and those that a growing or shrinking share of the papers cite."""

import numpy as np
import pandas as pd

from citeshift_graph.answers.timeline import Step, Timeline
from citeshift_graph.change.false_discovery import q_values
from citeshift_graph.graph.database import Database

_TESTED_FROM = 5  # citing papers; a rarer work can hardly pass, and would only raise every q
_FEWEST_WORKS = 50


def counts(db: Database, timeline: Timeline, step: Step | None, limit: int) -> pd.DataFrame:
    """The citers of the often cited works; with a step, their shares before and after it, with p and q."""
    before, after = (list(period[:2]) for period in step) if step else ([1, 0], [1, 0])
    tested_from = 0
    for least in range(_TESTED_FROM, 0, -1):
        works = db.frame("answers/citation_counts", least=least, before=before, after=after)
        if not tested_from and (len(works) >= _FEWEST_WORKS or least == 2):
            tested_from = least
        if tested_from and len(works) >= limit:
            break
    if step is None or works.empty:
        return works[["id", "citers"]]
    return with_shares(works, timeline.papers_in(step[0]), timeline.papers_in(step[1]), tested_from)


def with_shares(works: pd.DataFrame, papers_before: int, papers_after: int, tested_from: int) -> pd.DataFrame:
    """Fisher's exact test (twice the smaller tail), and Benjamini and Hochberg's q over the works tested."""
    from scipy.stats import hypergeom

    works = works.assign(
        share_before=works["citers_before"] / papers_before, share_after=works["citers_after"] / papers_after
    )
    tested = works[works["citers"] >= tested_from]
    cases, case = np.unique(
        tested[["citers_before", "citers_after"]].to_numpy(int), axis=0, return_inverse=True
    )
    later = hypergeom(papers_before + papers_after, cases.sum(axis=1), papers_after)
    tails = np.minimum(later.cdf(cases[:, 1]), later.sf(cases[:, 1] - 1))
    p = pd.Series(np.minimum(1, 2 * np.nan_to_num(tails, nan=1))[case.ravel()], tested.index, float)
    return works.assign(p=p, q=pd.Series(q_values(p.to_numpy()), tested.index, float))


def ranked(works: pd.DataFrame, by: str) -> pd.DataFrame:
    if by == "cited":
        return works.sort_values(["citers", "id"], ascending=[False, True])
    rise = (works["share_after"] - works["share_before"]) * (1 if by == "rising" else -1)
    moved = works.assign(rise=rise)[(rise > 0) & (works["p"] < 1)]
    return moved.sort_values(["p", "rise", "id"], ascending=[True, False, True]).drop(columns="rise")
