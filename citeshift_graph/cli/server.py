"""`server start|stop|status`, `backup`, `restore` and `browse`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.app import app, command

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift

server = typer.Typer(
    help="Start, stop or look at the Neo4j server.",
    epilog="Example: citeshift server status",
    no_args_is_help=True,
)
app.add_typer(server, name="server")


@command("server start", on=server)
def start(
    desk: "CiteShift",
    repair: Annotated[
        bool, typer.Option("--repair", help="After a full disk: drop the half-written end of Neo4j's log.")
    ] = False,
) -> Any:
    """Start our own server. Any command that needs it does so too."""
    return desk.server_start(repair=repair)


@command("server stop", on=server, rows=False)
def stop(desk: "CiteShift") -> None:
    """Stop our own server. The graph is kept."""
    desk.server_stop()


@command("server status --format json", on=server)
def status(desk: "CiteShift") -> Any:
    """Whether the server runs, and how to connect with any Neo4j client."""
    return desk.server_status()


@command("backup project.dump", rows=False)
def backup(
    desk: "CiteShift",
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file if it exists.")] = False,
) -> None:
    """Write the whole graph, with its results and vectors, to one file."""
    desk.backup(file, overwrite=overwrite)


@command("restore project.dump --home copy", rows=False)
def restore(
    desk: "CiteShift",
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace the graph that the home holds, for good.")
    ] = False,
) -> None:
    """Make a home's graph that of a backup."""
    desk.restore(file, overwrite=overwrite)


@command("browse", rows=False)
def browse(
    desk: "CiteShift",
    open_page: Annotated[bool, typer.Option("--open/--no-open", help="Open it in a web browser.")] = True,
) -> None:
    """Serve Neo4j Browser on our own server, on this machine only, and print its URL."""
    typer.echo(desk.browse(open_page=open_page))
