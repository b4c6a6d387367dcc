"""The workers' three steps of a bulk load: resolve blocks, write publications, write what articles say."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import msgpack

from citeshift_graph.identity.blocks import works_of_blocks
from citeshift_graph.identity.entries import Entry
from citeshift_graph.identity.names import Ruling
from citeshift_graph.identity.works import Work
from citeshift_graph.ingest import rows
from citeshift_graph.ingest.import_files import Shard, write
from citeshift_graph.ingest.spool import Part
from citeshift_graph.loaders.records import Heading

HASHES, NODE_IDS = "hashes.npy", "node-ids.npy"  # each entry's Publication node, by sorted hash
TEXT_NODES = ("contexts", "sentences", "shelves")
DOCUMENT = np.dtype(
    [("hash", "i8"), ("part", "i4"), ("speaks", "?"), ("year", "i4"), *((name, "i4") for name in TEXT_NODES)]
)


class Resolving(NamedTuple):
    folder: Path
    first_id: int
    parts: dict[int, Part]
    part_numbers: np.ndarray  # of each entry, ascending
    offsets: np.ndarray
    sizes: np.ndarray
    blocks: np.ndarray
    rulings: list[Ruling]


class Resolved(NamedTuple):
    shard: Shard
    records: int
    drafts: Path  # the works' rows, until it is known which of them are cited
    loaded: np.ndarray  # a flag for each work
    hashes: np.ndarray  # of the entries that have a work
    works: np.ndarray  # the number of that work within this task
    cited: np.ndarray  # the references of the accounts that speak for a work
    documents: np.ndarray
    headings: set[Heading]


def resolve(task: Resolving) -> Resolved:
    entries: list[Entry] = []
    for number, part in task.parts.items():
        chosen = slice(*np.searchsorted(task.part_numbers, [number, number + 1]))
        entries += part.entries(zip(task.offsets[chosen].tolist(), task.sizes[chosen].tolist(), strict=True))
    works = list(works_of_blocks(entries, task.blocks.tolist(), task.rulings))
    verdicts = {member.entry.hash: rows.verdict(work, member) for work in works for member in work.members}
    records = (
        (node, *rows.record(entry, verdicts.get(entry.hash) or rows.Verdict()))
        for node, entry in enumerate(entries, task.first_id)
    )
    drafts = task.folder / f"works-{task.first_id}"
    drafts.write_bytes(
        msgpack.encode(
            [
                (rows.publication(work), rows.headings(work.headings_from) if work.headings_from else {})
                for work in works
            ]
        )
    )
    speaking = {work.references_from.hash: work for work in works if work.references_from}
    cited = [ref for entry in entries if entry.hash in speaking for ref in entry.references]
    return Resolved(
        write(task.folder / f"records-{task.first_id}.csv", rows.RECORD, records),
        len(entries),
        drafts,
        np.array([work.loaded for work in works], dtype=bool),
        np.array(list(verdicts), dtype=np.int64),
        np.repeat(np.arange(len(works)), [len(work.members) for work in works]),
        np.unique(np.array(cited, dtype=np.int64)),
        np.array(list(_documents(entries, task.part_numbers.tolist(), speaking)), dtype=DOCUMENT),
        {heading for entry in entries if entry.account for heading in entry.account.headings},
    )


def _documents(
    entries: list[Entry], parts: list[int], speaking: dict[int, Work]
) -> Iterator[tuple[int, ...]]:
    for entry, part in zip(entries, parts, strict=True):
        if account := entry.account:
            if work := speaking.get(entry.hash):
                sentences = account.all_sentences and account.contexts > 0
                yield entry.hash, part, True, work.record.year or 0, account.contexts, sentences, 0
            else:
                yield entry.hash, part, False, 0, 0, 0, account.contexts > 0


class Publishing(NamedTuple):
    drafts: Path
    node_ids: np.ndarray  # -1 for a work that is not in the graph
    descriptor_ids: dict[str, int]


def publish(task: Publishing) -> list[Shard]:
    drafts = zip(task.node_ids.tolist(), msgpack.decode(task.drafts.read_bytes()), strict=True)
    shown = [(node, *draft) for node, draft in drafts if node >= 0]
    headings = (
        (node, task.descriptor_ids[key], *row) for node, _, found in shown for key, row in found.items()
    )
    return [
        write(task.drafts.with_suffix(".csv"), rows.PUBLICATION, ((node, *row) for node, row, _ in shown)),
        write(task.drafts.with_suffix(".headings.csv"), rows.INDEXED_WITH, headings, relationships=True),
    ]


class Narrating(NamedTuple):
    folder: Path
    part: Part
    documents: np.ndarray  # those that no other part is to write
    first_ids: list[int]  # for each of TEXT_NODES


def narrate(task: Narrating) -> list[Shard]:
    hashes, node_ids = (np.load(task.folder / name, mmap_mode="r") for name in (HASHES, NODE_IDS))
    spooled = {document.entry.hash: document for document in task.part.documents()}
    speaking = task.documents[task.documents["speaks"]]
    wanted = [key for own in speaking["hash"].tolist() for key in (own, *spooled[own].entry.references)]
    nodes = iter(node_ids[np.searchsorted(hashes, np.array(wanted, dtype=np.int64))].tolist())
    context_ids, sentence_ids, shelf_ids = map(count, task.first_ids)
    contexts, sentences = [], []
    cites: list[rows.Values] = []
    mentions: list[rows.Values] = []
    has_context, has_sentences = [], []
    for own, year, with_contexts, with_sentences in speaking[
        ["hash", "year", "contexts", "sentences"]
    ].tolist():
        entry = spooled[own].entry
        citing, cited = next(nodes), [next(nodes) for _ in entry.references]
        cites += [(citing, work, *row) for work, row in rows.cites(entry, citing, cited).items()]
        if not with_contexts:
            continue
        text = spooled[own].text
        for context, node in zip(text.contexts, context_ids, strict=False):
            contexts.append((node, *rows.context(context, year or None)))
            has_context.append((citing, node))
            mentions += [(node, work) for work in rows.mentioned(context, citing, cited)]
        if with_sentences:
            sentences.append((node := next(sentence_ids), text.sentences or None))
            has_sentences.append((citing, node))
    outranked = task.documents["hash"][task.documents["shelves"] > 0].tolist()
    shelves = [(next(shelf_ids), *rows.shelf(own, spooled[own].text)) for own in outranked]

    def shard(table: rows.Table, found: list, *, relationships: bool = False) -> Shard:
        path = task.folder / f"{Path(task.part.stem).name}-{table.name}.csv"
        return write(path, table, found, relationships=relationships)

    links = {"HAS_CONTEXT": has_context, "MENTIONS": mentions, "HAS_SENTENCES": has_sentences}
    return [
        *(shard(rows.CONTEXT, contexts), shard(rows.SENTENCES, sentences), shard(rows.SHELF, shelves)),
        shard(rows.CITES, cites, relationships=True),
        *(shard(rows.Table(name, ()), found, relationships=True) for name, found in links.items()),
    ]
