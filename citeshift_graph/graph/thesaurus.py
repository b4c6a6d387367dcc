"""The loaded year of MeSH, entry terms included, as it is kept in the graph."""

from msgspec import json

from citeshift_graph.graph.database import Database, Transaction
from citeshift_graph.loaders.records import Descriptor, Thesaurus

_PER_NODE = 500


def stored(db: Database) -> Thesaurus | None:
    parts = db.read("mesh/thesaurus")
    descriptors = [
        found for part in parts for found in json.decode(part["descriptors"], type=list[Descriptor])
    ]
    return Thesaurus(descriptors, parts[0]["year"]) if parts else None


def replace(tx: Transaction, thesaurus: Thesaurus) -> None:
    """Also removes the old year's concepts."""
    tx.run("mesh/clear")
    parts = (
        {
            "part": start,
            "year": thesaurus.year,
            "descriptors": json.encode(thesaurus.descriptors[start : start + _PER_NODE]).decode(),
        }
        for start in range(0, len(thesaurus.descriptors), _PER_NODE)
    )
    tx.run_rows("mesh/put_thesaurus", parts)
