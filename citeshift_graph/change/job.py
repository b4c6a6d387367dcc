"""The `change` job: pull, train, compare, write back."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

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
        if not cut:  # advise on periods that would do, were it not for the thresholds
            laxest = plan.make(articles.corpus, articles.years, replace(chosen, min_citers=1, min_mentions=1))
            made = plan.make(
                articles.corpus, articles.years, replace(chosen, periods=laxest.settings.periods)
            )
        raise NothingToScore(
            f"Nothing can be scored{cut}. {plan.advice(articles.corpus, articles.years, made)}"
        )
    return made


def change(workspace: Workspace, run: str, given: dict[str, Any]) -> pd.DataFrame:
    # BLAS rounds differently with each number of threads.
    with workspace.writing(), workspace.temporary_folder() as folder, threadpool_limits(1):
        chosen = settings_of(workspace, run, given)
        workspace.executor.submit(spaces.warm_up)
        articles = reading.pull(workspace, chosen, folder)
        made = planned(articles, chosen)
        account.before(workspace.progress, made, chosen, len(articles.ids))
        staging = Staging(workspace.db, run, chosen)  # periods that we chose are chosen afresh next time
        changes, trends = _measure(workspace, articles, made, staging)
        _add_topics(workspace, articles, made, changes)
        keys = articles.corpus.keys
        changed = [
            {"work": work_of(keys[work]), "period": period.name, "values": values}
            for period, findings in zip(made.periods[1:], changes, strict=True)
            for work, values in findings.items()
        ]
        followed = [{"work": work_of(keys[work]), "values": values} for work, values in trends.items()]
        staging.publish(account.periods(made), changed, followed)
    return account.after(workspace.progress, made, changed, list(trends.values()))


def _measure(
    workspace: Workspace, articles: Articles, made: Plan, staging: Staging
) -> tuple[list[Findings], Findings]:
    """The properties of CHANGED, for each pair of periods, and of TREND. Stages the vectors on the way."""
    corpus, chosen = articles.corpus, made.settings
    inside = np.logical_or.reduce([part.articles for part in made.slices])
    tasks = [usage.training(corpus, inside, chosen.seed, chosen.trainer)]
    tasks += [part.training for part in made.slices if not part.thin]
    with workspace.progress.task("Training", len(tasks), "space") as advance:
        trained = parallel.in_order(workspace.executor, spaces.train, tasks)
        evidence = Evidence(usage.Usage(corpus, next(trained)), articles.groups, chosen.seed)
        pairs = zip(made.scored, pairwise(made.slices), strict=True)
        changes = evidence.drifts(
            [(works, first.articles, second.articles) for works, (first, second) in pairs]
        )
        trends = evidence.trends(plan.followed(corpus, inside, chosen), np.where(inside, articles.years, -1))
        advance(1)
        earlier = None
        for index, part in enumerate(made.slices):
            if part.thin:
                continue
            space = next(trained)
            if earlier:
                space = spaces.align(space, onto=earlier)
                _add_scores(changes[index - 1], earlier, space, made.slices[index - 1], part)
            _stage(staging, corpus.keys, made.periods[index].name, part, space)
            earlier = space
            advance(1)
    return changes, trends


def _stage(staging: Staging, keys: list[str], period: str, part: Slice, space: Space) -> None:
    words = [keys[token] for token in space.vocabulary.tolist()]
    staging.stage("vectors", period, vectors.chunks(words, space.counts, space.vectors))
    embeddings = (
        {"work": work_of(keys[work]), "vector": space.vectors[row].tolist(), **part.counts(work)}
        for work, row in zip(part.works, space.rows(part.works), strict=True)
    )
    staging.stage("embeddings", period, embeddings)


def _add_scores(findings: Findings, earlier: Space, later: Space, before: Slice, after: Slice) -> None:
    scores = spaces.score(earlier, later, np.array(list(findings), int))
    for (work, values), score in zip(findings.items(), scores.tolist(), strict=True):
        values["score"] = score
        values |= {f"{name}_before": count for name, count in before.counts(work).items()}
        values |= {f"{name}_after": count for name, count in after.counts(work).items()}


def _add_topics(workspace: Workspace, articles: Articles, made: Plan, changes: list[Findings]) -> None:
    table = articles.corpus.citers

    def citers(work: int, part: Slice) -> Iterator[str]:
        own = table.article[slice(*table.work.searchsorted([work, work + 1]))]
        for article in own[part.articles[own]]:
            yield articles.ids[article]

    sides = {
        (pair, work): (citers(work, before), citers(work, after))
        for pair, (before, after) in enumerate(pairwise(made.slices))
        for work in changes[pair]
    }
    for (pair, work), found in topics.topic_changes(workspace.db, sides, made.settings.seed).items():
        changes[pair][work] |= found._asdict()
