"""The keys under which two descriptions of one work can meet.

Keys are stored, so a change to how they are made is a change of the store's format.
"""

import re
import unicodedata
from enum import IntEnum
from functools import lru_cache

from xxhash import xxh3_64_intdigest

from citeshift_graph.loaders.records import Record


class Slot(IntEnum):
    """The kinds of key, in the order in which they join records."""

    PMID = 0
    DOI = 1
    PMCID = 2
    SOURCE = 3
    PLACE = 4  # first author, volume and first page
    NAME = 5  # the title, or what stands in for it


ID_SLOTS = (Slot.PMID, Slot.DOI, Slot.PMCID, Slot.SOURCE)
Keys = tuple[int, ...]  # one a slot; 0 where the record has none

# A shorter title, such as "Editorial" or "Deep learning", names a work only together with its author.
TELLING_TITLE_LETTERS = 25
_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalnum())
_SPELLED_OUT = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "α": "alpha", "β": "beta", "γ": "gamma"}
    | {"δ": "delta", "ε": "epsilon", "κ": "kappa", "λ": "lambda", "σ": "sigma"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_NUMBER = re.compile(r"[1-9][0-9]*")
_SMALL_WORDS = frozenset(["a", "an", "and", "by", "for", "in", "of", "on", "the", "to", "with"])
_UNCITABLE = re.compile(r"personal comm|pers\.? comm|unpublished|in prep|not shown", re.IGNORECASE)


def digest(content: bytes) -> int:
    """A positive number that fits Neo4j's integers."""
    return xxh3_64_intdigest(content) >> 1 or 1


def key(text: str) -> int:
    return digest(text.encode()) if text else 0


def words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    if text.isascii():
        return _WORD.findall(text.lower())
    return _WORD.findall(
        _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).translate(_SPELLED_OUT)
    )


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in _SMALL_WORDS]


def fold(text: str) -> str:
    if text.isascii():
        return text.encode().translate(None, _NOT_LETTERS).decode().lower()
    return "".join(words(text))


def surname(record: Record) -> str:
    return fold(record.authors[0].partition(",")[0]) if record.authors else ""


@lru_cache(maxsize=1 << 16)
def number(text: str) -> str:
    """A volume or page by its digits, so that "e00123" is "123" and "66 (Pt 2)" is "66"."""
    found = _NUMBER.search(text)
    return found[0] if found else fold(text)


def keys_of(record: Record) -> Keys:
    author = surname(record)
    ids = key(record.pmid), key(record.doi), key(record.pmcid), key(record.source_id)
    return (*ids, key(_place(record, author)), key(_name(record, author)))


def _place(record: Record, author: str) -> str:
    # The end of a surname survives "van der Berg" against "Berg", and "Müller" against "Mueller".
    if author and record.volume and record.page:
        return f"{author[-4:]} {number(record.volume)} {number(record.page)}"
    # A book's title is filed now as a title and now as a venue, and exports cut it short.
    return "" if record.volume else _outline(record, author, record.title or record.venue)


def _name(record: Record, author: str) -> str:
    if title := fold(record.title):
        if len(title) >= TELLING_TITLE_LETTERS:
            return title
        return f"{author[-4:]} {title}" if author and not _UNCITABLE.search(record.title) else ""
    if record.venue:
        return _outline(record, author, record.venue)
    # Only a whole reference is told by its wording: "note" or "Ibid., p. 12" is a new thing each time.
    printed = fold(record.text)
    whole = len(printed) >= TELLING_TITLE_LETTERS and (record.year or "http" in printed)
    return printed if whole and not _UNCITABLE.search(record.text) else ""


def _outline(record: Record, author: str, name: str) -> str:
    if not (author and record.year and name) or _UNCITABLE.search(name):
        return ""
    initials = "".join(word[0] for word in content_words(name[:60])[:2])
    return f"{author[-4:]} {record.year} {initials}."
