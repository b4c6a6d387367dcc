"""CSV files for Neo4j's bulk importer. Nodes have dense ids, which it takes as its own."""

import csv
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from citeshift_graph.ingest.rows import Table, Values

_BETWEEN_ITEMS = "\x1f"
_LEAST_BUFFER = 1 << 20
_OPTIONS = [
    "--id-type=actual",
    "--array-delimiter=U+001F",
    "--ignore-empty-strings=true",
]


class Shard(NamedTuple):
    table: Table
    path: str
    relationships: bool


def write(path: Path, table: Table, rows: Iterable[Values], *, relationships: bool = False) -> Shard:
    """A node's row starts with its id, a relationship's with those of its ends."""
    ends = 2 if relationships else 1
    lists = [
        (ends + column, str if "string" not in header else None)
        for column, header in enumerate(table.columns)
        if header.endswith("[]")
    ]

    def joined(row: Values) -> list[object]:
        cells = list(row)
        for column, spell in lists:
            if items := cells[column]:
                cells[column] = _BETWEEN_ITEMS.join(map(spell, items) if spell else items)
        return cells

    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(map(joined, rows) if lists else rows)
    return Shard(table, str(path), relationships)


def arguments(folder: Path, shards: Iterable[Shard]) -> list[str]:
    """Joins each table's shards into one file. Shards of nodes must come in the order of their ids."""
    paths: dict[tuple[Table, bool], Path] = {}
    longest = 0
    for table, shard, relationships in shards:
        if Path(shard).stat().st_size:
            path = paths.setdefault((table, relationships), folder / f"table-{len(paths)}.csv")
            with path.open("ab") as joined, Path(shard).open("rb") as piece:
                if not joined.tell():
                    joined.write(
                        ",".join([":START_ID,:END_ID" if relationships else ":ID", *table.columns]).encode()
                        + b"\n"
                    )
                longest = max(longest, max(map(len, piece)))
                piece.seek(0)
                shutil.copyfileobj(piece, joined)
        Path(shard).unlink()
    # A row must fit the importer's buffer, but a large buffer slows it down.
    buffer = f"--read-buffer-size={max(_LEAST_BUFFER, 2 * longest)}"
    return [*_OPTIONS, buffer] + [
        f"--{'relationships' if relationships else 'nodes'}={table.name}={path}"
        for (table, relationships), path in paths.items()
    ]
