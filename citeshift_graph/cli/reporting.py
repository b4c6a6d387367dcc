"""`report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.answers import Run
from citeshift_graph.cli.app import command

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift


@command("report --output report.html")
def report(
    desk: "CiteShift",
    output: Annotated[Path, typer.Option(metavar="FILE", help="The .html file to write.")] = Path(
        "report.html"
    ),
    run: Run = None,
) -> Any:
    """Write rankings, stories, the map and the methods as one HTML file that opens offline."""
    return desk.report(output=output, run=run)
