"""`load` and `merges`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from citeshift_graph.cli.app import Limit, command

if TYPE_CHECKING:
    from citeshift_graph.api import CiteShift

Paths = Annotated[list[Path] | None, typer.Argument(metavar="PATH...", help="Files, folders and archives.")]
AllSentences = Annotated[
    bool, typer.Option("--all-sentences", help="Also store the sentences that cite nothing, for full-set.")
]
Corrections = Annotated[
    Path | None,
    typer.Option(help="A table with the columns first, second (ids) and verdict (same or different)."),
]
Dataset = Annotated[
    str | None,
    typer.Option(help="The data set that the files' own ids belong to [default: a table's folder]."),
]


@command("load articles/ mtrees2018.bin", parallel=True)
def load(
    desk: "CiteShift",
    paths: Paths = None,
    all_sentences: AllSentences = False,
    corrections: Corrections = None,
    dataset: Dataset = None,
) -> Any:
    """Load articles, citation graphs and MeSH.

    Reads JATS, GROBID TEI, PubMed XML, MEDLINE text, MeSH, DBLP and AMiner, Web of Science, Scopus, OpenAlex,
    and tables of papers, citations, headings or PMC ids. A bad file is skipped, and the exit status is then 3.
    """
    return desk.load(*paths or [], all_sentences=all_sentences, corrections=corrections, dataset=dataset)


@command("merges pmid:17081983")
def merges(
    desk: "CiteShift",
    work: Annotated[str | None, typer.Argument(help="Show each description of this work.")] = None,
    limit: Limit = 50,
) -> Any:
    """What was taken for one work, and why."""
    return desk.merges(work, limit=limit)
