"""`roles`: the tables and the figure of He & Chen."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.answers import Run
from citeshift_graph.cli.app import Work, app, command

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift

roles = typer.Typer(
    help="The tables and the figure of He & Chen, on your corpus. Table 2 is `evaluate mesh`.",
    epilog="Example: citeshift roles distribution --figure figure4.pdf",
    no_args_is_help=True,
)
app.add_typer(roles, name="roles")


@command("roles corpus --output table1.tex", on=roles)
def corpus(
    desk: "CiteShift",
    run: Run = None,
    periods: Annotated[
        str | None, typer.Option(help="A width in years, or a list of spans [default: the run's, else 2].")
    ] = None,
    threshold: Annotated[int, typer.Option(min=0, help="Count the works with more in-text citations.")] = 50,
) -> Any:
    """Table 1: articles, cited works and in-text citations per period."""
    return desk.roles_corpus(run=run, periods=periods, threshold=threshold)


@command("roles scores --output table3.tex", on=roles)
def scores(desk: "CiteShift", run: Run = None) -> Any:
    """Table 3: the change score per period and band of the citation count."""
    return desk.roles_scores(run=run)


@command("roles distribution --figure figure4.pdf", on=roles)
def distribution(
    desk: "CiteShift",
    run: Run = None,
    figure: Annotated[Path | None, typer.Option(help="Draw it in an .svg, .pdf or .png file.")] = None,
) -> Any:
    """Figure 4: the distribution of the change score in each band."""
    return desk.roles_distribution(run=run, figure=figure)


@command("roles most-changed --output table4.tex", on=roles, name="most-changed")
def most_changed(
    desk: "CiteShift",
    run: Run = None,
    limit: Annotated[int, typer.Option(help="How many works.")] = 5,
    min_periods: Annotated[int, typer.Option(min=1, help="Only works scored in this many periods.")] = 1,
) -> Any:
    """Table 4: the works with the highest mean change score."""
    return desk.roles_most_changed(run=run, limit=limit, min_periods=min_periods)


@command("roles history pmid:17081983 --output table5.tex", on=roles)
def history(
    desk: "CiteShift",
    work: Work,
    run: Run = None,
    limit: Annotated[int, typer.Option(help="How many words.")] = 5,
) -> Any:
    """Table 5: one work's score, nearest work and nearest words in each period."""
    return desk.roles_history(work, run=run, limit=limit)
