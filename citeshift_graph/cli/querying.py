"""`query`."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.app import command
from citeshift_graph.errors import InputError

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift


@command("query history --param work=pmid:17081983")
def query(
    desk: "CiteShift",
    text: Annotated[str | None, typer.Argument(metavar="NAME-OR-CYPHER")] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(
            metavar="K=V",
            help='A parameter; repeats. In your own Cypher, V is JSON if it can be: 7, "7", [7].',
        ),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change the graph.")] = False,
    show: Annotated[
        bool, typer.Option("--show", help="Print a named query, with its help, instead.")
    ] = False,
) -> Any:
    """Run a named query or any Cypher. With no argument, list the named queries."""
    from citeshift_graph.graph import free_queries

    if text is None:
        return desk.query()
    named = free_queries.named(text)
    if show:
        print(named.text if named else text)
        return None
    parameters = {}
    for pair in param or []:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--param {pair} has no value. Write --param name=value.")
        parameters[name] = value if named else _typed(name, value)
    return free_queries.run(desk.workspace, text, parameters, write=write)


def _typed(name: str, value: str) -> Any:
    if name == "pmid":  # A PMID is stored as text, and as a number it would silently match nothing.
        return value.strip('"')
    try:
        return json.loads(value)
    except ValueError:
        return value
