"""The Typer application, and what all commands share."""

import inspect
import os
import sys
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from citeshift_graph.errors import CiteshiftError

SKIPPED_FILES = 3  # the exit status of a load that left out a bad file

app = typer.Typer(
    help="How does the literature use a paper, and how has that changed?",
    epilog="Example: citeshift demo",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
evaluate = typer.Typer(
    help="The papers' evaluations, and ours.",
    epilog="Example: citeshift evaluate planted",
    no_args_is_help=True,
)
app.add_typer(evaluate, name="evaluate")


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


HomeOption = Annotated[
    Path | None, typer.Option("--home", metavar="DIR", help="The project's folder [default: CITESHIFT_HOME].")
]
Work = Annotated[str, typer.Argument(help="Any id, bare or as a URL, or words of the title or label.")]
RunName = Annotated[str, typer.Option("--run", help="The name of a run of `change`.")]


Limit = Annotated[int, typer.Option(min=1, help="The most rows to show.")]


def _option(name: str, kind: Any, default: Any, **details: Any) -> inspect.Parameter:
    annotation = Annotated[kind, typer.Option(f"--{name}", **details)]
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


_COMMON = [
    inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=typer.Context),
    inspect.Parameter("home", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=HomeOption),
]
_FORMAT = _option("format", Format, Format.table, help="How to print the rows.")
_OUTPUT = _option(
    "output", Path | None, None, help="Write a .csv, .json, .tex, .xlsx or .parquet file instead."
)
_PARALLEL = [
    _option("workers", int | None, None, min=1, help="Worker processes [default: one a core]."),
    _option("cluster", str | None, None, metavar="ADDRESS", help="A Dask scheduler to work on instead."),
    _option(
        "shared", Path | None, None, metavar="DIR", help="A folder that the cluster's workers can reach."
    ),
]


@app.callback()
def _before_any_command(context: typer.Context, home: HomeOption = None) -> None:
    context.obj = home


def command(
    example: str,
    *,
    on: typer.Typer = app,
    name: str | None = None,
    rows: bool = True,
    parallel: bool = False,
    on_screen: list[str] | None = None,
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Registers a function whose first parameter is the `CiteShift` object, and adds the shared options.

    With `rows`, the function returns a DataFrame or a dict of them by title, which is printed. A function
    that declares `output` itself gives that option its own meaning. A printed table has only the
    columns `on_screen`, if any are named.
    """

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        own = dict(list(inspect.signature(function).parameters.items())[1:])
        shared = [*_COMMON, *(_PARALLEL if parallel else [])]
        if rows:
            shared += [_FORMAT] if "output" in own else [_FORMAT, _OUTPUT]

        def invoke(context: typer.Context, home: Path | None, **options: Any) -> None:
            from citeshift_graph.api import CiteShift
            from citeshift_graph.cli.printing import show
            from citeshift_graph.report import tables

            given = {key: options.pop(key) for key in own}
            style, output = options.pop("format", None), options.pop("output", None)
            if output:
                tables.suffix_of(output)  # before the work, not after it
            with CiteShift(home or context.obj, **options) as desk:
                result = function(desk, **given)
            if result is not None:
                brief = on_screen and style is Format.table and not output
                show(result[on_screen] if brief else result, style, output)
                if getattr(result, "attrs", {}).get("skipped"):
                    raise typer.Exit(SKIPPED_FILES)

        invoke.__signature__ = inspect.Signature([*own.values(), *shared])  # type: ignore[attr-defined]
        invoke.__annotations__ = {option.name: option.annotation for option in [*own.values(), *shared]}
        on.command(name or function.__name__, help=function.__doc__, epilog=f"Example: citeshift {example}")(
            invoke
        )
        return function

    return register


def main() -> None:
    try:
        app(prog_name="citeshift")
    except CiteshiftError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        sys.exit(
            f"Error: {where}{error.strerror or error}. Check the path, its permissions and the free space."
        )
