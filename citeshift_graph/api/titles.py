"""How alike co-cited works are, and how far the measures agree with people."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from citeshift_graph.api.base import Connected, PathLike
from citeshift_graph.errors import InputError
from citeshift_graph.titles import catalogue
from citeshift_graph.titles.catalogue import Parameters

if TYPE_CHECKING:
    from citeshift_graph.titles.neural import Encoder

Measures = str | Iterable[str] | None


class Titles(Connected):
    def titles(
        self,
        *,
        measure: Measures = None,
        only: bool = False,
        li_alpha: float | None = None,
        li_beta: float | None = None,
        hao_alpha: float | None = None,
        hao_beta: float | None = None,
        model: PathLike | None = None,
        seed: int | None = None,
    ) -> pd.DataFrame:
        """Writes the `sim_` properties and `relation` on every pair, and returns each measure's mean.

        Settings default to the last ones. A first run takes `measure`, else every measure but `neural`.
        Later, `measure` adds to the saved measures, or with `only` replaces them. `model` implies `neural`.
        """
        from citeshift_graph.titles import job
        from citeshift_graph.titles.settings import Request

        tuned = {"li_alpha": li_alpha, "li_beta": li_beta, "hao_alpha": hao_alpha, "hao_beta": hao_beta}
        return job.run(self.workspace, Request(measure, only, tuned, str(model) if model else None, seed))

    def cocitations_similarity(
        self, *, measure: Measures = None, figure: PathLike | None = None
    ) -> pd.DataFrame:
        """The share of pairs at or above each threshold, beside that of pairs never co-cited (Figure 8)."""
        from citeshift_graph.titles import results

        shares = results.similar_shares(self.workspace, measure)
        if figure:
            from citeshift_graph.report.figures import save
            from citeshift_graph.titles import figures

            save(figures.similar_shares(shares), Path(figure))
        return shares

    def cocitations_correlations(self, *, measure: Measures = None) -> pd.DataFrame:
        """Spearman's correlation of each similarity with the pairs' count and proximity."""
        from citeshift_graph.titles import results

        return results.similarity_correlations(self.workspace, measure)

    def evaluate_words(
        self, *files: PathLike, measure: Measures = None, table: str | None = None, **parameters: float | None
    ) -> pd.DataFrame:
        """The ten measures against files of rated word pairs. Needs no server.

        `table` is "pearson" for the layout of Table 1, or "spearman" for that of Table 2. The `parameters`
        are `li_alpha`, `li_beta`, `hao_alpha` and `hao_beta`.
        """
        from citeshift_graph.titles import evaluation, rated

        names = catalogue.chosen(measure or "default", catalogue.WORDNET)
        benchmarks = rated.read_all(list(map(Path, files)), self.progress)
        rows = evaluation.of_words(benchmarks, names, Parameters().updated(**parameters), self.progress)
        return evaluation.side_by_side(rows, table) if table else rows

    def evaluate_parameters(
        self, *files: PathLike, measure: str = "li", grid: bool = False, figure: PathLike | None = None
    ) -> pd.DataFrame:
        """The best parameters of Li or Hao on each file, or the whole `grid` (Figure 7). Needs no server."""
        from citeshift_graph.titles import evaluation, rated

        name, *others = catalogue.chosen(measure, tuple(evaluation.GRIDS))
        if others:
            raise InputError("One measure is tuned at a time. Give --measure li or --measure hao.")
        points = evaluation.grid(rated.read_all(list(map(Path, files)), self.progress), name, self.progress)
        if figure:
            from citeshift_graph.report.figures import save
            from citeshift_graph.titles import figures

            save(figures.parameter_grid(points), Path(figure))
        return points if grid else evaluation.best(points)

    def evaluate_titles(
        self,
        *files: PathLike,
        measure: Measures = None,
        model: PathLike | None = None,
        **parameters: float | None,
    ) -> pd.DataFrame:
        """The title measures, and plain noun overlap, against rated titles or sentences. Needs no server."""
        from citeshift_graph.titles import evaluation, rated

        names = catalogue.chosen(measure or "default", catalogue.OF_TITLES)
        benchmarks = rated.read_all(list(map(Path, files)), self.progress)
        tuned = Parameters().updated(**parameters)
        return evaluation.of_titles(benchmarks, names, tuned, self._encoder(names, model), self.progress)

    def compare(
        self,
        first: str,
        second: str,
        *,
        measure: Measures = None,
        model: PathLike | None = None,
        **parameters: float | None,
    ) -> dict[str, pd.DataFrame]:
        """Two titles compared step by step (Appendix A), as tables by heading. Needs no server."""
        from citeshift_graph.titles import comparison

        names = catalogue.chosen(measure or catalogue.WORDNET, catalogue.OF_TITLES)
        tuned = Parameters().updated(**parameters)
        return comparison.steps([first, second], names, tuned, self._encoder(names, model), self.progress)

    def _encoder(self, names: list[str], model: PathLike | None) -> "Encoder | None":
        from citeshift_graph.titles.neural import DEFAULT_MODEL, Encoder

        return Encoder(str(model or DEFAULT_MODEL), self.progress) if model or "neural" in names else None
