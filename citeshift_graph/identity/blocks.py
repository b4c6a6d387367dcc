"""Blocks: the entries that keys or corrections connect. No entry outside a block can affect it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from citeshift_graph.identity.entries import Entry
from citeshift_graph.identity.keys import Slot
from citeshift_graph.identity.names import HASH, Name, Ruling
from citeshift_graph.identity.resolve import resolve
from citeshift_graph.identity.works import Work

Integers = NDArray[np.int64]


def block_numbers(hashes: Integers, keys: Integers, rulings: Sequence[Ruling]) -> Integers:
    """A number for each entry, the same within a block. `keys` has a row an entry and a column a slot."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    def carriers(name: Name) -> Integers:
        return np.flatnonzero((hashes if name.slot == HASH else keys[:, name.slot]) == name.key)

    links = []
    for slot in Slot:
        present = np.flatnonzero(keys[:, slot])
        order = present[np.argsort(keys[present, slot])]
        repeated = np.flatnonzero(np.diff(keys[order, slot]) == 0)
        links.append((order[repeated], order[repeated + 1]))
    for ruling in rulings:
        named = np.concatenate([carriers(ruling.first), carriers(ruling.second)])
        links.append((named[:-1], named[1:]))
    starts, ends = map(np.concatenate, zip(*links, strict=True))
    graph = coo_array((np.ones(len(starts), dtype=bool), (starts, ends)), shape=(len(hashes), len(hashes)))
    return connected_components(graph, directed=False)[1].astype(np.int64)


def works_of(entries: Sequence[Entry], rulings: Sequence[Ruling] = ()) -> Iterator[Work]:
    """The works of any number of whole blocks."""
    hashes = np.array([entry.hash for entry in entries], dtype=np.int64)
    keys = np.array([entry.keys for entry in entries], dtype=np.int64).reshape(-1, len(Slot))
    return works_of_blocks(entries, block_numbers(hashes, keys, rulings).tolist(), rulings)


def works_of_blocks(
    entries: Sequence[Entry], numbers: Sequence[int], rulings: Sequence[Ruling]
) -> Iterator[Work]:
    blocks = defaultdict(list)
    for entry, number in zip(entries, numbers, strict=True):
        blocks[number].append(entry)
    by_key = defaultdict(list)
    for ruling in rulings:
        by_key[ruling.first.key].append(ruling)
        by_key[ruling.second.key].append(ruling)
    for block in blocks.values():
        names = (key for entry in block for key in (entry.hash, *entry.keys)) if rulings else ()
        yield from resolve(block, sorted({ruling for key in names for ruling in by_key.get(key, ())}))
