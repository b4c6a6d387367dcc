"""The tables and the figure of He & Chen."""

from pathlib import Path

import pandas as pd

from citeshift_graph.api.base import Connected, PathLike


class Roles(Connected):
    def roles_corpus(
        self, *, run: str | None = None, periods: int | str | None = None, threshold: int = 50
    ) -> pd.DataFrame:
        """Table 1: per period, articles, cited works, in-text citations, and works with over `threshold`."""
        from citeshift_graph.answers import role_tables

        return role_tables.corpus(self.workspace, run, periods, threshold)

    def roles_scores(self, *, run: str | None = None) -> pd.DataFrame:
        """Table 3: mean, SD and number of the scores, per period and band of the citation count."""
        from citeshift_graph.answers import role_tables, runs

        return role_tables.score_table(role_tables.scored(self.workspace, runs.require(self.workspace, run)))

    def roles_distribution(self, *, run: str | None = None, figure: PathLike | None = None) -> pd.DataFrame:
        """Figure 4: the histogram of the scores in each band. `figure` is an .svg, .pdf or .png to draw."""
        from citeshift_graph.answers import role_tables, runs
        from citeshift_graph.report import figures, role_figures

        bins = role_tables.distribution(role_tables.scored(self.workspace, runs.require(self.workspace, run)))
        if figure:
            figures.save(role_figures.score_distribution(bins), Path(figure))
        return bins

    def roles_most_changed(
        self, *, run: str | None = None, limit: int = 5, min_periods: int = 1
    ) -> pd.DataFrame:
        """Table 4: the highest mean scores, among the works scored in `min_periods` periods or more."""
        from citeshift_graph.answers import role_tables, runs

        return role_tables.most_changed(self.workspace, runs.require(self.workspace, run), limit, min_periods)

    def roles_history(self, work: str, *, run: str | None = None, limit: int = 5) -> pd.DataFrame:
        """Table 5: in each period, a work's score, its nearest work and its `limit` nearest words."""
        from citeshift_graph.answers import role_tables, runs
        from citeshift_graph.graph import works

        workspace = self.workspace
        return role_tables.history(
            workspace, works.find(workspace.db, work), runs.require(workspace, run), limit
        )
