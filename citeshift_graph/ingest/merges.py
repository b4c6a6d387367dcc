"""What was taken for one work, and why."""

import pandas as pd

from citeshift_graph.graph.database import Database
from citeshift_graph.identity.keys import surname
from citeshift_graph.identity.names import name_of, ref_id
from citeshift_graph.identity.works import precedence
from citeshift_graph.ingest.evidence import Evidence, ruled_names, stored_rulings


def overview(db: Database, limit: int | None) -> pd.DataFrame:
    frame = db.frame("works/merges", limit=limit or 2**62)
    for column in ("joined_by", "distrusted"):
        frame[column] = ["; ".join(sorted(set("; ".join(found).split("; ")))) for found in frame[column]]
    return frame


def descriptions(db: Database, work: str) -> pd.DataFrame:
    stored = Evidence(db.read)
    stored.gather([name_of(work), *ruled_names(stored_rulings(db.read))])
    own = sorted(
        (entry for key, entry in stored.entries.items() if stored.verdicts[key].work == work), key=precedence
    )
    frame = pd.DataFrame(
        {
            "id": ref_id(entry.hash),
            "from": entry.account.kind.name.lower().replace("_", " ") if entry.account else "reference list",
            "joined_by": stored.verdicts[entry.hash].joined_by,
            "distrusted": stored.verdicts[entry.hash].distrusted,
            "author": record.authors[0] if surname(record) else None,
            "year": record.year,
            "title": record.title or record.text or None,
            **{field: getattr(record, field) or None for field in ("venue", "volume", "page")},
            **{field: getattr(record, field) or None for field in ("pmid", "doi", "pmcid", "source_id")},
        }
        for entry in own
        for record in [entry.record]
    )
    return frame.astype({"year": "Int64"})
