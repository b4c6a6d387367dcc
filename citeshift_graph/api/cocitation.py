"""Co-cited pairs, their clusters, and the tables of Hadj Taieb et al. that describe them."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from citeshift_graph.api.base import Connected, PathLike
from citeshift_graph.cocitation import distributions, pairs
from citeshift_graph.errors import InputError


class Cocitation(Connected):
    def cocite(self, *, min_count: int | None = None) -> pd.DataFrame:
        """Replaces all CO_CITED edges, clears their similarities and clusters, and returns a summary row.

        `min_count` defaults to the last one given, else to 4, lowered if the corpus is too small for a map.
        """
        from citeshift_graph.cocitation.cocite import cocite

        return cocite(self.workspace, min_count)

    def cluster(
        self,
        *,
        resolution: float | None = None,
        min_size: int | None = None,
        seed: int | None = None,
        renumber: bool = False,
    ) -> pd.DataFrame:
        """Writes Leiden clusters as `Publication.cluster`, and returns the table of clusters.

        Settings default to the last ones, else to a resolution of 1, a minimum size of 5 and seed 0. With
        the same settings as last time, clusters that held keep their numbers, unless `renumber` is set.
        """
        from citeshift_graph.cocitation.cluster import cluster

        return cluster(self.workspace, renumber, resolution=resolution, min_size=min_size, seed=seed)

    def clusters(self) -> pd.DataFrame:
        """The table that the last `cluster` returned."""
        from citeshift_graph.cocitation.cluster import table

        return table(self.workspace)

    def pairs(
        self,
        work: str | None = None,
        other: str | None = None,
        *,
        relation: str | None = None,
        sort: str = "count",
        measure: str | Sequence[str] = (),
        limit: int | None = 20,
    ) -> pd.DataFrame:
        """The top pairs, of all works or of one. For two works, the papers and sentences that cite both.

        `sort` is a count or a similarity. `measure` names the similarities to show in place of the best at
        hand. A `limit` of 0 or None gives every row.
        """
        if work is None or other is None:
            return pairs.top(self.workspace, work or other, relation, sort, measure, limit)
        if relation or measure or sort != "count":
            raise InputError("--relation, --sort and --measure choose among pairs. Name one work, or none.")
        return pairs.behind(self.workspace, work, other, limit)

    def cocitations_years(self, *, figure: PathLike | None = None) -> pd.DataFrame:
        """Papers per year (Figure 5), drawn to `figure` if that is given."""
        years = distributions.years(self.workspace)
        if figure:
            from citeshift_graph.report import cocitation_figures, figures

            figures.save(cocitation_figures.papers_per_year(years), Path(figure))
        return years

    def cocitations_frequencies(self, *, figure: PathLike | None = None) -> pd.DataFrame:
        """How many pairs have each count, those below the threshold included (Figure 6)."""
        frequencies = distributions.frequencies(self.workspace)
        if figure:
            from citeshift_graph.report import cocitation_figures, figures

            figures.save(cocitation_figures.frequency_distribution(frequencies), Path(figure))
        return frequencies

    def cocitations_top(self, *, limit: int | None = 5) -> pd.DataFrame:
        """The most co-cited pairs as references (Appendix B)."""
        return pairs.appendix(self.workspace, limit)
