"""Tells a file's format by its content and hands it to that format's reader."""

import io
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO, Protocol

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import (
    aminer,
    files,
    jats,
    medline,
    mesh,
    openalex,
    plain_tables,
    pubmed,
    safe_xml,
    scopus,
    tei,
    unread,
    wos,
)
from citeshift_graph.loaders.records import Document, Thesaurus
from citeshift_graph.loaders.source import Source

HEAD_BYTES = 1 << 16


class UnknownFormat(InputError):
    """A file in a format that citeshift does not read."""


class NotData(UnknownFormat):
    """A file that plainly is no bibliographic input, such as an image or a README."""


class Format(Protocol):
    """What each format's module offers."""

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterator[Document | Thesaurus]: ...


# The first that recognises a file reads it, so the least particular come last.
FORMATS: list[Format] = [jats, tei, pubmed, medline, openalex, aminer, wos, scopus, plain_tables, mesh]

_MEDIA = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF", b"OggS", b"ID3\x03", b"%!PS")
_COMPANION_NAME = re.compile(
    r"(?:^|/)(?:(?:readme|licen[cs]e|copying|notice|changelog|md5sums|sha\d+sums)[^/]*|pmc\d+\.\d+\.txt)$"
    r"|\.(?:md|rst|log|md5|sha\d+|ini|toml|ya?ml|py|r|sh|ipynb|css|js|dtd|ent|docx?|pptx?"
    r"|png|jpe?g|gif|tiff?|bmp|eps|svg|mp[34g]|mpeg|mov|avi|wmv|wav)$|thumbs\.db$",
    re.IGNORECASE,
)


def read(
    name: str,
    stream: BinaryIO,
    *,
    remark: Callable[[str], None],
    own_ids: Callable[[], str],
    dataset: str | None = None,
    all_sentences: bool = False,
) -> Iterator[Document | Thesaurus]:
    """Everything in one decompressed file. Any InputError raised names the file."""
    try:
        head = stream.read(HEAD_BYTES)
        whole = files.prefixed(head, stream) if len(head) == HEAD_BYTES else io.BytesIO(head)
        source = Source(name, whole, head, remark, own_ids, dataset, all_sentences)
        reader = next((candidate for candidate in FORMATS if candidate.recognises(source)), None)
        if reader is None:
            raise _refusal(source)
        yield from reader.read(source)
    except InputError as error:
        if name in str(error):
            raise
        raise type(error)(f"{name}: {error}") from None


def _refusal(source: Source) -> UnknownFormat:
    head, name = source.head, source.name
    if head.startswith(b"%PDF"):
        return NotData(f"{name} is a PDF. Convert it with GROBID and load the TEI file.")
    if head.startswith(_MEDIA) or head[4:8] == b"ftyp" or _COMPANION_NAME.search(name):
        return NotData(f"{name} holds no articles or references.")
    if not head.strip():
        return UnknownFormat(f"{name} is empty. Download or export it again.")
    if advice := unread.advice(source):
        return UnknownFormat(advice)
    if head.startswith(b"PK\x03\x04") or head[257:262] == b"ustar":
        return UnknownFormat(
            f"{name} is a workbook or an archive within an archive. Save it as CSV, or unpack it."
        )
    root = safe_xml.root_name(head)
    if root.lower() == "html":
        return UnknownFormat(f"{name} is a web page. Download the article as JATS XML.")
    if root:
        return NotData(f"{name} is XML with the root <{root}>, not JATS, TEI, PubMed or MeSH.")
    if head.lstrip().startswith((b"{", b"[")):
        return NotData(f"{name} is JSON, but holds no OpenAlex works or AMiner papers.")
    return UnknownFormat(f"{name} is in no format that citeshift reads. `citeshift load --help` lists them.")
