"""The answers about single works."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from citeshift_graph.api.base import Connected, PathLike
from citeshift_graph.defaults import MESH_SHARE


class Answers(Connected):
    """Wherever `run` is None, it is the run named "default", or the only one."""

    def top(
        self,
        *,
        by: str | None = None,
        min_drift: float | None = None,
        period: str | None = None,
        mesh: str | None = None,
        mesh_share: float = MESH_SHARE,
        run: str | None = None,
        limit: int = 20,
    ) -> pd.DataFrame:
        """The works whose role changed, the strongest evidence first.

        `by` is "evidence", "score" (He & Chen's), "trend", "cited", "rising" or "falling". The last three
        need no sentences, and come together when there is no run. `period` is the later of two. `mesh` is a
        heading or a tree number, under which `mesh_share` or more of a work's indexed citers must fall.
        """
        from citeshift_graph.answers.top import Filters, top

        return top(self.workspace, by, run, limit, Filters(min_drift, period, mesh, mesh_share))

    def explain(
        self, work: str, *, run: str | None = None, period: str | None = None, output: PathLike | None = None
    ) -> dict[str, pd.DataFrame]:
        """One work's story, as tables by title. A table with nothing to say is left out.

        `period` is compared with what came before it; by default it is the one with the strongest evidence.
        The folder `output` gets the figure, every citing sentence and every citing paper.
        """
        from citeshift_graph.answers.explain import explain

        return explain(self.workspace, work, run, period, Path(output) if output else None)

    def similar(
        self, work: str, *, run: str | None = None, period: str | None = None, limit: int = 5
    ) -> pd.DataFrame:
        """In each period, the `limit` works and the `limit` words nearest to a work, by cosine."""
        from citeshift_graph.answers import runs, similar
        from citeshift_graph.graph import works

        workspace = self.workspace
        return similar.similar(
            workspace, works.find(workspace.db, work), runs.require(workspace, run), period, limit
        )

    def evaluate_mesh(self, *, run: str | Sequence[str] | None = None) -> pd.DataFrame:
        """He & Chen's Table 2: score and drift against MeSH topical change, in these runs or in all."""
        from citeshift_graph.answers.mesh_agreement import evaluate

        return evaluate(self.workspace, [run] if isinstance(run, str) else run or [])
