"""`evaluate planted`: what the paper's score and drift can detect in this corpus."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from citeshift_graph import parallel
from citeshift_graph.change import job, plan, planting, reading, spaces, usage
from citeshift_graph.change.evidence import Evidence
from citeshift_graph.change.reading import Articles, NothingToScore
from citeshift_graph.change.settings import Settings
from citeshift_graph.defaults import LEVEL
from citeshift_graph.errors import InputError
from citeshift_graph.graph.workspace import Workspace

DEALS = ("articles", "groups")
_MOST_SEEDS = 1000
_FEW_PLANTED = 30
_BANDS = 4


def evaluate(workspace: Workspace, run: str, given: dict[str, Any], seeds: int, deal: str) -> pd.DataFrame:
    deal = deal.strip().lower().removesuffix("s") + "s"
    if deal not in DEALS:
        raise InputError(f"--deal takes {' or '.join(DEALS)}.")
    if not 1 <= seeds <= _MOST_SEEDS:
        raise InputError(f"--seeds {seeds}: give the number of dealings, from 1 to {_MOST_SEEDS}.")
    chosen = job.settings_of(workspace, run, given)
    with workspace.temporary_folder() as folder, threadpool_limits(1):
        articles = reading.pull(workspace, chosen, folder)
        made = job.planned(articles, chosen)
        names = " and ".join(period.name for period in made.periods[made.richest_pair])
        workspace.progress.say(f"Dealing the {deal} of {names} to two periods of those sizes, at random.")
        before, after = (part.articles for part in made.slices[made.richest_pair])
        trial = Trial(articles, before, after, made.settings, workspace.executor, folder)
        works: list[dict[str, Any]] = []
        with workspace.progress.task("Dealing", seeds, "seed") as advance:
            for seed in range(chosen.seed, chosen.seed + seeds):
                works += trial.draw(seed, deal)
                advance(1)
    if not works:
        raise NothingToScore(
            "Dealt at random, no work has enough citing articles in both periods. Lower --min-citers, or load more."
        )
    found = pd.DataFrame(works)
    if (near := int((found["kind"] == "near").sum())) < _FEW_PLANTED:
        workspace.progress.say(
            f"Only {near} near changes could be planted, so these figures are rough. Raise --seeds."
        )
    return summary(found)


class Trial:
    def __init__(
        self,
        articles: Articles,
        before: np.ndarray,
        after: np.ndarray,
        settings: Settings,
        executor: Executor,
        folder: Path,
    ) -> None:
        self._corpus, self._groups, self._settings = articles.corpus, articles.groups, settings
        self._inside, self._later_share = before | after, after.sum() / (before | after).sum()
        self._executor, self._folder = executor, folder
        self._unchanged: usage.Usage | None = None  # it sees no periods, so one serves every dealing

    def draw(self, seed: int, deal: str) -> Iterator[dict[str, Any]]:
        """A row for each work with no change, and one more for each that then had a change planted."""
        corpus, inside, settings = self._corpus, self._inside, replace(self._settings, seed=seed)
        random = np.random.default_rng(seed)
        after = np.zeros_like(inside)
        units = self._groups[inside] if deal == "groups" else np.flatnonzero(inside)
        after[inside] = planting.deal(units, self._later_share, random)
        before = inside & ~after
        slices = [plan.take(corpus, side, settings, index) for index, side in enumerate([before, after])]
        [works] = plan.scored(slices)
        if not len(works):
            return
        changed, kinds = planting.plant(
            corpus, before, after, works, random, self._folder / f"planted-{seed}"
        )
        slices.append(plan.take(changed, after, settings, 1))
        tasks = [usage.training(changed, inside, seed, settings.trainer), *(part.training for part in slices)]
        if self._unchanged is None:
            tasks.append(usage.training(corpus, inside, seed, settings.trainer))
        pooled, first, second, planted, *rest = parallel.in_order(self._executor, spaces.train, tasks)
        self._unchanged = self._unchanged or usage.Usage(corpus, rest[0])
        table = corpus.citers
        citers = np.bincount(table.work[inside[table.article]])
        for uses, space, scored, shown in [
            (self._unchanged, second, works, dict.fromkeys(works.tolist(), "none")),
            (usage.Usage(changed, pooled), planted, np.intersect1d(works, slices[2].works), kinds),
        ]:
            [drifts] = Evidence(uses, self._groups, seed).drifts([(scored, before, after)])
            scores = spaces.score(first, spaces.align(space, first), scored)
            for work, score in zip(scored.tolist(), scores.tolist(), strict=True):
                if work in shown and "p" in drifts[work]:
                    yield {"kind": shown[work], "citers": citers[work], "score": score, **drifts[work]}
        changed.file.unlink()


def summary(found: pd.DataFrame) -> pd.DataFrame:
    """A row for each figure, with a column for the paper's score, for drift, and for drift's p."""
    null = found[found["kind"] == "none"]
    rows = []

    def add(measure: str, works: pd.DataFrame, **values: float) -> None:
        rows.append({"measure": measure, "n": len(works), **values})

    def both(values: pd.Series) -> dict[str, float]:
        return {name: values[name] for name in ("score", "drift")}

    add("mean with no change", null, **both(null[["score", "drift"]].mean()))
    band = np.searchsorted(null["citers"].quantile(np.arange(1, _BANDS) / _BANDS), null["citers"])
    for _, works in null.groupby(band):
        citers = f"{works['citers'].min()} to {works['citers'].max()} citers"
        add(f"mean with no change, {citers}", works, **both(works[["score", "drift"]].mean()))
    ranks = null[["citers", "score", "drift", "p"]].corr("spearman")["citers"]
    add("rank correlation with citers, no change", null, **both(ranks), p=ranks["p"])
    add(f"false alarms: p < {LEVEL}, no change", null, p=(null["p"] < LEVEL).mean())
    bounded = null.dropna(subset="drift_low")
    covered = (bounded["drift_low"].astype(float) <= 0) & (bounded["drift_high"].astype(float) >= 0)
    add("95% interval holds 0, no change", bounded, drift=covered.mean())
    signs = pd.Series({"score": 1, "drift": 1, "p": -1})
    unchanged = null[signs.index] * signs
    for kind in planting.KINDS:
        works = found[found["kind"] == kind]
        changed = works[signs.index] * signs
        add(
            f"AUC, {kind} changes",
            works,
            **{name: auc(changed[name], unchanged[name]) for name in signs.index},
        )
        found_share = (changed > unchanged.quantile(1 - LEVEL)).mean()
        add(
            f"recall at {LEVEL:.0%} false alarms, {kind} changes",
            works,
            **both(found_share),
            p=found_share["p"],
        )
    return pd.DataFrame(rows, columns=["measure", "score", "drift", "p", "n"])


def auc(changed: pd.Series, unchanged: pd.Series) -> float:
    """The chance that a changed work has the higher value, a tie counting half."""
    ordered = np.sort(unchanged)
    below = np.searchsorted(ordered, changed, "left") + np.searchsorted(ordered, changed, "right")
    return pd.Series(below).mean() / (2 * len(ordered))
