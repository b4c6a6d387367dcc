"""A large first load, through Neo4j's bulk importer. This process holds only arrays of numbers."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain, count, pairwise
from operator import xor
from pathlib import Path
from typing import Any

import numpy as np

from citeshift_graph import cypher, parallel
from citeshift_graph.graph import store
from citeshift_graph.graph.database import Database
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.identity.blocks import block_numbers
from citeshift_graph.identity.entries import Text
from citeshift_graph.identity.names import Ruling
from citeshift_graph.ingest import bulk_tasks as tasks
from citeshift_graph.ingest import import_files, rows, spool
from citeshift_graph.ingest.evidence import stored_rulings
from citeshift_graph.ingest.import_files import Shard

# Below this many entries the driver has finished before the importer has started and stopped.
LEAST_ENTRIES = 20_000
_ENTRIES_PER_TASK = 20_000
_PARTS_PER_TASK = 1_000
_STORE_BYTES_PER_CSV_BYTE = 3
_CARRIED_LABELS = {"Store", "WriteLock", "File", "TableSet", "Correction", "Thesaurus", "Job"}
_TYPES = {bool: "boolean", int: "long", str: "string", list: "string[]"}


def suits(workspace: Workspace, parts: Sequence[spool.Part]) -> bool:
    """The store is replaced whole, so it must hold nothing that this module cannot carry over."""
    db = workspace.db
    if (
        not workspace.server
        or sum(part.size for part in parts) < LEAST_ENTRIES
        or db.read("load/counts")[0]["works"]
    ):
        return False
    ours = set(re.findall(r"(\w+) IF NOT EXISTS", cypher.text("schema") + cypher.text("store/schema")))
    return all(row["name"] in ours for row in db.read("load/index_names")) and all(
        len(row["labels"]) == 1
        and row["labels"][0] in _CARRIED_LABELS
        and not row["linked"]
        and all(map(_importable, row["properties"].values()))
        for row in db.read("load/carried")
    )


def _importable(value: object) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, str) and import_files.can_hold(item) for item in value)
    return import_files.can_hold(value) if isinstance(value, str) else type(value) in _TYPES


def write(workspace: Workspace, parts: Sequence[spool.Part], finished_files: set[int]) -> None:
    db, server = workspace.db, workspace.server
    assert server
    with workspace.temporary_folder() as folder:
        held, held_documents = _stored_entries(db, folder)
        parts = [*held, *parts]
        server.require_space(2 * sum(path.stat().st_size for part in parts for path in part.files()))
        resolved = _resolve(workspace, parts, stored_rulings(db.read), folder)
        shards, next_id = _describe(workspace, parts, resolved, folder)
        new_facts = reduce(
            xor, (int(np.bitwise_xor.reduce(found.documents["hash"])) for found in resolved), held_documents
        )
        shards += _carried(db, folder, count(next_id), new_facts, finished_files)
        size = sum(Path(shard.path).stat().st_size for shard in shards)
        server.require_space(_STORE_BYTES_PER_CSV_BYTE * size)
        with workspace.progress.task("Importing"):
            workspace.replace_store(import_files.arguments(folder, shards), size)
    with workspace.progress.task("Indexing"):
        store.create_indexes(db)


def _stored_entries(db: Database, folder: Path) -> tuple[list[spool.Part], int]:
    """A store without publications may still hold evidence, such as headings that wait for their articles."""
    writer = spool.Writer(folder)
    fingerprint = 0
    for (stored,) in db.stream("load/all_records"):
        entry, _ = rows.stored_entry(stored)
        writer.add(spool.pack(entry, Text([], None)), [])
        fingerprint ^= entry.hash if entry.account else 0
    return writer.finish(), fingerprint


def _resolve(
    workspace: Workspace, parts: Sequence[spool.Part], rulings: list[Ruling], folder: Path
) -> list[tasks.Resolved]:
    index = np.concatenate([part.index() for part in parts])
    part_numbers = np.repeat(np.arange(len(parts), dtype=np.int32), [part.size for part in parts])
    distinct = np.sort(np.unique(index["hash"], return_index=True)[1])
    index, part_numbers = index[distinct], part_numbers[distinct]
    blocks = block_numbers(index["hash"], index["keys"], rulings)
    order = np.argsort(blocks, kind="stable")
    # A task may open every part, so tasks grow with the number of parts.
    size = max(_ENTRIES_PER_TASK, _ENTRIES_PER_TASK * len(parts) // _PARTS_PER_TASK)
    # Each cut moves back to where its block starts.
    cuts = np.unique([*np.searchsorted(blocks[order], blocks[order[::size]]), len(order)]).tolist()

    def work() -> Iterator[tasks.Resolving]:
        for start, end in pairwise(cuts):
            chosen = np.sort(order[start:end])
            homes = {int(number): parts[number] for number in np.unique(part_numbers[chosen])}
            places = index["offset"][chosen], index["size"][chosen]
            yield tasks.Resolving(
                folder, start, homes, part_numbers[chosen], *places, blocks[chosen], rulings
            )

    resolved = []
    with workspace.progress.task("Matching references", len(order), "records") as advance:
        for found in parallel.in_order(workspace.executor, tasks.resolve, work()):
            resolved.append(found)
            advance(len(found.hashes))
    return resolved


def _describe(
    workspace: Workspace, parts: Sequence[spool.Part], resolved: list[tasks.Resolved], folder: Path
) -> tuple[list[Shard], int]:
    """Numbers the nodes: records, publications, descriptors, then each part's texts. Returns the next id."""
    firsts = np.cumsum([0, *(len(found.loaded) for found in resolved)])
    hashes = np.concatenate([found.hashes for found in resolved])
    works = np.concatenate([found.works + first for found, first in zip(resolved, firsts, strict=False)])
    order = np.argsort(hashes)
    hashes, works = hashes[order], works[order]
    visible = np.concatenate([found.loaded for found in resolved])
    for found in resolved:
        visible[works[np.searchsorted(hashes, found.cited)]] = True
    next_id = sum(found.records for found in resolved)
    node_ids = np.where(visible, next_id + np.cumsum(visible) - 1, -1)
    next_id += int(visible.sum())
    np.save(folder / tasks.HASHES, hashes)
    np.save(folder / tasks.NODE_IDS, node_ids[works])

    descriptors = list(rows.descriptors(set().union(*(found.headings for found in resolved))))
    descriptor_ids = {row[0]: next_id + number for number, row in enumerate(descriptors)}
    numbered = ((descriptor_ids[row[0]], *row) for row in descriptors)
    shards = [found.shard for found in resolved]
    publications = (
        tasks.Publishing(found.drafts, node_ids[first : first + len(found.loaded)], descriptor_ids)
        for found, first in zip(resolved, firsts, strict=False)
    )
    shards += chain.from_iterable(parallel.in_order(workspace.executor, tasks.publish, publications))
    shards.append(import_files.write(folder / "descriptors.csv", rows.DESCRIPTOR, numbered))
    next_id += len(descriptors)

    documents = np.concatenate([found.documents for found in resolved])
    documents = documents[np.argsort(documents["part"], kind="stable")]
    by_part = np.split(documents, np.searchsorted(documents["part"], np.arange(1, len(parts))))
    sizes = np.array([[own[name].sum() for name in tasks.TEXT_NODES] for own in by_part])
    starts = (next_id + np.cumsum(sizes.T) - sizes.T.ravel()).reshape(len(tasks.TEXT_NODES), -1).T
    narrations = [
        tasks.Narrating(folder, *task) for task in zip(parts, by_part, starts.tolist(), strict=True)
    ]
    narrated = []
    with workspace.progress.task("Writing tables", len(narrations), "parts") as advance:
        for found_shards in parallel.in_order(workspace.executor, tasks.narrate, narrations):
            narrated.append(found_shards)
            advance(1)
    return shards + [shard for kind in zip(*narrated, strict=True) for shard in kind], next_id + int(
        sizes.sum()
    )


def _carried(
    db: Database, folder: Path, ids: Iterator[int], new_facts: int, finished_files: set[int]
) -> list[Shard]:
    nodes = [(row["labels"][0], row["properties"]) for row in db.read("load/carried")]
    nodes += [("File", {"digest": digest}) for digest in finished_files]
    tables: dict[rows.Table, list[tuple[Any, ...]]] = {}
    for label, properties in nodes:
        if label == "Store":
            properties["facts"] ^= new_facts
        present = {name: value for name, value in sorted(properties.items()) if value != []}
        columns = tuple(f"{name}:{_TYPES[type(value)]}" for name, value in present.items())
        tables.setdefault(rows.Table(label, columns), []).append(tuple(present.values()))
    return [
        import_files.write(folder / f"carried-{number}.csv", table, ((next(ids), *row) for row in found))
        for number, (table, found) in enumerate(tables.items())
    ]
