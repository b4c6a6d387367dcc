"""What a group of entries says of its work: its id, its fields, and which accounts speak for it."""

from collections import Counter
from typing import Any

from msgspec import Struct, structs

from citeshift_graph.identity.entries import Entry
from citeshift_graph.identity.keys import Slot
from citeshift_graph.identity.names import ref_id
from citeshift_graph.loaders.records import Kind, Record

ID_FIELDS = ("pmid", "doi", "pmcid", "source_id")  # in the order of their slots
_LABEL_PART = 60


class Member(Struct, frozen=True, gc=False):
    entry: Entry
    joined_by: str = ""
    distrusted: tuple[Slot, ...] = ()


class Work(Struct, gc=False):
    id: str
    record: Record
    members: list[Member]  # the best first
    loaded: bool  # some file has its own record
    retracted: bool
    references_from: Entry | None  # also the source of its contexts, which point into that list
    headings_from: Entry | None

    @property
    def label(self) -> str:
        """Such as "Olsen (2006), Cell"."""
        record = self.record
        source = record.venue or record.title or record.text
        author = record.authors[0].partition(",")[0] if record.authors else ""
        if not author:
            author, source = (
                record.title or record.text or record.venue or self.id,
                record.title and record.venue,
            )
        head = f"{_shortened(author)} ({record.year})" if record.year else _shortened(author)
        return f"{head}, {_shortened(source)}" if source else head


def _shortened(text: str) -> str:
    return text if len(text) <= _LABEL_PART else text[: _LABEL_PART - 1].rstrip() + "…"


def precedence(entry: Entry) -> tuple[int, ...]:
    """Sorts the best entry first, by content alone: own records by kind and version, then references."""
    account = entry.account
    if account is None:
        return 0, entry.hash
    size = len(entry.references) + len(account.headings)
    return -account.kind, -account.version, -account.all_sentences, -size, entry.hash


def describe(members: list[Member], taken: set[str]) -> Work:
    """`members` come in order of precedence. The work's id is not in `taken`, and is added to it."""
    records = [_trusted(member) for member in members]
    own = [(member.entry, account) for member in members if (account := member.entry.account)]
    record = records[0] if len(records) == 1 else _consensus(records[: len(own)], records[len(own) :])
    ids = [
        record.pmid and f"pmid:{record.pmid}",
        record.doi and f"doi:{record.doi}",
        record.pmcid and f"pmcid:{record.pmcid}",
        record.source_id,
    ]
    work_id = next((name for name in ids if name and name not in taken), None) or ref_id(
        members[0].entry.hash
    )
    taken.add(work_id)
    if not own:
        return Work(work_id, record, members, False, False, None, None)
    citing = [entry for entry, account in own if account.contexts] or [
        entry for entry, _ in own if entry.references
    ]
    return Work(
        work_id,
        record,
        members,
        loaded=own[0][1].kind > Kind.ENRICHMENT,
        retracted=any(account.retracted for _, account in own),
        references_from=next(iter(citing), None),
        headings_from=next((entry for entry, account in own if account.headings), None),
    )


def _trusted(member: Member) -> Record:
    if not member.distrusted:
        return member.entry.record
    return structs.replace(member.entry.record, **{ID_FIELDS[slot]: "" for slot in member.distrusted})


def _consensus(own: list[Record], cited: list[Record]) -> Record:
    """Each field from the best own record that has it, else as most reference lists spell it."""
    columns: Any = zip(*map(structs.astuple, own + cited), strict=True)
    return Record(*(next(filter(None, column[: len(own)]), None) or _commonest(column) for column in columns))


def _commonest(column: tuple[Any, ...]) -> Any:
    values = [value for value in column if value]
    if len(set(values)) < 2:
        return values[0] if values else column[0]
    counts = Counter(values)
    # Among equals the fuller spelling, which keeps every author and the whole title.
    return max(counts, key=lambda value: (counts[value], isinstance(value, int) or len(value)))
