"""From an id as a person types it to the key that it stands for."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from citeshift_graph.identity.entries import Entry
from citeshift_graph.identity.keys import Slot, key
from citeshift_graph.loaders import fields

RESERVED_PREFIXES = ("pmid", "doi", "pmcid", "ref")
HASH = -1  # the slot of a name that stands for one entry
_REF = re.compile(r"ref:([0-7][0-9a-f]{15})")


class Name(NamedTuple):
    slot: int
    key: int

    def fits(self, entry: Entry) -> bool:
        return self.key == (entry.hash if self.slot == HASH else entry.keys[self.slot])


class Ruling(NamedTuple):
    """A correction, with its ids read."""

    first: Name
    second: Name
    same: bool


def ref_id(entry_hash: int) -> str:
    return f"ref:{entry_hash:016x}"


def readings(text: str, sources: Iterable[str]) -> list[str]:
    """Every id that the text can mean, the likeliest first. `sources` are the data sets with own ids."""
    text = fields.clean(text)
    if _REF.fullmatch(text.lower()):
        return [text.lower()]
    prefix, colon, rest = text.partition(":")
    own = [f"{source}:{rest}" for source in sources if colon and source.lower() == prefix.lower()]
    if own:
        return own
    pmid, doi = fields.pmid(text), fields.doi(text)
    pmcid = fields.pmcid(text) if "pmc" in text.lower() else ""
    standard = [
        f"{kind}:{value}" for kind, value in [("pmid", pmid), ("doi", doi), ("pmcid", pmcid)] if value
    ]
    bare = text.rstrip("/").rpartition("/")[2] if "://" in text else text
    return standard + [f"{source}:{bare}" for source in sources]


def name_of(work_id: str) -> Name:
    prefix, _, rest = work_id.partition(":")
    if _REF.fullmatch(work_id):
        return Name(HASH, int(rest, 16))
    if prefix in RESERVED_PREFIXES[:3]:
        return Name(int(Slot[prefix.upper()]), key(rest))
    return Name(int(Slot.SOURCE), key(work_id))
