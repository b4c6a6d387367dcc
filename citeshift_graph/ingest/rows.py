"""The tables of a load. The driver and the bulk importer write the same rows."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import json

from citeshift_graph.answers.sections import kind
from citeshift_graph.identity.entries import Account, Entry, Text
from citeshift_graph.identity.keys import Slot
from citeshift_graph.identity.works import ID_FIELDS, Member, Work
from citeshift_graph.loaders.records import Context, Heading, Record

W = TypeVar("W", bound=Hashable)
Values = tuple[Any, ...]  # None is an absent property

_encode = json.Encoder().encode
_decode_data = json.Decoder(tuple[Record, Account | None]).decode


class Table(NamedTuple):
    name: str  # the label or the relationship type
    columns: tuple[str, ...]  # as in the importer's headers: "year:int"

    def properties(self, values: Values) -> dict[str, Any]:
        """With None for what is absent, which also removes an earlier value."""
        return dict(zip(_NAMES[self.name], values, strict=True))


KEY_COLUMNS = tuple(f"by_{slot.name.lower()}" for slot in Slot)
RECORD = Table(
    "Record",
    (
        *("hash:long", *(f"{column}:long" for column in KEY_COLUMNS), "references:long[]", "data"),
        *("work", "joined_by", "distrusted"),
    ),
)
PUBLICATION = Table(
    "Publication",
    (
        *("id", "pmid", "pmcid", "doi", "title", "label", "year:int", "venue", "authors:string[]"),
        *("retracted:boolean", "loaded:boolean", "references_from:long", "headings_from:long"),
    ),
)
CONTEXT = Table(
    "Context",
    (
        *("text", "year:int", "section", "section_kind", "paragraph:int", "position:int"),
        *("starts:int[]", "ends:int[]", "refs:int[]"),
    ),
)
SENTENCES = Table("Sentences", ("texts:string[]",))
SHELF = Table("Shelf", ("account:long", "text"))
DESCRIPTOR = Table("MeshDescriptor", ("key", "stated_name", "stated_ui"))
CITES = Table("CITES", ("refs:int[]", "mentions:int"))
INDEXED_WITH = Table("INDEXED_WITH", ("major:boolean",))
_NAMES = {
    table.name: tuple(column.partition(":")[0] for column in table.columns)
    for table in (RECORD, PUBLICATION, CONTEXT, SENTENCES, SHELF, DESCRIPTOR, CITES, INDEXED_WITH)
}


class Verdict(NamedTuple):
    """What the identity rules made of an entry. An entry that PubMed withdrew has no work."""

    work: str | None = None
    joined_by: str | None = None
    distrusted: str | None = None


def verdict(work: Work, member: Member) -> Verdict:
    distrusted = "; ".join([ID_FIELDS[slot] for slot in member.distrusted])
    return Verdict(work.id, member.joined_by or None, distrusted or None)


def record(entry: Entry, outcome: Verdict) -> Values:
    data = _encode((entry.record, entry.account)).decode()
    return entry.hash, *[key or None for key in entry.keys], entry.references or None, data, *outcome


def stored_entry(stored: Any) -> tuple[Entry, Verdict]:
    """Reads back a Record node's properties."""
    keys = tuple(stored.get(column, 0) for column in KEY_COLUMNS)
    entry = Entry(stored["hash"], keys, *_decode_data(stored["data"]), tuple(stored.get("references", ())))
    return entry, Verdict(*map(stored.get, Verdict._fields))


def publication(work: Work) -> Values:
    facts = work.record
    return (
        *(
            work.id,
            facts.pmid or None,
            facts.pmcid or None,
            facts.doi or None,
            facts.title or None,
            work.label,
        ),
        *(
            facts.year,
            facts.venue or None,
            facts.authors or None,
            work.retracted or None,
            work.loaded or None,
        ),
        work.references_from and work.references_from.hash,
        work.headings_from and work.headings_from.hash,
    )


def cites(entry: Entry, citing: W, cited: Sequence[W]) -> dict[W, Values]:
    """One row a cited work. `cited` has the work of each of the entry's references."""
    positions = defaultdict(list)
    for position, work in enumerate(cited):
        if work != citing:
            positions[work].append(position)
    mentions = entry.account.mentions if entry.account else ()
    return {
        work: (refs, sum([mentions[ref] for ref in refs]) if mentions else None)
        for work, refs in positions.items()
    }


def context(found: Context, year: int | None) -> Values:
    return (
        *(found.text, year, found.section or None, kind(found.section), found.paragraph, found.position),
        *(found.starts, found.ends, found.refs),
    )


def mentioned(found: Context, citing: W, cited: Sequence[W]) -> list[W]:
    return [work for work in dict.fromkeys([cited[ref] for ref in found.refs]) if work != citing]


def shelf(account: int, text: Text) -> Values:
    """The sentences of an account that another outranks, kept in case a later load sets the two apart."""
    return account, _encode(text).decode()


def unshelved(stored: str) -> Text:
    return json.decode(stored, type=Text)


def descriptor_key(name: str, ui: str) -> str:
    """Headings join the tree by name, since most MeSH files have no ids."""
    return (name or ui).casefold()


def headings(entry: Entry) -> dict[str, Values]:
    major: dict[str, bool] = defaultdict(bool)
    for heading in entry.account.headings if entry.account else ():
        major[descriptor_key(heading.name, heading.ui)] |= heading.major
    return {key: (is_major,) for key, is_major in major.items()}


def descriptors(stated: Iterable[Heading]) -> Iterator[Values]:
    """Where files spell a descriptor differently, the least spelling stands, whatever their order."""
    by_key = defaultdict(set)
    for heading in stated:
        by_key[descriptor_key(heading.name, heading.ui)].add(heading)
    for key, spellings in by_key.items():
        names, uis = [heading.name for heading in spellings], [heading.ui for heading in spellings]
        yield key, min(filter(None, names), default=None), min(filter(None, uis), default=None)
