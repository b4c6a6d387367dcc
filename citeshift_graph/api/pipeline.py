"""The whole pipeline in one call, and the state that it leaves."""

from typing import Any

import pandas as pd

from citeshift_graph.api.answers import Answers
from citeshift_graph.api.base import PathLike
from citeshift_graph.api.loading import Loading
from citeshift_graph.change.periods import Cut
from citeshift_graph.defaults import LEVEL
from citeshift_graph.graph import status


class Pipeline(Loading, Answers):
    def run(
        self,
        *paths: PathLike,
        all_sentences: bool = False,
        corrections: PathLike | None = None,
        dataset: str | None = None,
        periods: Cut | None = None,
        contexts: str | None = None,
        min_citers: int | None = None,
        min_mentions: int | None = None,
        exclude_self_citations: bool | None = None,
        trainer: str | None = None,
        seed: int | None = None,
        min_count: int | None = None,
    ) -> pd.DataFrame:
        """Loads the paths, then brings every job that the data allows up to date. Returns a row a step.

        Saved jobs are repeated with their settings. Options are those of `load`, `change` and `cocite`, and
        `attrs["skipped"]` is that of `load`.
        """
        from citeshift_graph import pipeline
        from citeshift_graph.change import settings

        change: dict[str, Any] = settings.checked(
            periods=periods,
            contexts=contexts,
            min_citers=min_citers,
            min_mentions=min_mentions,
            exclude_self_citations=exclude_self_citations,
            trainer=trainer,
            seed=seed,
        )
        steps = pipeline.Steps()
        if paths or corrections:
            # Saved runs count too, or next year's articles would lack the sentences that they train on.
            wanted = [change, *(job.settings for job in status.change_runs(self.workspace.db))]
            whole = all_sentences or any(options.get("contexts") == "full-set" for options in wanted)
            steps.load(
                lambda: self.load(*paths, all_sentences=whole, corrections=corrections, dataset=dataset)
            )
        return steps.jobs(self.workspace, change, min_count)

    def demo(self) -> pd.DataFrame:
        """Runs the pipeline on an invented corpus, in the folder `demo` of this home. Returns its `top`."""
        from citeshift_graph import demo_corpus

        self.home.create()
        with type(self)(
            self.home.path / "demo", uri="", executor=self._executor(), progress=self.progress
        ) as desk:
            desk.home.create()
            planted = {work.id: work for work in demo_corpus.write_corpus(desk.home.path / "articles")}
            self.progress.say(
                f"The demo's data is invented: no article, author or finding in it is real. {len(planted)} works "
                "were given a change of role, which the pipeline is not told."
            )
            desk.run(desk.home.path / "articles", periods=demo_corpus.PERIODS)
            top = desk.top(limit=len(planted) + 2)
        top["planted"] = [work in planted for work in top["id"]]
        found = top.loc[top["planted"] & (top["q"] < LEVEL), "id"]
        self.progress.say(
            f"Found {len(found)} of the {len(planted)} planted changes at q < {LEVEL}. "
            f"{'Without NEO4J_URI, try' if self.remote else 'Try'}:\n"
            f"  {desk.home.command('explain ' + top['id'].iloc[0])}\n  {desk.home.command('report')}"
        )
        return top

    def status(self) -> pd.DataFrame:
        """What the graph holds, and whether each job's results are current."""
        return status.overview(self.workspace, self.remote.uri if self.remote else str(self.home.path))

    def runs(self) -> pd.DataFrame:
        """The runs of `change`, and the other jobs, with their status and settings."""
        return status.runs(self.workspace)
