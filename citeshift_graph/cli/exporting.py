"""`export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.answers import Run
from citeshift_graph.cli.app import command
from citeshift_graph.cli.cocitation import RelationOption

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift


@command("export --output map.json")
def export(
    desk: "CiteShift",
    output: Annotated[
        Path,
        typer.Option(
            dir_okay=False,
            help="Its suffix names the format. The map: .json (VOSviewer), .gexf, .graphml, .net (Pajek). "
            "A table: .csv, .parquet, .xlsx, .json, .tex. Vectors: .txt, .vec (word2vec).",
        ),
    ],
    what: Annotated[
        str | None,
        typer.Argument(
            help="map, vectors, or a table: works, citations, contexts, headings, periods, changes, trends, "
            "pairs, frequencies, clusters [default: what the file's name says]."
        ),
    ] = None,
    run: Run = None,
    period: Annotated[str | None, typer.Option(help="Of the vectors [default: the last].")] = None,
    relation: RelationOption = None,
    max_works: Annotated[
        int | None, typer.Option(help="Keep the most co-cited works on the map; 0 for all [default: 10000].")
    ] = None,
    seed: Annotated[int, typer.Option(help="Of the map's layout.")] = 0,
) -> Any:
    """Write the co-citation map, a whole table, or a period's vectors, for another tool."""
    return desk.export(
        what, output=output, run=run, period=period, relation=relation, max_works=max_works, seed=seed
    )
