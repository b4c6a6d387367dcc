"""A first load, from parsed files to an indexed graph on a running server.

Both sides resolve identity with our code, make the same rows and build the same indexes. Our time includes
the importer and the restart. The peer's rows are charged as if all cores had shared them perfectly, and it
builds its indexes last; MERGE also needs one on a key of Context. On a large corpus it writes a sample, and
is scaled by nodes and relationships.
"""

import gc
from collections import defaultdict
from itertools import accumulate

from loky import cpu_count

from benchmarks import merging
from benchmarks.homes import fresh_desk
from benchmarks.row import Corpus, Measurement, timed
from citeshift_graph import CiteShift, cypher
from citeshift_graph.graph import store
from citeshift_graph.identity.blocks import works_of
from citeshift_graph.ingest import bulk, inputs, load, rows
from citeshift_graph.ingest.parsing import Options
from citeshift_graph.ingest.spool import Part
from citeshift_graph.loaders import files

TITLE = "Writing a first load"
TARGET = 3.0
CLOCK = "wall"

MOST_ENTRIES = 1_200_000
_COUNTED = [
    "(:Record)",
    "(:Publication)",
    "(:Context)",
    "()-[:CITES]->()",
    "()-[:HAS_CONTEXT]->()",
    "()-[:MENTIONS]->()",
]


def _parsed(desk: CiteShift, corpus: Corpus) -> list[Part]:
    """The second side finds the first one's spool."""
    folder = corpus.scratch / "spool"
    folder.mkdir(exist_ok=True)
    reading = inputs.read(desk.workspace, files.discover(corpus.files), Options(), folder)
    return [part for batch in reading.batches for part in batch.parts]


def _counted(desk: CiteShift, measurement: Measurement, *, sampled: bool = False) -> Measurement:
    counts = [desk.query(f"MATCH {pattern} RETURN count(*) AS n")["n"].item() for pattern in _COUNTED]
    measurement.result, measurement.units = (counts, sampled), sum(counts)
    measurement.note = f"{measurement.units:,} nodes and relationships"
    return measurement


def ours(corpus: Corpus) -> Measurement:
    with fresh_desk(corpus.scratch) as desk, desk.workspace.writing():
        parts = _parsed(desk, corpus)
        with timed() as measurement:
            if bulk.suits(desk.workspace, parts):
                bulk.write(desk.workspace, parts, set())
            else:
                store.create_indexes(desk.workspace.db)
                load.add_parts(desk.workspace.db, parts)
        return _counted(desk, measurement)


def peer(corpus: Corpus) -> Measurement:
    with fresh_desk(corpus.scratch) as desk:
        parts = _parsed(desk, corpus)
        sizes = accumulate(part.size for part in parts)
        chosen = [part for part, size in zip(parts, sizes, strict=True) if size <= MOST_ENTRIES]
        gc.disable()  # or it would scan the rows over and over
        with timed() as making:
            tables = _tables(chosen)
        indexes = [
            line
            for line in cypher.text("schema").splitlines()
            if "r.by_" in line or "INDEX publication_" in line
        ]
        with timed() as measurement, desk.workspace.db.session() as session:
            merging.write(session, tables)
            session.execute_write(lambda tx: [tx.run(line).consume() for line in indexes])
            session.run("CALL db.awaitIndexes(3600)").consume()
        rows_seconds = making.cpu / cpu_count()
        measurement.wall += rows_seconds
        _counted(desk, measurement, sampled=len(chosen) < len(parts))
        measurement.note += f"; {rows_seconds / measurement.wall:.0%} of its time is making rows"
        return measurement


def _tables(parts: list[Part]) -> dict[str, list]:
    works = list(works_of(list({entry.hash: entry for part in parts for entry in part.entries()}.values())))
    documents = {document.entry.hash: document for part in parts for document in part.documents()}
    work_of = {member.entry.hash: work.id for work in works for member in work.members}
    tables = defaultdict(list, {"Record": [], "Publication": [], "Context": []})
    for work in works:
        records = (rows.record(member.entry, rows.verdict(work, member)) for member in work.members)
        tables["Record"] += (_present(rows.RECORD, row) for row in records)
        if entry := work.references_from:
            cited = [work_of[ref] for ref in entry.references]
            cites = rows.cites(entry, work.id, cited)
            tables["CITES"] += ((work.id, other, _present(rows.CITES, row)) for other, row in cites.items())
            for context in documents[entry.hash].text.contexts:
                key = len(tables["Context"])
                tables["Context"].append(
                    _present(rows.CONTEXT, rows.context(context, work.record.year)) | {"key": key}
                )
                tables["HAS_CONTEXT"].append((work.id, key, {}))
                tables["MENTIONS"] += ((key, other, {}) for other in rows.mentioned(context, work.id, cited))
    cited_works = {row[1] for row in tables["CITES"]}
    shown = (work for work in works if work.loaded or work.id in cited_works)
    tables["Publication"] += (_present(rows.PUBLICATION, rows.publication(work)) for work in shown)
    return tables


def _present(table: rows.Table, values: rows.Values) -> dict:
    return {name: value for name, value in table.properties(values).items() if value is not None}


def agreement(ours: tuple[list[int], bool], peer: tuple[list[int], bool]) -> str:
    (our_counts, _), (counts, sampled) = ours, peer
    if sampled:
        return f"the peer wrote a sample: {sum(counts) / sum(our_counts):.0%}"
    return "as many of each label and type" if counts == our_counts else "DIFFERENT"
