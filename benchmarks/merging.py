"""The peer for writing: batched UNWIND ... MERGE through the driver, with the constraints in place first."""

from collections.abc import Sequence

import neo4j

BATCH = 10_000
_KEYS = {"Publication": "id", "Context": "key", "Record": "hash"}
_LINK = (
    "UNWIND $rows AS r MATCH (a:{0} {{{1}: r[0]}}), (b:{2} {{{3}: r[1]}}) MERGE (a)-[e:{4}]->(b) SET e = r[2]"
)
_ENDS = {
    "CITES": ("Publication",) * 2,
    "HAS_CONTEXT": ("Publication", "Context"),
    "MENTIONS": ("Context", "Publication"),
}


def write(session: neo4j.Session, tables: dict[str, Sequence]) -> None:
    """Nodes are dicts under their label; relationships are (start, end, properties) under their type."""
    for label, key in _KEYS.items():
        session.run(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.{key} IS UNIQUE").consume()
    for name, rows in tables.items():
        if name in _KEYS:
            query = f"UNWIND $rows AS r MERGE (n:{name} {{{_KEYS[name]}: r.{_KEYS[name]}}}) SET n += r"
        else:
            start, end = _ENDS[name]
            query = _LINK.format(start, _KEYS[start], end, _KEYS[end], name)
        for first in range(0, len(rows), BATCH):
            session.run(query, rows=rows[first : first + BATCH]).consume()
