"""Files for other tools."""

from pathlib import Path

import pandas as pd

from citeshift_graph.api.base import Connected, PathLike


class Exporting(Connected):
    def export(
        self,
        what: str | None = None,
        *,
        output: PathLike,
        run: str | None = None,
        period: str | None = None,
        relation: str | None = None,
        max_works: int | None = None,
        seed: int = 0,
    ) -> pd.DataFrame:
        """Writes the map, a table or a period's vectors, and returns the files written.

        The format follows from the suffix of `output`, and so does `what` unless it is a table that the
        file is not named after. `max_works` defaults to 10,000; 0 keeps all. `run` defaults to the run
        named "default", or the only one.
        """
        from citeshift_graph.report.export import export, subject

        what = subject(what, Path(output))
        return export(self.workspace, what, Path(output), run, period, relation, max_works, seed)
