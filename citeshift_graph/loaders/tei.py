"""The TEI that GROBID makes of a PDF."""

import re
from collections import defaultdict
from collections.abc import Iterator

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import fields, safe_xml
from citeshift_graph.loaders.jats import printed
from citeshift_graph.loaders.jats.references import combine
from citeshift_graph.loaders.passages import Citation, Passages, tidy
from citeshift_graph.loaders.records import Document, Kind, Record
from citeshift_graph.loaders.safe_xml import Element, text_of
from citeshift_graph.loaders.sentences import MARK
from citeshift_graph.loaders.source import Source

_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_PASSAGES = ("p", "figDesc", "cell", "note", "item")
_NOT_TEXT = frozenset({*_PASSAGES, "figure", "formula", "listBibl"})
_MARKER = re.compile(r"([(\[,; ]*)(.*?)([)\],;. ]*)", re.DOTALL)
_SURNAME_AND_YEAR = re.compile(r"(\w[\w'’-]+)\b\D{0,60}((?:19|20)\d\d)")
_STANDARD_SECTION = re.compile(
    r"introduction|background|related work|(?:\w+ (?:and|&) )?methods?(?: and materials)?|methodology"
    r"|experiments|results(?: and discussion)?|discussion|conclu\w+(?: .*)?",
    re.IGNORECASE,
)
_LONGEST_MARKER = 300


def recognises(source: Source) -> bool:
    return safe_xml.root_name(source.head) in ("TEI", "teiCorpus")


def read(source: Source) -> Iterator[Document]:
    for tei in safe_xml.elements(source.stream, ["{*}TEI"]):
        safe_xml.drop_namespace(tei)
        document = _document(tei, source.all_sentences)
        if not (document.references or document.record.title or document.record.doi):
            raise InputError(
                f"{source.name} has neither a title nor references. Convert the PDF with GROBID's "
                "processFulltextDocument; a scanned PDF needs OCR first."
            )
        if document.contexts and document.record.year is None:
            source.remark(
                f"{source.name} gives no year of publication, so its sentences fall in no period. Load a "
                "table of papers with its DOI and year, or run GROBID with consolidateHeader=1."
            )
        yield document


def _document(tei: Element, all_sentences: bool) -> Document:
    entries = tei.findall("text//listBibl/biblStruct")
    references = [_record(entry) for entry in entries]
    links = _Links(entries, references)
    passages = Passages(references, all_sentences)
    for paragraph, (block, section) in enumerate(_blocks(tei)):
        pieces: list[str] = []
        citations: list[Citation] = []
        _gather(block, links, pieces, citations)
        if citations or all_sentences:
            passages.add(tidy("".join(pieces)), citations, section, paragraph)
    return Document(Kind.TEI, _own_record(tei), 0, references, passages.contexts, passages.others)


def _own_record(tei: Element) -> Record:
    description = tei.find("teiHeader/fileDesc/sourceDesc/biblStruct")
    stated = Record(
        title=text_of(tei.find("teiHeader/fileDesc/titleStmt/title")),
        year=_year(tei.find("teiHeader/fileDesc/publicationStmt/date")),
    )
    return stated if description is None else combine(stated, _record(description))


def _year(date: Element | None) -> int | None:
    return None if date is None else fields.year(date.get("when") or text_of(date))


def _record(entry: Element) -> Record:
    ids = {idno.get("type", "").lower(): text_of(idno) for idno in entry.iter("idno")}
    title = text_of(entry.find("analytic/title"))
    journal = text_of(entry.find("monogr/title[@level='j']"))
    venue = journal or text_of(entry.find("monogr/title"))
    if not title and not journal:  # a book or a report
        title, venue = venue, text_of(entry.find("monogr/imprint/publisher"))
    people = (
        entry.findall("analytic/author") or entry.findall("monogr/author") or entry.findall("monogr/editor")
    )
    pages = entry.find("monogr/imprint/biblScope[@unit='page']")
    addresses = " ".join(pointer.get("target", "") for pointer in entry.iter("ptr"))
    record = Record(
        pmid=fields.pmid(ids.get("pmid", "")),
        doi=fields.doi(ids.get("doi", "")) or fields.find_doi(f"{ids.get('', '')} {addresses}"),
        pmcid=fields.pmcid(ids.get("pmcid", "")),
        title=title,
        authors=tuple(name for person in people for name in map(_name, person.iter("persName")) if name),
        year=_year(entry.find("monogr/imprint/date")),
        venue=venue,
        volume=text_of(entry.find("monogr/imprint/biblScope[@unit='volume']")),
        page="" if pages is None else fields.first_page(pages.get("from") or text_of(pages)),
    )
    raw = text_of(entry.find("note[@type='raw_reference']"))
    if title or venue:
        return combine(record, printed.ids(raw))
    return combine(record, printed.parse(raw or fields.clean(" ".join(map(str, entry.itertext())))))


