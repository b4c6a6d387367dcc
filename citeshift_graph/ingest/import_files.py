"""Files for Neo4j's bulk importer. Nodes have dense ids, which it takes as its own.

Cells and items are set apart by control characters, which no loaded text holds, so nothing is quoted.
"""

import re
import shutil
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import json

from citeshift_graph.ingest.rows import Table, Values

_BETWEEN_CELLS, _BETWEEN_ITEMS = "\x1e", "\x1f"
_RESERVED = re.compile("[\x00\n\r\x1d-\x1f]")
_LEAST_BUFFER = 1 << 20
_ROWS_AT_ONCE = 250  # few enough to stay in the processor's cache
_OPTIONS = [
    "--id-type=actual",
    "--quote=U+001D",
    "--delimiter=U+001E",
    "--array-delimiter=U+001F",
    "--ignore-empty-strings=true",
]


class Shard(NamedTuple):
    table: Table
    path: str
    relationships: bool
    longest: int  # of its rows, in characters


def can_hold(text: str) -> bool:
    return not _RESERVED.search(text)


def write(path: Path, table: Table, rows: Iterable[Values], *, relationships: bool = False) -> Shard:
    """A node's row starts with its id, a relationship's with those of its ends."""
    types = ["long"] * (2 if relationships else 1) + [column.partition(":")[2] for column in table.columns]
    remaining, longest = iter(rows), 0
    with path.open("wb", _LEAST_BUFFER) as file:
        while chunk := list(islice(remaining, _ROWS_AT_ONCE)):
            columns = map(_spelled, types, zip(*chunk, strict=True))
            lines = list(map(_BETWEEN_CELLS.join, zip(*columns, strict=True)))
            longest = max(longest, *map(len, lines))
            content = b"\n".join([*map(str.encode, lines), b""])
            # A separator within a cell would shift the later cells unseen.
            assert content.count(_BETWEEN_CELLS.encode()) == len(lines) * (len(types) - 1)
            file.write(content)
    return Shard(table, str(path), relationships, longest)


def _spelled(kind: str, cells: Sequence[Any]) -> list[str]:
    if kind in ("", "string"):
        return [cell or "" for cell in cells]
    if kind == "string[]":
        return [_BETWEEN_ITEMS.join(cell or ()) for cell in cells]
    # JSON spells a whole column of numbers several times faster than `str` does cell by cell.
    if kind.endswith("[]"):
        nested = json.encode([cell or () for cell in cells]).decode()
        return nested[2:-2].replace(",", _BETWEEN_ITEMS).split(f"]{_BETWEEN_ITEMS}[")
    return json.encode(cells).decode()[1:-1].replace("null", "").split(",")


def arguments(folder: Path, shards: Sequence[Shard]) -> list[str]:
    """Joins each table's shards into one file. Shards of nodes must come in the order of their ids."""
    paths: dict[tuple[Table, bool], Path] = {}
    for table, shard, relationships, longest in shards:
        if longest:
            path = paths.setdefault((table, relationships), folder / f"table-{len(paths)}.csv")
            with path.open("ab") as joined, Path(shard).open("rb") as piece:
                if not joined.tell():
                    ends = [":START_ID", ":END_ID"] if relationships else [":ID"]
                    joined.write(f"{_BETWEEN_CELLS.join([*ends, *table.columns])}\n".encode())
                shutil.copyfileobj(piece, joined, _LEAST_BUFFER)
        Path(shard).unlink()
    # A row must fit the importer's buffer, but a large buffer slows it down.
    buffer = f"--read-buffer-size={max(_LEAST_BUFFER, 2 * max(shard.longest for shard in shards))}"
    return [*_OPTIONS, buffer] + [
        f"--{'relationships' if relationships else 'nodes'}={table.name}={path}"
        for (table, relationships), path in paths.items()
    ]
