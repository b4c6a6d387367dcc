"""`cocite`, `cluster`, `pairs` and the `cocitations` tables and figures."""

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
