"""The `change` job: pull, train, compare, write back."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from citeshift_graph import parallel
from citeshift_graph.change import account, plan, reading, settings, spaces, topics, usage, vectors
from citeshift_graph.change.evidence import Evidence, Findings
from citeshift_graph.change.plan import Plan, Slice
from citeshift_graph.change.reading import Articles, NothingToScore
from citeshift_graph.change.spaces import Space
from citeshift_graph.change.storing import Staging
from citeshift_graph.change.tokens import work_of
from citeshift_graph.errors import InputError
from citeshift_graph.graph import jobs
from citeshift_graph.graph.database import Row
from citeshift_graph.graph.workspace import Workspace

_LONGEST_NAME = 100


def settings_of(workspace: Workspace, run: str, given: dict[str, Any]) -> settings.Settings:
    if not run.strip() or not run.isprintable() or len(run) > _LONGEST_NAME:
        raise InputError(f"--run {run!r}: give a name of 1 to {_LONGEST_NAME} printable characters.")
    earlier = jobs.find(workspace.db, "change", run)
    chosen = settings.combined(earlier.settings if earlier else {}, given)
    if chosen != settings.combined({}, given):
        workspace.progress.say(f"With the saved settings of the run {run!r}: {settings.as_options(chosen)}")
    return chosen


def planned(articles: Articles, chosen: settings.Settings) -> Plan:
    made = plan.make(articles.corpus, articles.years, chosen)
    if not any(map(len, made.scored)):
        cut = f" with --periods {chosen.periods}" if chosen.periods else ""
        raise NothingToScore(
            f"Nothing can be scored{cut}. {plan.advice(articles.corpus, articles.years, made)}"
        )
    return made


def change(workspace: Workspace, run: str, given: dict[str, Any]) -> pd.DataFrame:
    with workspace.writing(), workspace.temporary_folder() as folder:
        chosen = settings_of(workspace, run, given)
        workspace.executor.submit(spaces.warm_up)
        articles = reading.pull(workspace, chosen, folder)
        made = planned(articles, chosen)
        account.before(workspace.progress, made, chosen, len(articles.ids))
        staging = Staging(workspace.db, run, made.settings)
        inside = np.logical_or.reduce([part.articles for part in made.slices])
        tasks = [usage.training(articles.corpus, inside, chosen.seed, chosen.trainer)]
        tasks += [part.training for part in made.slices if not part.thin]
        with workspace.progress.task("Training", len(tasks), "space") as advance:
            trained = parallel.in_order(workspace.executor, spaces.train, tasks)
            pooled = usage.Usage(articles.corpus, next(trained))
            drifts, trends = _evidence(Evidence(pooled, articles.groups, chosen.seed), articles, made, inside)
            advance(1)
            scores = []
            earlier = None
            for index, space in _aligned(made, trained):
                _stage(staging, articles, made.periods[index].name, made.slices[index], space)
                if earlier and len(made.scored[index - 1]):
                    scores.append((index, spaces.score(earlier, space, made.scored[index - 1])))
                earlier = space
                advance(1)
        changed = [
            row for index, own in scores for row in _changed(articles, made, index, own, drifts[index - 1])
        ]
        _add_topics(workspace, articles, made, changed)
        periods = account.periods(made)
        staging.publish(
            periods,
            [{key: row[key] for key in ("work", "period", "values")} for row in changed],
            [
                {"work": work_of(articles.corpus.keys[work]), "values": found}
                for work, found in trends.items()
            ],
        )
    return account.after(workspace.progress, made, changed, list(trends.values()))


def _evidence(
    evidence: Evidence, articles: Articles, made: Plan, inside: np.ndarray
) -> tuple[list[Findings], Findings]:
    pairs = zip(made.scored, pairwise(made.slices), strict=True)
    drifts = evidence.drifts([(works, before.articles, after.articles) for works, (before, after) in pairs])
    works = plan.followed(articles.corpus, inside, made.settings)
    return drifts, evidence.trends(works, np.where(inside, articles.years, -1))


def _aligned(made: Plan, trained: Iterator[Space]) -> Iterator[tuple[int, Space]]:
    """Each period's space, turned onto the aligned one before it."""
    earlier = None
    for index, part in enumerate(made.slices):
        if not part.thin:
            earlier = spaces.align(next(trained), earlier) if earlier else next(trained)
            yield index, earlier


def _stage(staging: Staging, articles: Articles, period: str, part: Slice, space: Space) -> None:
    keys = articles.corpus.keys
    words = [keys[token] for token in space.vocabulary.tolist()]
    staging.stage("vectors", period, vectors.chunks(words, space.counts, space.vectors))
    merited = zip(
        part.works, space.rows(part.works), part.citers.tolist(), part.mentions.tolist(), strict=True
    )
    rows = (
        {
            "work": work_of(keys[work]),
            "vector": space.vectors[row].tolist(),
            "citers": citers,
            "mentions": mentions,
        }
        for work, row, citers, mentions in merited
    )
    staging.stage("embeddings", period, rows)


def _changed(
    articles: Articles, made: Plan, index: int, scores: np.ndarray, drifts: Findings
) -> Iterator[Row]:
    for work, score in zip(made.scored[index - 1].tolist(), scores.tolist(), strict=True):
        values = {"score": score, **drifts[work]}
        for side, part in (("before", made.slices[index - 1]), ("after", made.slices[index])):
            at = part.works.searchsorted(work)
            values |= {f"citers_{side}": int(part.citers[at]), f"mentions_{side}": int(part.mentions[at])}
        name = made.periods[index].name
        yield {
            "work": work_of(articles.corpus.keys[work]),
            "period": name,
            "values": values,
            "at": (index, work),
        }


def _add_topics(workspace: Workspace, articles: Articles, made: Plan, changed: list[Row]) -> None:
    table = articles.corpus.citers

    def citers(index: int, work: int) -> Iterator[str]:
        own = table.article[slice(*table.work.searchsorted([work, work + 1]))]
        for article in own[made.slices[index].articles[own]]:
            yield articles.ids[article]

    sides = {
        (index, work): (citers(index - 1, work), citers(index, work))
        for index, work in (row["at"] for row in changed)
    }
    found = topics.topic_changes(workspace.db, sides, made.settings.seed)
    for row in changed:
        if row["at"] in found:
            row["values"] |= found[row["at"]]._asdict()
