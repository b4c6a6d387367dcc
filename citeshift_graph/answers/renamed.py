"""A run's vectors keep the ids of their day. A later load may have given a work a better one."""

from collections.abc import Sequence

from citeshift_graph.graph.database import Database
from citeshift_graph.identity import names
from citeshift_graph.identity.works import ID_FIELDS

_FIELDS = {names.HASH: "hash"} | dict(enumerate(ID_FIELDS))


def current_ids(db: Database, ids: Sequence[str]) -> dict[str, str]:
    """Today's id for each of these, in their order. One whose work has left the graph is left out."""
    current = {row["id"]: row["id"] for row in db.stream("answers/names", ids=list(ids))}
    gone = {work: names.name_of(work) for work in ids if work not in current}
    keys = {
        field: [name.key for name in gone.values() if name.slot == slot] for slot, field in _FIELDS.items()
    }
    # Where a key fits several works, the most cited comes last and stands.
    heirs = {(field, key): heir for field, key, heir in db.stream("answers/former_ids", **keys)}
    for work, name in gone.items():
        if heir := heirs.get((_FIELDS[name.slot], name.key)):
            current[work] = heir
    return {work: current[work] for work in ids if work in current}
