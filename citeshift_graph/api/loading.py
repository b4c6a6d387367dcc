"""Getting facts into the graph."""

from pathlib import Path

import pandas as pd

from citeshift_graph.api.base import Connected, PathLike
from citeshift_graph.graph import works


class Loading(Connected):
    def load(
        self,
        *paths: PathLike,
        all_sentences: bool = False,
        corrections: PathLike | None = None,
        dataset: str | None = None,
    ) -> pd.DataFrame:
        """Loads files, folders and archives of any supported format, and returns a one-row account.

        A bad file is skipped and named; the messages are also in the result's `attrs["skipped"]`.
        """
        from citeshift_graph.ingest import load, parsing, summary

        plan = load.plan([Path(path) for path in paths], Path(corrections) if corrections else None)
        options = parsing.Options(all_sentences, parsing.dataset_name(dataset) if dataset else None)
        return summary.tell(self.workspace, load.load(self.workspace, plan, options))

    def merges(self, work: str | None = None, *, limit: int | None = 50) -> pd.DataFrame:
        """The works made of several descriptions, or all the descriptions of one work, with the reasons."""
        from citeshift_graph.ingest import merges

        db = self.workspace.db
        if work is not None:
            return merges.descriptions(db, works.find(db, work))
        frame = merges.overview(db, limit)
        if frame.empty:
            self.progress.say("Nothing was merged: no work in the graph has two different descriptions.")
        return frame
