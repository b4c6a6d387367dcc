"""Plain tables of papers, of citations, of MeSH headings, and of ids (PMC-ids.csv)."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator

from msgspec.structs import replace

from citeshift_graph.loaders import fields, names, table
from citeshift_graph.loaders.cells import known, plain
from citeshift_graph.loaders.grouping import grouped
from citeshift_graph.loaders.medline import starred_heading
from citeshift_graph.loaders.records import Document, Heading, Kind, Record
from citeshift_graph.loaders.remarks import expecting_references, tell_flaws
from citeshift_graph.loaders.source import Source
from citeshift_graph.loaders.table import Table
from citeshift_graph.loaders.table_ids import TableIds, listed, record, split

# Column names, each with the kind of id that it promises.
_IDS = {
    "pmid": "pmid",
    "pubmedid": "pmid",
    "idspmid": "pmid",
    "pmcid": "pmcid",
    "doi": "doi",
    "id": "",
    "paperid": "",
}
_ID_SUFFIXES = {"": "", "id": "", "paper": "", "paperid": "", "pmid": "pmid", "doi": "doi", "pmcid": "pmcid"}
_CITING = {f"citing{suffix}": kind for suffix, kind in _ID_SUFFIXES.items()}
_CITED = {f"cited{suffix}": kind for suffix, kind in _ID_SUFFIXES.items()} | {"referenced": ""}
_TITLE = ("title", "papertitle", "articletitle", "displayname")
_YEAR = ("year", "publicationyear", "pubyear", "date", "publicationdate")
_VENUE = (
    "venue",
    "journal",
    "journaltitle",
    "journalbook",
    "sourcetitle",
    "primarylocationsourcedisplayname",
)
_AUTHORS = ("authors", "author", "authorshipsauthordisplayname")
_HEADING = ("descriptor", "descriptorname", "heading", "meshheading", "meshterm", "mesh")
_HEADING_UI = ("descriptorui", "meshui", "meshid", "ui")
_DESCRIPTOR_UI = re.compile(r"D[0-9]{6}(?:[0-9]{3})?")
_PROSE = re.compile(r"readme[^/]*$|\.(?:md|rst|py|r|ipynb|jsonl?|html?)$", re.IGNORECASE)
_COMPACT_DATE = re.compile(r"([0-9]{4})[01][0-9][0-3][0-9]")
_TOTALS = ("total", "totals", "sum", "grand total")  # a spreadsheet's last row
_OWN = "+"  # Marks a further id of the citing work among the works that it cites.
_ADVICE = "Load a table of citations with it, with the columns citing and cited."

Reader = Callable[[Source, Table, TableIds, Counter[str]], Iterator[Document]]


def recognises(source: Source) -> bool:
    return not _PROSE.search(source.name) and table.header_of(source, _is_header) is not None


def read(source: Source) -> Iterator[Document]:
    rows = Table(source, _is_header, "the columns of a table of papers, citations or headings")
    flaws: Counter[str] = Counter()
    if reader := _reader(rows.columns):
        documents = reader(source, rows, TableIds(source, flaws), flaws)
        if first := next(documents, None):
            yield first
            yield from documents
        else:
            source.remark(f"{source.name} has no rows that name a work.")
    tell_flaws(source, flaws)


def _is_header(columns: Collection[str]) -> bool:
    return _reader(columns) is not None


def _reader(columns: Collection[str]) -> Reader | None:
    def has(choices: Collection[str]) -> bool:
        return any(name in choices for name in columns)

    if has(_CITING) and has(_CITED):
        return _citations
    if has(_TITLE) and (has(_IDS) or (has(_YEAR) and has(_AUTHORS))):
        return _papers
    if has(_IDS) and has(_HEADING + _HEADING_UI):
        return _headings
    return _id_table if len({_IDS.get(name) for name in columns} & {"pmid", "pmcid", "doi"}) > 1 else None


def _column(rows: Table, *choices: str) -> Callable[[list[str]], str]:
    at = rows.index(*choices)
    return (lambda _: "") if at is None else (lambda row: known(row[at]))


def _places(rows: Table, kinds: dict[str, str]) -> list[tuple[int, str]]:
    return [(rows.columns.index(name), kind) for name, kind in kinds.items() if name in rows.columns]


def _id_reader(rows: Table, ids: TableIds, kinds: dict[str, str]) -> Callable[[list[str]], list[str]]:
    """A function from a row to its ids, in the order of `kinds`."""
    places = _places(rows, kinds)
    return lambda row: [id_ for at, kind in places if (id_ := ids.read(row[at], kind))]


def _citations(source: Source, rows: Table, ids: TableIds, flaws: Counter[str]) -> Iterator[Document]:
    from_nih = {"citing", "referenced"} <= set(rows.columns)
    citing_ids = _id_reader(rows, ids, {"citing": "number"} if from_nih else _CITING)
    cited_kinds = {"referenced": "number"} if from_nih else _CITED
    cited_ids = _id_reader(rows, ids, cited_kinds)
    (first, kind), *others = _places(rows, cited_kinds)

    def cited_works(row: list[str]) -> list[str]:
        if others:
            return ["\t".join(work)] if (work := cited_ids(row)) else []
        return [id_ for cell in listed(row[first], kind) if (id_ := ids.read(cell, kind))]

    def pairs() -> Iterator[tuple[str, str]]:
        for row in rows:
            if (citing := citing_ids(row)) and (cited := cited_works(row)):
                for work in cited:
                    yield citing[0], work
                for other_id in citing[1:]:
                    yield citing[0], _OWN + other_id
            else:
                flaws["rows skipped for lack of a citing or a cited id"] += 1

    for citing, values in grouped(pairs(), alias_mark=_OWN):
        yield Document(
            Kind.CITATION_TABLE,
            record(citing, *(value[1:] for value in values if value[0] == _OWN)),
            references=[record(*value.split("\t")) for value in values if value[0] != _OWN],
        )
    if ids.own_are_numbers:
        source.remark(
            f"{source.name}: its numbers are read as ids of its own, which a papers table gives in its "
            "column id. If they are PMIDs, name the columns citing_pmid and cited_pmid."
        )


def _papers(source: Source, rows: Table, ids: TableIds, flaws: Counter[str]) -> Iterator[Document]:
    ids_of = _id_reader(rows, ids, _IDS | {"id": "work"} if "referencedworks" in rows.columns else _IDS)
    title, describe = _column(rows, *_TITLE), _describer(rows, flaws)
    # OpenAlex's CSV and iCite's table list what each paper cites.
    from_icite = "citedby" in rows.columns and "pmid" in rows.columns and "references" in rows.columns
    cited, kind = (
        _column(rows, "references" if from_icite else "referencedworks"),
        "pmid" if from_icite else "work",
    )

    def documents() -> Iterator[Document]:
        for row in rows:
            if row[0].lower() in _TOTALS and not title(row):
                continue
            own = ids_of(row)
            paper = describe(record(*own), row)
            if own or paper.title:
                references = (ids.read(id_, kind) for id_ in split(cited(row)))
                yield Document(Kind.PAPER_TABLE, paper, references=[record(id_) for id_ in references if id_])
            else:
                flaws["rows skipped for lack of an id and a title"] += 1

    if rows.index("id", "paperid") is not None and rows.index("references", "idsopenalex") is None:
        return documents()  # Ids of its own are there for a citations table to use.
    return expecting_references(source, documents(), _ADVICE)


def _year(cells: list[str], flaws: Counter[str]) -> int | None:
    """From the first cell that tells it. A date with two digits for its year does not."""
    for cell in map(table.whole, cells):
        if year := fields.year(date[1] if (date := _COMPACT_DATE.fullmatch(cell)) else cell):
            return year
    flaws["years left unknown because they are not written with four digits"] += any(cells)
    return None


def _describer(rows: Table, flaws: Counter[str]) -> Callable[[Record, list[str]], Record]:
    title, venue, authors = (_column(rows, *choices) for choices in (_TITLE, _VENUE, _AUTHORS))
    dates = [_column(rows, name) for name in _YEAR if name in rows.columns]
    volume = _column(rows, "volume", "bibliovolume")
    page = _column(rows, "page", "pages", "firstpage", "bibliofirstpage")
    return lambda work, row: replace(
        work,
        title=plain(title(row)),
        authors=names.from_list(plain(authors(row))),
        year=_year([date(row) for date in dates], flaws),
        venue=plain(venue(row)),
        volume=table.whole(fields.clean(volume(row))),
        page=fields.first_page(table.whole(page(row))),
    )


def _headings(source: Source, rows: Table, ids: TableIds, flaws: Counter[str]) -> Iterator[Document]:
    ids_of = _id_reader(rows, ids, _IDS)
    name, ui = _column(rows, *_HEADING), _column(rows, *_HEADING_UI)
    major = _column(rows, "major", "majortopic", "majortopicyn", "ismajortopic", "ismajor")

    def pairs() -> Iterator[tuple[str, str]]:
        for row in rows:
            if (work := ids_of(row)) and (name(row) or ui(row)):
                star = "*" if table.whole(major(row)).lower() in ("y", "yes", "true", "t", "1", "*") else ""
                yield work[0], "\t".join((fields.clean(name(row)), fields.clean(ui(row)), star, *work))
            else:
                flaws["rows skipped for lack of an id or a heading"] += 1

    for _, values in grouped(pairs()):
        entries = [value.split("\t") for value in values]
        starred: dict[tuple[str, str], bool] = {}
        for cell, own_ui, star, *_ in entries:
            for heading in _headings_in(cell, own_ui):
                key = heading.name, heading.ui
                starred[key] = starred.get(key, False) or heading.major or bool(star)
        yield Document(
            Kind.ENRICHMENT,
            record(*(id_ for entry in entries for id_ in entry[3:])),
            headings=[Heading(*key, is_major) for key, is_major in starred.items() if any(key)],
        )


def _headings_in(cell: str, ui: str) -> Iterator[Heading]:
    """A cell may list several headings, with stars and qualifiers, or hold a descriptor's id."""
    parts = re.split("[;|]", cell)
    for heading in map(starred_heading, parts):
        if _DESCRIPTOR_UI.fullmatch(heading.name):
            yield Heading(ui=heading.name, major=heading.major)
        else:
            yield replace(heading, ui=ui if len(parts) == 1 else "")


def _id_table(source: Source, rows: Table, ids: TableIds, flaws: Counter[str]) -> Iterator[Document]:
    ids_of, describe = _id_reader(rows, ids, _IDS), _describer(rows, flaws)
    for row in rows:
        if work := ids_of(row):
            yield Document(Kind.ENRICHMENT, describe(record(*work), row))
        else:
            flaws["rows skipped for lack of an id"] += 1
