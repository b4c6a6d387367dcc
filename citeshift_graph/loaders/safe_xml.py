"""XML from strangers. No DTD or outside entity is ever loaded, and named entities become characters.

Nesting (256 levels), the size of one text (10 MB) and the expansion of a document's own entities
(five times the input, once past 1 MB) are held to libxml2's limits. Messages do not name the file.
"""

import codecs
import re
from collections.abc import Collection, Iterator
from html.entities import html5
from typing import Any, BinaryIO

from lxml import etree

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import fields

Element = etree._Element

MAX_DOCUMENT_BYTES = 128 << 20  # of a document parsed whole, or of one record of a stream
_CHUNK_BYTES = 1 << 18
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_OPTIONS: dict[str, Any] = {
    "load_dtd": False,
    "no_network": True,
    "resolve_entities": "internal",
    "huge_tree": False,
    "remove_comments": True,
    "remove_pis": True,
}

# JATS has HTML's entities and ISO's older names for Greek letters, such as &agr; for alpha.
_ISO_GREEK = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh"
_GREEK = {f"{name}gr;": chr(0x3B1 + i) for i, name in enumerate(_ISO_GREEK.split())}
_CAPITALS = {name[:-3].upper() + "gr;": letter.upper() for name, letter in _GREEK.items()}
_NUMERIC = {
    f"&{name}".encode(): "".join(f"&#{ord(character)};" for character in text).encode()
    for name, text in (html5 | _GREEK | _CAPITALS).items()
}
_NAMED = re.compile(rb"&(?!#|amp;|lt;|gt;|quot;|apos;)\w+;")
_NAMED_OR_CDATA = re.compile(rb"<!\[CDATA\[.*?(?:\]\]>|\Z)|&\w+;", re.DOTALL)
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<\?.*?(?:\?>|\Z)|<(?:[\w.-]+:)?([^\W\d][\w.-]*)", re.DOTALL)


def tag_names(head: bytes) -> Iterator[str]:
    """The names, without prefixes, of the elements that open in a file's first bytes."""
    text = head.decode("utf-16" if head.startswith(_UTF16_MARKS) else "utf-8-sig", "replace")
    if text.lstrip().startswith("<"):
        yield from (found[1] for found in _MARKUP.finditer(text) if found[1])


def root_name(head: bytes) -> str:
    """The name of the root element without its prefix, or "" if this is not XML."""
    return next(tag_names(head), "")


def parse(stream: BinaryIO) -> Element:
    """The root of a whole document."""
    encoding, chunks = _prepare(stream)
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        size += len(chunk)
        _check_size(size)
    try:
        return etree.fromstring(b"".join(parts), etree.XMLParser(encoding=encoding, **_OPTIONS))
    except etree.XMLSyntaxError as error:
        raise _refusal(error) from None


def elements(stream: BinaryIO, tags: Collection[str]) -> Iterator[Element]:
    """Each outermost element with one of the tags. It is emptied when the next one is asked for.

    "{*}name" stands for a name in any namespace or none.
    """
    encoding, chunks = _prepare(stream)
    parser: Any = etree.XMLPullParser(events=("end",), tag=list(tags), encoding=encoding, **_OPTIONS)
    held = 0
    try:
        for chunk in chunks:
            held += len(chunk)
            _check_size(held)
            parser.feed(chunk)
            for _, element in parser.read_events():
                if next(element.iterancestors(*tags), None) is None:
                    yield element
                    _release(element)
                    held = 0
        parser.close()
    except etree.XMLSyntaxError as error:
        raise _refusal(error) from None


def text_of(element: Element | None) -> str:
    """All the text inside an element, on one line."""
    if element is None:
        return ""
    if len(element):
        return fields.clean(etree.tostring(element, method="text", encoding="unicode", with_tail=False))
    return fields.clean(element.text or "")


def drop_namespace(root: Element) -> None:
    """Take the root's namespace off every element that is in it."""
    if root.tag.startswith("{"):
        namespace = root.tag[: root.tag.index("}") + 1]
        for element in root.iter(namespace + "*"):
            element.tag = element.tag[len(namespace) :]


def _release(element: Element) -> None:
    element.clear()
    while (parent := element.getparent()) is not None:
        del parent[: parent.index(element)]
        element = parent


def _prepare(stream: BinaryIO) -> tuple[str | None, Iterator[bytes]]:
    """The encoding that overrides the declared one, if any, and the bytes to parse."""
    first = stream.read(_CHUNK_BYTES)
    chunks = _chunks(first, stream)
    if first.startswith(_UTF16_MARKS):  # Entities are found as bytes, which UTF-16 would hide.
        return "utf-8", _map_entities(
            text.encode() for text in codecs.iterdecode(chunks, "utf-16", "replace")
        )
    return None, _map_entities(chunks)


def _chunks(first: bytes, stream: BinaryIO) -> Iterator[bytes]:
    # Some of Europe PMC's files lack this space in a DOCTYPE that is never used anyway.
    yield first[:300].lstrip().replace(b' PUBLIC"-//', b' PUBLIC "-//', 1) + first[300:]
    while chunk := stream.read(_CHUNK_BYTES):
        yield chunk


def _map_entities(chunks: Iterator[bytes]) -> Iterator[bytes]:
    carried = b""
    for chunk in chunks:
        chunk, carried = carried + chunk, b""
        cut = chunk.rfind(b"&", -40)
        if cut >= 0 and b";" not in chunk[cut:]:  # The rest of this entity is in the next chunk.
            chunk, carried = chunk[:cut], chunk[cut:]
        if _NAMED.search(chunk):
            chunk = _NAMED_OR_CDATA.sub(lambda found: _NUMERIC.get(found[0], found[0]), chunk)
        yield chunk
    if carried:
        yield carried


def _check_size(size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise InputError(
            f"one XML record is larger than the limit of {MAX_DOCUMENT_BYTES >> 20} MB. "
            "Split the file into one record per article."
        )


def _refusal(error: etree.XMLSyntaxError) -> InputError:
    reason = " ".join(str(error.msg).split())
    if "depth" in reason and "entity" not in reason:
        return InputError("its XML is nested deeper than the limit of 256 levels, which no article needs.")
    if "amplification" in reason or "entity nesting" in reason:
        return InputError("its XML entities expand past the limit of five times the file's size.")
    return InputError(f"its XML is not well formed ({reason}). Download or export the file again.")
