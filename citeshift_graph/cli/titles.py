"""`titles`, `compare`, and the evaluations, tables and figures of similarity."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.app import command, evaluate
from citeshift_graph.cli.cocitation import FigureOption, cocitations
from citeshift_graph.titles import catalogue

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift


def _measures(among: tuple[str, ...], default: str) -> Any:
    return typer.Option(
        metavar="NAME", help=f"May repeat: {', '.join(among)}, or default [default: {default}]."
    )


LiAlpha = Annotated[float | None, typer.Option(help="Li's alpha, from 0 to 1; at first 0.2.")]
LiBeta = Annotated[float | None, typer.Option(help="Li's beta, from 0 to 1; at first 0.6.")]
HaoAlpha = Annotated[float | None, typer.Option(help="Hao's alpha, from 0 to 1; at first 0.")]
HaoBeta = Annotated[float | None, typer.Option(help="Hao's beta, from 1 to 10; at first 1.")]
Model = Annotated[
    str | None,
    typer.Option(help="Add `neural` with this ONNX model, a folder or a name on the Hugging Face hub."),
]
WordFiles = Annotated[list[Path], typer.Argument(help="Tables with the columns word1, word2 and score.")]
StoredMeasures = Annotated[list[str] | None, _measures(catalogue.ALL, "all that are stored")]


@command("titles --measure default --measure neural")
def titles(
    desk: "CiteShift",
    measure: Annotated[
        list[str] | None, _measures(catalogue.ALL, "as last time, else all but neural")
    ] = None,
    only: Annotated[
        bool, typer.Option("--only", help="Drop the measures of earlier runs that --measure does not name.")
    ] = False,
    li_alpha: LiAlpha = None,
    li_beta: LiBeta = None,
    hao_alpha: HaoAlpha = None,
    hao_beta: HaoBeta = None,
    model: Model = None,
    seed: Annotated[
        int | None, typer.Option(help="Of the baseline [default: as last given, else 0].")
    ] = None,
) -> Any:
    """Score how alike each co-cited pair is, and call it alike, complementary or unknown."""
    tuned = {"li_alpha": li_alpha, "li_beta": li_beta, "hao_alpha": hao_alpha, "hao_beta": hao_beta}
    return desk.titles(measure=measure, only=only, model=model, seed=seed, **tuned)


@command('compare "Induction of Decision Trees" "Programs for Machine Learning"')
def compare(
    desk: "CiteShift",
    first: Annotated[str, typer.Argument(help="A title, in quotation marks.")],
    second: Annotated[str, typer.Argument(help="Another.")],
    measure: Annotated[list[str] | None, _measures(catalogue.OF_TITLES, "the paper's ten")] = None,
    li_alpha: LiAlpha = None,
    li_beta: LiBeta = None,
    hao_alpha: HaoAlpha = None,
    hao_beta: HaoBeta = None,
    model: Model = None,
) -> Any:
    """Compare any two titles step by step (Appendix A of Hadj Taieb et al.)."""
    tuned = {"li_alpha": li_alpha, "li_beta": li_beta, "hao_alpha": hao_alpha, "hao_beta": hao_beta}
    return desk.compare(first, second, measure=measure, model=model, **tuned)


@command("evaluate words rg65.tsv mc30.tsv --table pearson --output table1.tex", on=evaluate)
def words(
    desk: "CiteShift",
    files: WordFiles,
    measure: Annotated[list[str] | None, _measures(catalogue.WORDNET, "all ten")] = None,
    table: Annotated[
        str | None, typer.Option(help="One column a file: pearson (Table 1) or spearman (Table 2).")
    ] = None,
    li_alpha: LiAlpha = None,
    li_beta: LiBeta = None,
    hao_alpha: HaoAlpha = None,
    hao_beta: HaoBeta = None,
) -> Any:
    """Correlate the WordNet measures with people's ratings of word pairs (Tables 1 and 2)."""
    tuned = {"li_alpha": li_alpha, "li_beta": li_beta, "hao_alpha": hao_alpha, "hao_beta": hao_beta}
    return desk.evaluate_words(*files, measure=measure, table=table, **tuned)


@command("evaluate parameters rg65.tsv mc30.tsv --measure li --figure figure7.pdf", on=evaluate)
def parameters(
    desk: "CiteShift",
    files: WordFiles,
    measure: Annotated[str, typer.Option(help="li or hao.")] = "li",
    grid: Annotated[bool, typer.Option("--grid", help="Show every point, not only the best.")] = False,
    figure: FigureOption = None,
) -> Any:
    """Find the alpha and beta of Li or Hao that agree best with people (Figure 7)."""
    return desk.evaluate_parameters(*files, measure=measure, grid=grid, figure=figure)


@command("evaluate titles stsb-test.tsv --measure default --measure neural", on=evaluate, name="titles")
def rated_titles(
    desk: "CiteShift",
    files: Annotated[
        list[Path], typer.Argument(help="Tables with title1 and title2 (or sentence1, sentence2) and score.")
    ],
    measure: Annotated[list[str] | None, _measures(catalogue.OF_TITLES, "all but neural")] = None,
    li_alpha: LiAlpha = None,
    li_beta: LiBeta = None,
    hao_alpha: HaoAlpha = None,
    hao_beta: HaoBeta = None,
    model: Model = None,
) -> Any:
    """Correlate the title measures with people's ratings of pairs of titles or sentences."""
    tuned = {"li_alpha": li_alpha, "li_beta": li_beta, "hao_alpha": hao_alpha, "hao_beta": hao_beta}
    return desk.evaluate_titles(*files, measure=measure, model=model, **tuned)


@command("cocitations similarity --figure figure8.pdf", on=cocitations)
def similarity(desk: "CiteShift", measure: StoredMeasures = None, figure: FigureOption = None) -> Any:
    """The share of similar pairs at each threshold, beside pairs that were never co-cited (Figure 8)."""
    return desk.cocitations_similarity(measure=measure, figure=figure)


@command("cocitations correlations --output correlations.tex", on=cocitations)
def correlations(desk: "CiteShift", measure: StoredMeasures = None) -> Any:
    """Spearman's correlation of each similarity with co-citation count and proximity."""
    return desk.cocitations_correlations(measure=measure)
