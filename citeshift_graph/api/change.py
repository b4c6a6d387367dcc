"""Measuring how the roles of cited works change, and what can be detected."""

from typing import TYPE_CHECKING

import pandas as pd

from citeshift_graph.api.base import Connected
from citeshift_graph.change.periods import Cut
from citeshift_graph.defaults import DEFAULT_RUN

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


class Change(Connected):
    def change(
        self,
        *,
        periods: Cut | None = None,
        contexts: str | None = None,
        min_citers: int | None = None,
        min_mentions: int | None = None,
        exclude_self_citations: bool | None = None,
        trainer: str | None = None,
        seed: int | None = None,
        run: str = DEFAULT_RUN,
    ) -> pd.DataFrame:
        """Writes a run's periods, embeddings, CHANGED and TREND edges, and returns a row for each period.

        `periods` is a width in years or a list such as "2012-2016,2017-2020". An option left as None keeps
        the value saved with this run's name, else its default. Raises StoreError, and leaves the graph as it
        was, if no work can be scored.
        """
        from citeshift_graph.change import job, settings

        given = settings.checked(
            periods=periods,
            contexts=contexts,
            min_citers=min_citers,
            min_mentions=min_mentions,
            exclude_self_citations=exclude_self_citations,
            trainer=trainer,
            seed=seed,
        )
        return job.change(self.workspace, run, given)

    def vectors(self, period: str, *, run: str | None = None) -> "KeyedVectors":
        """A period's aligned vectors of words and works, by default of the run "default" or the only one."""
        from citeshift_graph.answers import runs
        from citeshift_graph.change import vectors

        return vectors.load(self.workspace.db, runs.require(self.workspace, run).name, period)

    def evaluate_planted(
        self,
        *,
        seeds: int = 1,
        deal: str = "articles",
        periods: Cut | None = None,
        contexts: str | None = None,
        min_citers: int | None = None,
        min_mentions: int | None = None,
        exclude_self_citations: bool | None = None,
        trainer: str | None = None,
        seed: int | None = None,
        run: str | None = None,
    ) -> pd.DataFrame:
        """False alarms and recall of the score and of drift in this corpus. Writes nothing to the graph.

        The "articles" or the author "groups" are dealt to two periods at random `seeds` times, and changes
        are planted. The other options are those of `change`, and default to the ones saved with `run`.
        """
        from citeshift_graph.answers import runs
        from citeshift_graph.change import planted, settings

        given = settings.checked(
            seed=seed,
            trainer=trainer,
            periods=periods,
            contexts=contexts,
            min_citers=min_citers,
            min_mentions=min_mentions,
            exclude_self_citations=exclude_self_citations,
        )
        return planted.evaluate(self.workspace, runs.meant(self.workspace.db, run), given, seeds, deal)
