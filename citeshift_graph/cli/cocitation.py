"""`cocite`, `cluster`, `pairs` and the `cocitations` tables and figures."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.app import app, command

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift

cocitations = typer.Typer(
    help="The tables and figures of Hadj Taieb et al., on your corpus.",
    epilog="Example: citeshift cocitations frequencies --figure figure6.pdf",
    no_args_is_help=True,
)
app.add_typer(cocitations, name="cocitations")

FigureOption = Annotated[Path | None, typer.Option(help="Also draw it, to a .svg, .pdf or .png file.")]
Limit = Annotated[int, typer.Option(min=0, help="How many to show; 0 for all.")]
RelationOption = Annotated[str | None, typer.Option(help="Only alike, complementary or unknown pairs.")]


@command("cocite --min-count 4")
def cocite(
    desk: "CiteShift",
    min_count: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Keep pairs that this many papers cite [default: as last given, else 4, or less for a small "
            "corpus].",
        ),
    ] = None,
) -> Any:
    """Count the papers that cite two works together, in one paragraph and in one sentence."""
    return desk.cocite(min_count=min_count)


@command("cluster --resolution 0.5 --min-size 10")
def cluster(
    desk: "CiteShift",
    resolution: Annotated[
        float | None, typer.Option(help="Higher gives more clusters [default: as last given, else 1].")
    ] = None,
    min_size: Annotated[
        int | None,
        typer.Option(min=1, help="Smaller clusters join a neighbour [default: as last given, else 5]."),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="[default: as last given, else 0]")] = None,
    renumber: Annotated[
        bool, typer.Option("--renumber", help="Number by size, not as the clusters were numbered before.")
    ] = False,
) -> Any:
    """Group the co-cited works into labelled clusters, and say what changed since the last time."""
    return desk.cluster(resolution=resolution, min_size=min_size, seed=seed, renumber=renumber)


@command("clusters --output clusters.xlsx")
def clusters(desk: "CiteShift") -> Any:
    """Show the clusters that `cluster` found."""
    return desk.clusters()


@command("pairs --relation complementary --sort same_sentence")
def pairs(
    desk: "CiteShift",
    work: Annotated[
        str | None, typer.Argument(help="Only this work's pairs: any id, or words of its title or label.")
    ] = None,
    other: Annotated[
        str | None, typer.Argument(help="A second work, to see the papers and sentences that cite both.")
    ] = None,
    relation: RelationOption = None,
    sort: Annotated[
        str, typer.Option(help="count, same_paragraph, same_sentence, or a similarity such as sim_tfidf.")
    ] = "count",
    measure: Annotated[
        list[str] | None, typer.Option(help="A similarity to show; may repeat [default: the best at hand].")
    ] = None,
    limit: Limit = 20,
) -> Any:
    """Show the most co-cited pairs, or the papers and sentences behind one pair."""
    return desk.pairs(work, other, relation=relation, sort=sort, measure=measure or (), limit=limit)


@command("cocitations years --figure figure5.pdf", on=cocitations)
def years(desk: "CiteShift", figure: FigureOption = None) -> Any:
    """Papers per year of publication (Figure 5)."""
    return desk.cocitations_years(figure=figure)


@command("cocitations frequencies --figure figure6.pdf", on=cocitations)
def frequencies(desk: "CiteShift", figure: FigureOption = None) -> Any:
    """How many pairs have each co-citation count, those below the threshold included (Figure 6)."""
    return desk.cocitations_frequencies(figure=figure)


@command("cocitations top --output appendix-b.tex", on=cocitations)
def top(desk: "CiteShift", limit: Limit = 5) -> Any:
    """The most co-cited pairs, as references (Appendix B)."""
    return desk.cocitations_top(limit=limit)
