"""What every loader produces."""

from enum import IntEnum
from typing import NamedTuple

from msgspec import Struct


class Record(Struct, frozen=True, array_like=True, gc=False):
    """One description of a work: its own, or an entry of a reference list.

    Unknown text is empty. Text holds no line breaks, tabs or other control characters.
    """

    pmid: str = ""  # digits, no leading zeros
    doi: str = ""  # bare and in lower case
    pmcid: str = ""  # "PMC123"
    source_id: str = ""  # "data set:its own id", such as "wos:000123" or "openalex:W42"
    title: str = ""
    authors: tuple[str, ...] = ()  # "Surname, Given names or initials", or a group's name
    year: int | None = None
    venue: str = ""
    volume: str = ""
    page: str = ""  # the first page, or the article number
    text: str = ""  # the reference as printed, only when neither title nor venue could be told


class Context(Struct, array_like=True, gc=False):
    """A citing sentence as a person would read it.

    Citation i stands at `text[starts[i]:ends[i]]` and cites `references[refs[i]]` of its document.
    Spans are in text order, and any two are the same (as in a range) or do not overlap.
    """

    text: str
    section: str  # title of the outermost section; "" if there is none
    paragraph: int  # ordinal of the paragraph, caption or cell in the document, from 0
    position: int  # ordinal among the document's citing sentences, from 0
    starts: list[int]
    ends: list[int]
    refs: list[int]


class Heading(Struct, frozen=True, array_like=True, gc=False):
    """A MeSH heading of an article, with at least one of name and ui."""

    name: str = ""
    ui: str = ""
    major: bool = False


class Kind(IntEnum):
    """Where an account of an article comes from. The higher outranks the lower. The numbers are stored."""

    DELETION = 1  # PubMed withdraws its record of this PMID
    ENRICHMENT = 2  # ids or headings for a work, which alone do not put it in the graph
    CITATION_TABLE = 3
    AMINER = 4
    PAPER_TABLE = 5
    TEI = 6
    WOS = 7
    SCOPUS = 8
    OPENALEX = 9
    PUBMED = 10
    JATS = 11


class Document(Struct, array_like=True, gc=False):
    """One file's account of one article."""

    kind: Kind
    record: Record
    version: int = 0  # the higher is the later, among accounts of one kind
    references: list[Record] = []
    contexts: list[Context] = []
    sentences: list[str] | None = None  # the sentences that cite nothing; None unless asked for
    headings: list[Heading] = []
    retracted: bool = False


class Descriptor(Struct, frozen=True, array_like=True):
    name: str
    ui: str = ""
    tree_numbers: tuple[str, ...] = ()
    entry_terms: tuple[str, ...] = ()


class Thesaurus(Struct, array_like=True):
    """One year of MeSH."""

    descriptors: list[Descriptor]
    year: int | None = None


class Correction(NamedTuple):
    """The analyst's word on whether two ids name one work."""

    first: str
    second: str
    same: bool
