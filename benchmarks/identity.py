"""How often a reference whose ids are hidden finds its work again, and how often it joins another.

    python -m benchmarks.identity PATH... [--seeds 3] [--hide titles]

A seeded fifth of the references that have an id lose their ids, and all is resolved again. Counted are those
whose work is also named by a reference that kept its ids. Which work is right is judged twice: by the ids as
written, wrong ones included, and by the resolution with every id in place. For exports whose references have no
ids, `--hide titles` lets title and year stand in for the id.
"""

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from pathlib import Path

import igraph
from msgspec.structs import replace

from citeshift_graph.identity.blocks import works_of
from citeshift_graph.identity.entries import entries_of
from citeshift_graph.identity.keys import TELLING_TITLE_LETTERS, fold
from citeshift_graph.loaders import files, formats
from citeshift_graph.loaders.records import Document, Record

HIDDEN_SHARE = 0.2


def read(paths: list[Path]) -> list[Document]:
    return [
        replace(found, contexts=[])
        for path in files.discover(paths)
        for member in files.members(path)
        for found in formats.read(member.name, member.stream, remark=lambda _: None, own_ids=lambda: "table")
        if isinstance(found, Document)
    ]


def names(record: Record, hide: str) -> list[str]:
    if hide == "titles":
        title = fold(record.title)
        return [f"{title} {record.year}"] if len(title) >= TELLING_TITLE_LETTERS and record.volume else []
    return [name for name in (record.pmid, record.doi, record.pmcid) if name]


def masked(record: Record, hide: str) -> Record:
    return replace(record, pmid="", doi="", pmcid="", title="" if hide == "titles" else record.title)


def resolved(documents: list[Document], references: list[Record]) -> list[str]:
    """The work of each reference, given in the documents' order."""
    entries, cited, remaining = {}, [], iter(references)
    for document in documents:
        own, listed = entries_of(replace(document, references=[next(remaining) for _ in document.references]))
        entries |= {entry.hash: entry for entry in (own, *listed)}
        cited += own.references
    work_of = {
        member.entry.hash: work.id for work in works_of(list(entries.values())) for member in work.members
    }
    return [work_of[key] for key in cited]


def as_written(named: dict[int, list[str]]) -> dict[int, int]:
    """References are one work when their ids say so, directly or through a reference that has two."""
    graph = igraph.Graph.TupleList([(ids[0], other) for ids in named.values() for other in ids])
    component = dict(zip(graph.vs["name"], graph.connected_components().membership, strict=True))
    return {index: component[ids[0]] for index, ids in named.items()}


def papers_key(record: Record) -> Hashable:
    """He & Chen's FA_VE_YR_VO_FP, as written."""
    fields = (record.authors[:1], record.venue, record.year, record.volume, record.page)
    return fields if all(fields) else object()


def outcomes(true: dict[int, Hashable], found: Sequence[Hashable], hidden: set[int]) -> Counter[str]:
    works = defaultdict(set)
    for index in true.keys() - hidden:
        works[found[index]].add(true[index])
    cited_elsewhere = set().union(*works.values())
    return Counter(
        "rejoined" if true[index] in works[found[index]] else "another" if works[found[index]] else "alone"
        for index in hidden
        if true[index] in cited_elsewhere
    )


def measure(documents: list[Document], seeds: int, hide: str) -> dict[tuple[str, str], Counter[str]]:
    references = [record for document in documents for record in document.references]
    named = {index: ids for index, record in enumerate(references) if (ids := names(record, hide))}
    if not named:
        return {}
    whole = resolved(documents, references)
    truths = {"as written": as_written(named), "as resolved": {index: whole[index] for index in named}}
    tallies = defaultdict(Counter)
    for seed in range(seeds):
        hidden = set(random.Random(seed).sample(list(named), round(HIDDEN_SHARE * len(named))))
        shown = [
            masked(record, hide) if index in hidden else record for index, record in enumerate(references)
        ]
        for method, found in [
            ("ours", resolved(documents, shown)),
            ("paper's key", list(map(papers_key, shown))),
        ]:
            for truth, true in truths.items():
                tallies[truth, method] += outcomes(true, found, hidden)
    return tallies


def show(tallies: dict[tuple[str, str], Counter[str]]) -> None:
    for (truth, method), tally in sorted(tallies.items()):
        shares = [tally[outcome] / max(tally.total(), 1) for outcome in ("rejoined", "another")]
        print(
            f"{truth:12} {method:12} n={tally.total():<7,} rejoined {shares[0]:.2%}  joined another {shares[1]:.3%}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--hide", choices=["ids", "titles"], default="ids")
    options = parser.parse_args()
    show(measure(read(options.paths), options.seeds, options.hide))
