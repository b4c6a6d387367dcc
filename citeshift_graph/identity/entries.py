"""The evidence that the graph keeps: each distinct description of a work, under its hash."""

from msgspec import Struct, msgpack

from citeshift_graph.identity.keys import Keys, digest, keys_of
from citeshift_graph.loaders.records import Context, Document, Heading, Kind, Record

_encode = msgpack.Encoder().encode


class Account(Struct, frozen=True, array_like=True, gc=False):
    """What a file says of an article beyond describing it."""

    kind: Kind
    version: int
    retracted: bool
    headings: tuple[Heading, ...]
    contexts: int
    all_sentences: bool
    mentions: tuple[int, ...]  # in-text citations of each reference; empty without full text


class Entry(Struct, frozen=True, array_like=True, gc=False):
    hash: int
    keys: Keys
    record: Record
    account: Account | None = None  # None for an entry of a reference list
    references: tuple[int, ...] = ()  # hashes of entries


class Text(Struct, array_like=True, gc=False):
    """The sentences of one account."""

    contexts: list[Context]
    sentences: list[str] | None


def entries_of(document: Document) -> tuple[Entry, list[Entry]]:
    """The document's own entry, and one for each of its references."""
    own_hash = digest(_encode(document))
    references = [_reference(record, own_hash, index) for index, record in enumerate(document.references)]
    mentions = [0] * len(references) if document.contexts else []
    for context in document.contexts:
        for index in context.refs:
            mentions[index] += 1
    account = Account(
        document.kind,
        document.version,
        document.retracted,
        tuple(document.headings),
        len(document.contexts),
        document.sentences is not None,
        tuple(mentions),
    )
    hashes = tuple(reference.hash for reference in references)
    return Entry(own_hash, keys_of(document.record), document.record, account, hashes), references


def _reference(record: Record, citing: int, index: int) -> Entry:
    keys = keys_of(record)
    # What has no key belongs to its citing article alone, so "Personal communication" is never much cited.
    return Entry(digest(_encode(record if any(keys) else (record, citing, index))), keys, record)
