"""`demo`, `run`, `status` and `runs`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.app import command
from citeshift_graph.cli.change import (
    Contexts,
    MinCiters,
    MinMentions,
    PeriodsOption,
    Seed,
    SelfCitations,
    Trainer,
)
from citeshift_graph.cli.loading import AllSentences, Corrections, Dataset, Paths

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift


@command("demo", parallel=True, on_screen=["id", "title", "drift", "q", "gained", "planted"])
def demo(desk: "CiteShift") -> Any:
    """Run the whole pipeline on a small invented corpus, in a home of its own."""
    return desk.demo()


@command("run articles/ --periods 2012-2016,2017-2020", parallel=True)
def run(
    desk: "CiteShift",
    paths: Paths = None,
    periods: PeriodsOption = None,
    contexts: Contexts = None,
    min_citers: MinCiters = None,
    min_mentions: MinMentions = None,
    exclude_self_citations: SelfCitations = None,
    trainer: Trainer = None,
    seed: Seed = None,
    min_count: Annotated[int | None, typer.Option(min=1, help="As for `cocite`.")] = None,
    all_sentences: AllSentences = False,
    corrections: Corrections = None,
    dataset: Dataset = None,
) -> Any:
    """Load files, then run every job that the data allows.

    Jobs that have run before are repeated with their settings, unless they are up to date.
    """
    options = {name: value for name, value in locals().items() if name not in ("desk", "paths")}
    steps = desk.run(*paths or [], **options)
    desk.progress.say(f"For the answers, try `top`, `pairs` or `{desk.home.command('report')}`.")
    return steps


@command("status")
def status(desk: "CiteShift") -> Any:
    """What the graph holds, and whether each job's results are current."""
    return desk.status()


@command("runs")
def runs(desk: "CiteShift") -> Any:
    """The runs of `change` and the other jobs, with their status and settings."""
    return desk.runs()
