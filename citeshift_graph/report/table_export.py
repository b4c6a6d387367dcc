"""Whole tables of the graph as files. CSV and Parquet are streamed, so their size is bound by the disk."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from citeshift_graph.cocitation.pairs import COUNTS, SIMILARITIES
from citeshift_graph.errors import StoreError
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.report import tables


class Table(NamedTuple):
    query: str
    jobs: tuple[str, ...]  # whose results it shows
    if_empty: str


TABLES = {
    "works": Table("export/works", ("cluster", "change"), "Run `citeshift load` first."),
    "citations": Table("export/citations", (), "Load files that have reference lists."),
    "contexts": Table("export/contexts", (), "Citing sentences come from full texts: JATS or TEI."),
    "headings": Table("export/headings", (), "Load PubMed records, or run `citeshift fetch --headings`."),
    "periods": Table("export/periods", ("change",), "Run `citeshift change` first."),
    "changes": Table("export/changes", ("change",), "They need a run of `change` that scored a work."),
    "trends": Table("export/trends", ("change",), "They need a run of `change` that tested a work."),
    "pairs": Table("export/pairs", ("cocite", "titles"), "Run `cocite`, and `titles` for --relation."),
    "frequencies": Table("pairs/frequencies", ("cocite",), "Run `citeshift cocite` first."),
    "clusters": Table("jobs/cluster/table", ("cluster",), "Run `citeshift cluster` first."),
}

_CHUNK_ROWS = 50_000
_PAST_EXCEL = 2**20  # one row more than a sheet holds below its header
# A chunk may lack every value of a column, so Parquet's types cannot be inferred. The rest is text.
_TYPES = {
    name: kind
    for kind, names in {
        pa.int64(): " ".join(COUNTS) + " year citations citing_sentences cluster mentions paragraph position "
        "citers_before citers_after mentions_before mentions_after first_year last_year articles pairs size "
        "median_year joined left indexed_before indexed_after",
        pa.float64(): " ".join(SIMILARITIES)
        + " change score drift drift_low drift_high p q topic_change topic_chance",
        pa.bool_(): "loaded retracted major partial thin kept",
        pa.list_(pa.string()): "authors cites gained lost",
    }.items()
    for name in names.split()
}


def write(workspace: Workspace, name: str, path: Path, run: str | None, relation: str | None) -> int:
    """Returns the number of rows. The file appears only once it is whole."""
    table = TABLES[name]
    suffix = path.suffix.lower()
    records = workspace.db.stream(table.query, run=run, relation=relation)
    first = next(records, None)
    if first is None:
        raise StoreError(f"There are no {name} to export. {table.if_empty}")
    rows = map(tuple, islice(chain([first], records), _PAST_EXCEL if suffix == ".xlsx" else None))
    written = 0

    def chunks() -> Iterator[pd.DataFrame]:
        nonlocal written
        with workspace.progress.task(f"Exporting {name}", unit=" rows") as advance:
            while chunk := list(islice(rows, _CHUNK_ROWS)):
                yield pd.DataFrame(chunk, columns=first.keys(), dtype=object)
                written += len(chunk)
                advance(len(chunk))

    if suffix not in (".csv", ".parquet"):
        tables.write(pd.concat(chunks(), ignore_index=True), path)
        return written
    unfinished = path.with_name(f"{path.name}.part")
    try:
        (_csv if suffix == ".csv" else _parquet)(chunks(), first.keys(), unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    return written


def _csv(chunks: Iterator[pd.DataFrame], columns: list[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        file.write(tables.csv(pd.DataFrame(columns=columns)))
        for chunk in chunks:
            file.write(tables.csv(chunk).partition("\n")[2])


def _parquet(chunks: Iterator[pd.DataFrame], columns: list[str], path: Path) -> None:
    schema = pa.schema([(name, _TYPES.get(name, pa.string())) for name in columns])
    with path.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
        for chunk in chunks:
            writer.write_table(pa.Table.from_pandas(chunk, schema, preserve_index=False))
