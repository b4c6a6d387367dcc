"""How often a reference whose ids are hidden finds its work again, and how often it joins another.

    python -m benchmarks.identity PATH... [--seeds 3] [--show 10]

A seeded fifth of the references that have an id lose their ids, and all is resolved again. Counted are those
whose work, by its ids alone, another reference names too, with its ids left in place.
"""

import argparse
import random
from collections import Counter, defaultdict
from pathlib import Path

import igraph
from msgspec.structs import replace

from citeshift_graph.errors import InputError
from citeshift_graph.identity.blocks import works_of
from citeshift_graph.identity.entries import entries_of
from citeshift_graph.loaders import files, formats
from citeshift_graph.loaders.records import Document, Record

HIDDEN_SHARE = 0.2


def read(paths: list[Path]) -> list[Document]:
    documents = []
    for path in files.discover(paths):
        for member in files.members(path):
            try:
                found = formats.read(
                    member.name, member.stream, remark=lambda _: None, own_ids=lambda: "table"
                )
                documents += [replace(item, contexts=[]) for item in found if isinstance(item, Document)]
            except InputError as error:
                print(f"Left out: {error}")
    return documents


def ids_of(record: Record) -> list[str]:
    return [name for name in (record.pmid, record.doi, record.pmcid) if name]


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


def truth(references: list[Record]) -> list[int | None]:
    """References are one work when their ids say so, directly or through a reference that has two."""
    links = [(ids[0], other) for ids in map(ids_of, references) for other in ids]
    graph = igraph.Graph.TupleList(links)
    component = (
        dict(zip(graph.vs["name"], graph.connected_components().membership, strict=True)) if links else {}
    )
    return [component[ids[0]] if (ids := ids_of(record)) else None for record in references]


def papers_key(record: Record) -> object:
    """He & Chen's FA_VE_YR_VO_FP, as written."""
    fields = (record.authors[:1], record.venue, record.year, record.volume, record.page)
    return fields if all(fields) else object()


def trial(documents: list[Document], seed: int, show: int = 0) -> Counter[str]:
    references = [record for document in documents for record in document.references]
    true = truth(references)
    with_id = [index for index, work in enumerate(true) if work is not None]
    hidden = set(random.Random(seed).sample(with_id, round(HIDDEN_SHARE * len(with_id))))
    masked = [
        replace(r, pmid="", doi="", pmcid="") if index in hidden else r for index, r in enumerate(references)
    ]
    tally: Counter[str] = Counter()
    for method, found in [("ours", resolved(documents, masked)), ("paper", list(map(papers_key, masked)))]:
        members = defaultdict(dict)
        for index in with_id:
            if index not in hidden:
                members[found[index]][true[index]] = index
        cited_elsewhere = {work for group in members.values() for work in group}
        for index in sorted(index for index in hidden if true[index] in cited_elsewhere):
            group = members.get(found[index], {})
            outcome = "rejoined" if true[index] in group else "another" if group else "alone"
            tally[f"{method} {outcome}"] += 1
            tally["n"] += method == "ours"
            if method == "ours" and outcome != "rejoined" and tally[f"ours {outcome}"] <= show:
                others = group.values() or [
                    other for other in with_id if true[other] == true[index] and other not in hidden
                ]
                print(
                    f"{outcome}:\n  {_brief(references[index])}\n  {_brief(references[next(iter(others))])}"
                )
    return tally


def _brief(record: Record) -> tuple:
    return (
        ids_of(record),
        record.authors[:1],
        record.year,
        record.title[:70],
        record.venue[:30],
        record.volume,
        record.page,
        record.text[:120],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--show", type=int, default=0, help="print this many misses of each kind")
    options = parser.parse_args()
    documents = read(options.paths)
    tally = sum((trial(documents, seed, options.show) for seed in range(options.seeds)), Counter())
    print(f"{tally['n']:,} hidden references whose work is cited elsewhere too, over {options.seeds} seeds")
    for method in ("ours", "paper") if tally["n"] else ():
        rejoined, another = (tally[f"{method} {outcome}"] / tally["n"] for outcome in ("rejoined", "another"))
        print(f"{method:6} rejoined {rejoined:.2%}, joined another {another:.3%}")


if __name__ == "__main__":
    main()
