"""`top`, `explain`, `similar` and `evaluate mesh`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.app import Format, Work, command, evaluate
from citeshift_graph.defaults import MESH_SHARE

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift

Run = Annotated[
    str | None, typer.Option(metavar="NAME", help="A run of `change` [default: `default`, or the only one].")
]
LaterPeriod = Annotated[
    str | None,
    typer.Option(metavar="YEARS", help="The later of the two periods compared, such as 2017-2020."),
]
Style = Annotated[Format, typer.Option(help="`table` joins related columns; the others give every column.")]


class Ranking(StrEnum):
    evidence = "evidence"
    score = "score"
    trend = "trend"
    cited = "cited"
    rising = "rising"
    falling = "falling"


@command("top --min-drift 0.1 --limit 10", rows=False)
def top(
    desk: "CiteShift",
    by: Annotated[
        Ranking | None,
        typer.Option(
            case_sensitive=False,
            help="`score` is He & Chen's ranking. The last three need no sentences [default: evidence, or "
            "those three when there is no run].",
        ),
    ] = None,
    min_drift: Annotated[float | None, typer.Option(help="Leave out smaller drifts.")] = None,
    period: LaterPeriod = None,
    mesh: Annotated[
        str | None,
        typer.Option(
            metavar="HEADING", help="Only works cited from this MeSH subtree: a name or a tree number."
        ),
    ] = None,
    mesh_share: Annotated[
        float, typer.Option(help="The least share of a work's indexed citers that are in that subtree.")
    ] = MESH_SHARE,
    run: Run = None,
    limit: Annotated[int, typer.Option(help="Rows in each ranking.")] = 20,
    format: Style = Format.table,
    output: Annotated[
        Path | None, typer.Option(help="Write a .csv, .json, .tex, .xlsx or .parquet file instead.")
    ] = None,
) -> None:
    """Rank works by the evidence that their role changed, or by their citations."""
    from citeshift_graph.answers import digest
    from citeshift_graph.cli.printing import show

    rows = desk.top(
        by=by and by.value,
        min_drift=min_drift,
        period=period,
        mesh=mesh,
        mesh_share=mesh_share,
        run=run,
        limit=limit,
    )
    show(digest.of_ranking(rows) if format is Format.table and not output else rows, format, output)


@command("explain pmid:17081983 --output story", rows=False)
def explain(
    desk: "CiteShift",
    work: Work,
    run: Run = None,
    period: LaterPeriod = None,
    output: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Also write the figure and all the citing sentences there."),
    ] = None,
    format: Style = Format.table,
) -> None:
    """Tell one work's story: who cites it, where, in which words, and what has changed."""
    from citeshift_graph.answers import digest
    from citeshift_graph.cli.printing import show

    told = desk.explain(work, run=run, period=period, output=output)
    show(digest.of_story(told) if format is Format.table else told, format, None)


@command("similar pmid:17081983 --limit 10")
def similar(
    desk: "CiteShift",
    work: Work,
    run: Run = None,
    period: Annotated[str | None, typer.Option(metavar="YEARS", help="Only this period of the run.")] = None,
    limit: Annotated[int, typer.Option(help="Works, and words, for each period.")] = 5,
) -> Any:
    """List the works and words nearest to a work in each period."""
    return desk.similar(work, run=run, period=period, limit=limit)


@command("evaluate mesh --output table2.tex", on=evaluate)
def mesh(
    desk: "CiteShift",
    run: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Repeats [default: every run].")
    ] = None,
) -> Any:
    """Correlate each run's scores with the change in the citers' MeSH topics (He & Chen's Table 2)."""
    return desk.evaluate_mesh(run=run)
