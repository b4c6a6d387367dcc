"""Web of Science exports: plain text and tab-delimited."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from citeshift_graph.loaders import fields, table, text
from citeshift_graph.loaders.cells import known, plain
from citeshift_graph.loaders.fields import clean
from citeshift_graph.loaders.names import from_surname_first
from citeshift_graph.loaders.records import Document, Kind, Record
from citeshift_graph.loaders.remarks import expecting_references, tell_flaws
from citeshift_graph.loaders.source import Source

_START = re.compile(r"^(?:FN .*\s+VR \d|PT [A-Z]\s*\n[A-Z][A-Z0-9] [^ ])", re.MULTILINE)
_ADVICE = 'Export again from the Core Collection, with the content "Full Record and Cited References".'
_LISTS = ("AU", "AF", "CA", "GP", "CR")
_TAG_OF_COLUMN = {  # The Excel export spells the tags out.
    "authors": "AU",
    "authorfullnames": "AF",
    "groupauthors": "CA",
    "articletitle": "TI",
    "sourcetitle": "SO",
    "documenttype": "DT",
    "citedreferences": "CR",
    "publicationyear": "PY",
    "volume": "VL",
    "startpage": "BP",
    "articlenumber": "AR",
    "doi": "DI",
    "pubmedid": "PM",
    "utuniquewosid": "UT",
    "utuniqueid": "UT",
}
_IDS_START = re.compile(r"(?:^|, )(?=DOI[ :]|PMID |ARTN |UNSP |PII )")
_VOLUME = re.compile(r"[Vv]([A-Z]?\d\S*|[IVXL]+)(?i: (?:Suppl|Pt|Spec).*| [A-Z])?")
_PAGE = re.compile(r"P(\d\S*)|p\[?([A-Za-z]{0,6}[\d.-]\S*|[A-Zivxl]+)")
_YEAR = re.compile(r"[0-9]{4}")
_ARTICLE_NUMBER = re.compile(r"\b(?:ARTN|UNSP) (\w+)")
_PMID = re.compile(r"\bPMID (\d+)")

Entry = dict[str, list[str]]


def recognises(source: Source) -> bool:
    return _is_tagged(source) or table.header_of(source, _is_header) is not None


def read(source: Source) -> Iterator[Document]:
    return expecting_references(source, _documents(source), _ADVICE)


def source_id(accession_number: str) -> str:
    """ "WOS:000123" and the older "ISI:000123" are "wos:000123"."""
    number = re.sub(r"(?i)^(?:WOS|ISI):?", "", accession_number)
    return f"wos:{number}" if number else ""


def _is_tagged(source: Source) -> bool:
    return bool(_START.search(text.head_text(source.head)[:1000]))


def _is_header(columns: Collection[str]) -> bool:
    if "ti" in columns:
        return "au" in columns and ("pt" in columns or "ut" in columns or "cr" in columns)
    return "articletitle" in columns and ("utuniquewosid" in columns or "utuniqueid" in columns)


def _documents(source: Source) -> Iterator[Document]:
    flaws: Counter[str] = Counter()
    for entry in _tagged(text.lines(source), flaws) if _is_tagged(source) else _rows(source):
        document = _document(entry)
        if document.record.source_id or document.record.doi or document.record.title:
            yield document
        else:
            flaws["records skipped for lack of an id and a title"] += 1
    tell_flaws(source, flaws)


def _tagged(lines: Iterable[str], flaws: Counter[str]) -> Iterator[Entry]:
    entry: Entry = {}
    values: list[str] = []
    for line in lines:
        tag = line[:3].rstrip()
        if not tag and values and values[-1].rstrip().endswith(", DOI") and line.lstrip().startswith("10."):
            values[-1] += line  # A reference wrapped before its DOI is still one reference.
        elif not tag:
            values.append(line)
        elif tag == "ER" or (tag == "PT" and "PT" in entry):
            yield entry
            entry, values = {"PT": []} if tag == "PT" else {}, []
        elif len(tag) == 2 and tag not in ("FN", "VR", "EF"):
            values = entry.setdefault(tag, [])
            values.append(line[3:])
        else:
            values = []
    if entry:
        flaws["records skipped because the file ends within them"] += 1


def _rows(source: Source) -> Iterator[Entry]:
    for row in table.Table(source, _is_header, "Web of Science's field tags", stray_quotes=True).named():
        tagged = ((_TAG_OF_COLUMN.get(column) or column.upper(), cell) for column, cell in row.items())
        yield {
            tag: cell.split("; ") if tag in _LISTS else [table.whole(cell)]
            for tag, cell in tagged
            if known(cell)
        }


def _document(entry: Entry) -> Document:
    def value(tag: str) -> str:
        return clean(" ".join(entry.get(tag, ())))

    def items(*tags: str) -> list[str]:
        return [item for item in map(clean, next(filter(None, map(entry.get, tags)), [])) if item]

    accession_number = value("UT")
    record = Record(
        pmid=fields.pmid(
            value("PM") or (accession_number if accession_number.startswith("MEDLINE:") else "")
        ),
        doi=fields.doi(value("DI")),
        source_id=source_id(accession_number),
        title=plain(value("TI")),
        authors=tuple(from_surname_first(n) for n in items("AF", "AU", "CA", "GP") if n != "[Anonymous]"),
        year=fields.year(value("PY") or value("EY") or value("EA")),
        venue=plain(value("SO")),
        volume=value("VL"),
        page=fields.first_page(value("BP") or value("AR")),
    )
    return Document(
        Kind.WOS,
        record,
        references=[reference(cited) for cited in items("CR")],
        retracted="retracted publication" in value("DT").lower(),
    )


def reference(cited: str) -> Record:
    """Reads "Author, Year, SOURCE, V45, P425, DOI 10.2307/2667105", of which any part may be missing."""
    description, ids = (*_IDS_START.split(cited, maxsplit=1), "")[:2]
    parts = [part for piece in description.split(", ") if (part := piece.strip())]
    year_at = next((at for at, part in enumerate(parts[:3]) if _YEAR.fullmatch(part)), None)
    if year_at is None:
        author, year, rest = (parts[0], None, parts[1:]) if len(parts) > 1 else ("", None, [])
    else:
        author, year, rest = ", ".join(parts[:year_at]), fields.year(parts[year_at]), parts[year_at + 1 :]
    venue: list[str] = []
    volume = page = ""
    for part in rest:
        if not volume and (found := _VOLUME.fullmatch(part)):
            volume = found[1].lstrip("0")
        elif not page and (found := _PAGE.fullmatch(part)):
            page = fields.first_page(found[1] or found[2])
        elif not volume and not page:
            venue.append(part)
    if author.startswith("*"):  # an organisation
        author = author[1:].strip()
    else:
        author = "" if author.lower() == "[anonymous]" else from_surname_first(author, spelt_out=True)
    return Record(
        pmid=fields.pmid(found[1]) if (found := _PMID.search(ids)) else "",
        doi=_doi(ids),
        authors=(author,) if author else (),
        year=year,
        venue=", ".join(venue),
        volume=volume,
        page=page or (found[1] if (found := _ARTICLE_NUMBER.search(ids)) else ""),
        text="" if venue else cited,
    )


def _doi(ids: str) -> str:
    """Of the several that may stand in brackets, the first that is not a preprint's."""
    dois = [doi.removesuffix(";epub") for part in ids.split(", ") if (doi := fields.find_doi(part))]
    return min(dois, key=lambda doi: doi.startswith("10.48550/"), default="")
