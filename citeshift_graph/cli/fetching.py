"""`fetch`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.app import command

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift


@command("fetch 'malaria AND PUB_YEAR:[2012 TO 2020]' articles --limit 5000")
def fetch(
    desk: "CiteShift",
    query: Annotated[str, typer.Argument(help="A Europe PMC query, in quotes. Left out with --headings.")],
    folder: Annotated[str | None, typer.Argument(metavar="DIR", help="The folder to download to.")] = None,
    headings: Annotated[
        bool, typer.Option("--headings", help="Fetch the MeSH headings of the articles already loaded.")
    ] = False,
    limit: Annotated[int | None, typer.Option(min=1, help="Stop at this many articles.")] = None,
) -> Any:
    """Download open-access full texts and MeSH headings from Europe PMC. Run it again to resume."""
    if headings and folder is None:
        return desk.fetch(folder=query, headings=True, limit=limit)
    return desk.fetch(query, folder, headings=headings, limit=limit)
