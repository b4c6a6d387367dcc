"""Finds an article's passages: paragraphs, captions, cells and notes, each with its section."""

import re
from collections.abc import Iterator

from citeshift_graph.loaders.jats.bibliography import Bibliography, Entry
from citeshift_graph.loaders.jats.markup import FORMULAS, formula, line
from citeshift_graph.loaders.jats.ranges import Link, Ranges
from citeshift_graph.loaders.passages import Passages, tidy
from citeshift_graph.loaders.safe_xml import Element, text_of
from citeshift_graph.loaders.sentences import MARK

_PARAGRAPHS = frozenset({"p", "caption", "td", "th"})
_PROSE = frozenset({"p", "td", "th"})
_FLOATS = frozenset(
    {
        "fig",
        "fig-group",
        "table-wrap",
        "table-wrap-group",
        "supplementary-material",
        "media",
        "boxed-text",
        "fn",
    }
)
# Each has a text of its own, which is lifted out of the text around it.
_BLOCKS = frozenset(
    {
        *_PARAGRAPHS,
        *_FLOATS,
        *("title", "label", "attrib", "term", "list", "list-item", "def-list", "disp-quote", "statement"),
        *(
            "table",
            "table-wrap-foot",
            "array",
            "sec",
            "speech",
            "verse-group",
            "preformat",
            "chem-struct-wrap",
        ),
    }
)
_NOT_TEXT = frozenset({"graphic", "inline-graphic", "object-id", "alt-text", "long-desc", "index-term"})
_SPECIAL = _BLOCKS | _NOT_TEXT | FORMULAS | {"break", "hr", "sup", "alternatives", "xref"}
_UNTITLED = {"abstract": "Abstract", "trans-abstract": "Abstract", "ack": "Acknowledgements"}
_SECTION_NUMBER = re.compile(r"^(?:[0-9]{1,2}\.?|[IVX]{1,4}\.) (?=[A-Z])")
_NOTE_TYPES = ("fn", "table-fn", "author-notes")
_RAISED = str.maketrans("0123456789-−–+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻⁺")


def read(parts: list[Element], bibliography: Bibliography, passages: Passages) -> None:
    """Add every passage that cites, or with `all_sentences` every one, in the order of the file."""
    ranges = Ranges(bibliography.works)
    paragraph = -1
    for top, section in _sections(parts):
        targets = _targets(top, bibliography.entries)
        citing = {_block_around(xref, top) for xref in targets}
        blocks = top.iter(*(_PARAGRAPHS | {block.tag for block in citing}))
        for block in blocks:
            tag = block.tag
            cites = block in citing
            if tag in _PARAGRAPHS or cites:
                parent = block.getparent() if tag == "p" or tag == "title" else None
                if parent is None or parent.tag not in ("caption", "td", "th"):
                    paragraph += 1
            if cites or (passages.others is not None and tag in _PROSE):
                pieces: list[str] = []
                links: list[Link] = []
                _gather(block, targets, pieces, links)
                passages.add(*ranges.resolve(tidy("".join(pieces)), links), section, paragraph)


def _sections(parts: list[Element]) -> Iterator[tuple[Element, str]]:
    """The outermost pieces of the article, each with its section's title."""
    tops: list[tuple[Element, str]] = []
    for part in parts:
        if part.tag == "front":
            pieces = part.xpath(
                "article-meta/abstract | article-meta/trans-abstract | */author-notes | notes"
            )
            tops += [(piece, _UNTITLED.get(piece.tag, "")) for piece in pieces]  # type: ignore[union-attr, misc]
        elif part.tag in ("body", "back"):
            for child in part:
                for piece in child if child.tag == "app-group" else [child]:
                    tops.append((piece, _title(piece) or _UNTITLED.get(piece.tag, "")))
    yield from tops
    # A figure or table kept at the end of the file is printed where the text first refers to it.
    floats = [item for part in parts if part.tag.startswith("floats") for item in part]
    homes: dict[str | None, str] = {}
    for top, section in reversed(tops) if floats else ():
        homes.update((xref.get("rid", ""), section) for xref in top.iter("xref"))
    yield from ((item, homes.get(item.get("id"), "")) for item in floats)


def _title(section: Element) -> str:
    """Without its number, so that "1. Introduction" and "Introduction" count as one."""
    return _SECTION_NUMBER.sub("", line(section.find("title")))


def _targets(top: Element, entries: dict[str, Entry]) -> dict[Element, list[Entry]]:
    """The xrefs that point at references, whatever their ref-type."""
    targets = {}
    for xref in top.iter("xref"):
        if found := [entries[name] for name in xref.get("rid", "").split() if name in entries]:
            targets[xref] = found
    return targets


def _block_around(element: Element, top: Element) -> Element:
    while element is not top and (parent := element.getparent()) is not None:
        element = parent
        if element.tag in _BLOCKS:
            break
    return element


def _gather(
    element: Element, targets: dict[Element, list[Entry]], pieces: list[str], links: list[Link]
) -> None:
    """Append the element's own text to `pieces`, with a MARK for each citation."""
    if text := element.text:
        pieces.append(text)
    for child in element:
        if child in targets:
            _cite(child, targets, pieces, links)
        elif (tag := child.tag) in _SPECIAL:
            _gather_special(child, tag, targets, pieces, links)
        elif len(child):
            _gather(child, targets, pieces, links)
        elif text := child.text:
            pieces.append(text)
        if text := child.tail:
            pieces.append(text)


def _cite(xref: Element, targets: dict[Element, list[Entry]], pieces: list[str], links: list[Link]) -> None:
    entries = targets[xref]
    if len(xref):
        entries = [entry for inner in xref.iter("xref") for entry in targets.get(inner, ())]
    text = xref.text or ""
    pieces.append(" " + MARK if text[:1] == " " else MARK)
    if text[-1:] == " " and not len(xref):
        pieces.append(" ")
    links.append((text_of(xref), entries))


def _gather_special(
    element: Element, tag: str, targets: dict[Element, list[Entry]], pieces: list[str], links: list[Link]
) -> None:
    if tag == "sup":
        inner: list[str] = []
        _gather(element, targets, inner, links)
        text = "".join(inner).strip()
        before = pieces[-1][-1:] if pieces else ""
        if MARK not in text and (before.isdigit() or before == "."):  # 10³ must not read as 103.
            text = text.translate(_RAISED)
        elif not pieces and text.isalpha():  # the letter that opens a table's footnote
            text += " "
        pieces.append(" " + text if before.isdigit() and MARK in text else text)
    elif tag == "xref":
        glued = not (pieces and pieces[-1][-1:].isspace())
        if not (glued and element.get("ref-type") in _NOTE_TYPES and len(text_of(element)) < 4):
            _gather(element, targets, pieces, links)
    elif tag in FORMULAS or (tag == "alternatives" and any(child.tag in FORMULAS for child in element)):
        pieces.append(f" {formula(element)} " if tag == "disp-formula" else formula(element))
        for xref in element.iter("xref"):
            if xref in targets:
                _cite(xref, targets, pieces, links)
    elif tag == "alternatives":
        _gather(element, targets, pieces, links)
    elif tag not in _NOT_TEXT and (tag not in _FLOATS or (element.tail or "")[:1].isalnum()):
        pieces.append(" ")