def _name(name: Element) -> str:
    given = " ".join(filter(None, map(text_of, name.iterchildren("forename"))))
    return ", ".join(filter(None, (text_of(name.find("surname")), given)))


class _Links:
    """Finds the reference of a marker. GROBID leaves many markers without a target."""

    def __init__(self, entries: list[Element], references: list[Record]) -> None:
        self._by_id = {entry.get(_XML_ID): i for i, entry in enumerate(entries)}
        self._by_name: dict[tuple[str, str], list[int]] = defaultdict(list)
        for i, record in enumerate(references):
            if record.authors:
                self._by_name[record.authors[0].partition(",")[0].lower(), str(record.year)].append(i)

    def works(self, ref: Element, marker: str) -> list[int]:
        """Its targets or, with none, the only reference with that first author and year."""
        if target := ref.get("target"):
            names = (name.lstrip("#") for name in target.split())
            return [self._by_id[name] for name in names if name in self._by_id]
        named = _SURNAME_AND_YEAR.fullmatch(marker)
        candidates = self._by_name.get((named[1].lower(), named[2]), []) if named else []
        return candidates if len(candidates) == 1 else []


def _blocks(tei: Element) -> Iterator[tuple[Element, str]]:
    """Each passage with its outermost section. GROBID's divisions are flat; their numbers give the levels."""
    for block in tei.iterfind("teiHeader/profileDesc/abstract//p"):
        yield block, "Abstract"
    homes: dict[str | None, str] = {}
    for part in (*tei.iterfind("text/body"), *tei.iterfind("text/back")):
        section, number = "", ""
        for top in part:
            if top.tag != "div":
                home = homes.get(top.get(_XML_ID), "")
                yield from ((block, home) for block in top.iter(*_PASSAGES))
            elif top.get("type") != "references":
                head = top.find("head") if part.tag == "body" else top.find(".//head")
                level = "" if head is None else head.get("n", "").partition(".")[0]
                if part.tag == "back" or _opens_section(text_of(head), level, section, number):
                    section, number = text_of(head), level
                for ref in top.iter("ref"):
                    homes.setdefault(ref.get("target", "").lstrip("#"), section)
                yield from ((block, section) for block in top.iter(*_PASSAGES))


def _opens_section(title: str, level: str, section: str, number: str) -> bool:
    """Without numbers, a heading that follows "Methods" or its like is taken for a subsection's."""
    if level:
        return level != number
    if _STANDARD_SECTION.fullmatch(title):
        return True
    divided = _STANDARD_SECTION.fullmatch(section) and section.lower() not in ("introduction", "background")
    return bool(title) and not (number or divided)


def _gather(element: Element, links: _Links, pieces: list[str], citations: list[Citation]) -> None:
    pieces.append(element.text or "")
    for child in element:
        if child.tag == "ref" and child.get("type") == "bibr":
            marker = text_of(child)
            before, core, after = _split_marker(marker)
            works = links.works(child, core) if core else []
            pieces.append(before + MARK + after if works else marker)
            if works:
                citations.append((core, works))
        elif child.tag in _NOT_TEXT or child.tag == "lb":
            pieces.append(" ")
        elif child.tag != "ref" or child.get("type") != "foot":
            _gather(child, links, pieces, citations)
            pieces.append(" " if child.tag == "s" else "")
        pieces.append(child.tail or "")


def _split_marker(marker: str) -> tuple[str, str, str]:
    """GROBID's markers take in the punctuation around them, as in "[3," and "Wu et al., 2014)"."""
    parts = _MARKER.fullmatch(marker) if len(marker) < _LONGEST_MARKER else None
    if parts is None:
        return "", marker, ""
    before, core, after = parts.groups()
    if core.count("(") > core.count(")") and after.startswith(")"):
        return before, core + ")", after[1:]
    return before, core, after
