"""`change` and `evaluate planted`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.answers import Run
from citeshift_graph.cli.app import RunName, command, evaluate
from citeshift_graph.defaults import DEFAULT_RUN

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift


def _saved(what: str, default: str, *names: str, **details: Any) -> Any:
    return typer.Option(*names, help=f"{what} [default: as saved with the run, else {default}].", **details)


PeriodsOption = Annotated[
    str | None, _saved("A width in years, or a list such as 2012-2016,2017-2020", "2 if that scores any work")
]
Contexts = Annotated[str | None, _saved("with-citation, citation-only or full-set", "with-citation")]
MinCiters = Annotated[int | None, _saved("Citing articles that a work needs in both periods", "5", min=1)]
MinMentions = Annotated[int | None, _saved("In-text citations that a work needs in both periods", "1", min=0)]
SelfCitations = Annotated[
    bool | None,
    _saved(
        "Whether to leave out citations by a work's own authors",
        "included",
        "--exclude-self-citations/--include-self-citations",
    ),
]
Trainer = Annotated[str | None, _saved("numba, or gensim, the paper's, which is much slower", "numba")]
Seed = Annotated[int | None, _saved("The same data and seed give the same numbers", "1", min=0)]


@command("change --periods 2012-2016,2017-2020", parallel=True)
def change(
    desk: "CiteShift",
    periods: PeriodsOption = None,
    contexts: Contexts = None,
    min_citers: MinCiters = None,
    min_mentions: MinMentions = None,
    exclude_self_citations: SelfCitations = None,
    trainer: Trainer = None,
    seed: Seed = None,
    run: RunName = DEFAULT_RUN,
) -> Any:
    """Measure how the sentences that cite each work changed from period to period."""
    return desk.change(**_options(locals()))


@command("evaluate planted --seeds 5 --deal groups", on=evaluate, parallel=True)
def planted(
    desk: "CiteShift",
    seeds: Annotated[int, typer.Option(min=1, help="How many dealings to pool.")] = 1,
    deal: Annotated[str, typer.Option(help="Deal single articles, or whole author groups.")] = "articles",
    seed: Seed = None,
    periods: PeriodsOption = None,
    contexts: Contexts = None,
    min_citers: MinCiters = None,
    min_mentions: MinMentions = None,
    exclude_self_citations: SelfCitations = None,
    trainer: Trainer = None,
    run: Run = None,
) -> Any:
    """Show what your corpus can detect: deal it to periods at random, plant changes, and look for them."""
    return desk.evaluate_planted(**_options(locals()))


def _options(parameters: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in parameters.items() if name != "desk"}
