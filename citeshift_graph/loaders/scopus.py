"""Scopus exports as CSV."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

from citeshift_graph.loaders import fields, names, scopus_references, table
from citeshift_graph.loaders.cells import known, plain
from citeshift_graph.loaders.records import Document, Kind, Record
from citeshift_graph.loaders.remarks import expecting_references, tell_flaws
from citeshift_graph.loaders.source import Source

_ADVICE = 'Export again as CSV, with "Include references" ticked under "Other information".'
_EID = re.compile(r"2-s2\.0-[0-9]+")
_AUTHOR_ID = re.compile(r" \(\d+\)")
_FULL_CELL = range(32_400, 32_768)  # A spreadsheet's cell holds 32,767 characters.


def recognises(source: Source) -> bool:
    return table.header_of(source, _is_header) is not None


def read(source: Source) -> Iterator[Document]:
    return expecting_references(source, _documents(source), _ADVICE)


def source_id(text: str) -> str:
    """The id of the first EID in a text, such as a link."""
    found = _EID.search(text)
    return f"scopus:{found[0]}" if found else ""


def _is_header(columns: Collection[str]) -> bool:
    marks = {"sourcetitle", "references", "link", "artno", "pagestart"}.intersection(columns)
    return "title" in columns and ("eid" in columns or ("sourcetitle" in marks and len(marks) > 1))


def _documents(source: Source) -> Iterator[Document]:
    flaws: Counter[str] = Counter()
    rows = table.Table(source, _is_header, "Scopus's column names", wide_rows=True)
    for cells in rows:
        row = dict(zip(rows.columns, map(known, cells), strict=False))
        if any(cells[len(rows.columns) :]):
            row = _realigned(row, cells)
            flaws["rows with too many cells, of which only what could be told was read"] += 1
        record = _record(row)
        if not (record.source_id or record.doi or record.title):
            flaws["rows skipped for lack of an id and a title"] += 1
            continue
        cited = row.get("references", "")
        flaws["reference lists that fill a spreadsheet cell and may be cut short"] += len(cited) in _FULL_CELL
        yield Document(
            Kind.SCOPUS,
            record,
            references=scopus_references.parse(cited),
            retracted=row.get("documenttype", "").lower() == "retracted",
        )
    tell_flaws(source, flaws)


def _realigned(row: dict[str, str], cells: list[str]) -> dict[str, str]:
    """Scopus leaves some quotation marks unescaped, which shifts all the cells after them."""
    intact = row if re.fullmatch("[0-9]{4}", row.get("year", "")) else {"authors": row.get("authors", "")}
    cited = max(cells, key=scopus_references.years_in)
    return intact | {
        "eid": next(filter(_EID.fullmatch, reversed(cells)), ""),
        "references": cited if "references" in row and scopus_references.years_in(cited) > 2 else "",
        "pubmedid": "",
        "documenttype": "",
    }


def _record(row: dict[str, str]) -> Record:
    def value(column: str) -> str:
        return table.whole(plain(row.get(column, "")))

    authors = _AUTHOR_ID.sub("", value("authorfullnames")) or value("authors")
    return Record(
        pmid=fields.pmid(value("pubmedid")),
        doi=fields.doi(row.get("doi", "")),
        source_id=source_id(value("eid") or value("link")),
        title=value("title"),
        authors=() if authors.startswith("[No author") else _authors(authors),
        year=fields.year(value("year")),
        venue=value("sourcetitle"),
        volume=value("volume"),
        page=fields.first_page(value("pagestart") or value("artno")),
    )


def _authors(cell: str) -> tuple[str, ...]:
    if ";" not in cell:
        authors, rest = scopus_references.old_authors(cell + ", ")
        if not rest:
            return authors
    return names.from_list(cell)
