"""The works and words nearest to a work in each period's space."""

from itertools import islice

import numpy as np
import pandas as pd

from citeshift_graph.answers import renamed, runs
from citeshift_graph.answers.runs import Run
from citeshift_graph.change import vectors
from citeshift_graph.change.periods import span
from citeshift_graph.change.tokens import key_of, work_of
from citeshift_graph.errors import InputError
from citeshift_graph.graph.workspace import Workspace


def similar(workspace: Workspace, work: str, run: Run, period: str | None, limit: int) -> pd.DataFrame:
    """`work` is a Publication's id. A row's `neighbour` is a word, or the label of the work in `id`."""
    if limit < 1:
        raise InputError(f"--limit {limit}: ask for one row or more.")
    names = [known.name for known in run.periods if known.name not in run.thin]
    if period is not None:
        if span(period).name not in names:
            raise InputError(f"--period {period}: the run {run.name!r} has vectors for {', '.join(names)}.")
        names = [span(period).name]
    rows = [row for name in names for row in _nearest(workspace, work, run, name, limit)]
    if missing := [name for name in names if name not in {row[0] for row in rows}]:
        workspace.progress.say(
            f"The run {run.name!r} has no vector for {work} in {', '.join(missing)}: it was cited too rarely."
        )
    columns = ["period", "kind", "similarity", "neighbour", "id", "title"]
    return runs.without_unknown(pd.DataFrame(rows, columns=columns), "title")


def _nearest(workspace: Workspace, work: str, run: Run, period: str, limit: int) -> list[tuple]:
    space = vectors.load(workspace.db, run.name, period)
    trained = [found for found in map(work_of, space.index_to_key) if found]
    current = renamed.current_ids(workspace.db, trained) if run.stale else {found: found for found in trained}
    # Of works that have since been merged, the most cited speaks for all.
    keys = {now: key_of(then) for then, now in reversed(current.items())}
    if work not in keys:
        return []
    cosines = space.most_similar(keys.pop(work), topn=None)
    others = {key: other for other, key in keys.items()}
    order = [(space.index_to_key[at], float(cosines[at])) for at in np.argsort(-cosines, kind="stable")]
    cited = ((others[key], cosine) for key, cosine in order if key in others)
    works = runs.named(workspace.db, pd.DataFrame(islice(cited, limit), columns=["id", "cosine"]))
    words = islice(((key, cosine) for key, cosine in order if not work_of(key)), limit)
    return [
        *((period, "work", row.cosine, row.label, row.id, row.title) for row in works.itertuples()),
        *((period, "word", cosine, word, None, None) for word, cosine in words),
    ]
