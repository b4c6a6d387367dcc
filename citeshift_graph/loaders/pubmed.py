"""PubMed XML: baseline and update files, efetch results and the MEDLINE files before 2017."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from citeshift_graph.loaders import fields, safe_xml
from citeshift_graph.loaders.fields import clean
from citeshift_graph.loaders.jats import printed
from citeshift_graph.loaders.records import Document, Heading, Kind, Record
from citeshift_graph.loaders.remarks import expecting_references, tell_flaws
from citeshift_graph.loaders.safe_xml import Element
from citeshift_graph.loaders.source import Source

_RECORDS = ("PubmedArticle", "PubmedBookArticle", "MedlineCitation", "DeleteCitation", "DeleteDocument")
_ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet", "MedlineCitationSet", *_RECORDS)
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|spr|sum|fal|aut|win)[a-z]{0,6}"
# "J Theor Biol. 1967 Aug;16(2):187-211", as NLM writes the references that it has matched.
_SHORT_CITATION = re.compile(
    rf"([^.;]+)\. (\d{{4}})(?:[ /-]{{0,3}}(?:{_MONTH}|\d{{1,4}})){{0,6}} ?"
    r"(?:;([^(:]*)[^:]*)?(?::(\w*)[^\s/]*)?"
)
_ADVICE = (
    "PubMed lists them only for articles whose publishers deposit them. "
    "To get citations, load full texts (`citeshift fetch`) or NIH's Open Citation Collection."
)

Children = dict[str, Element]


def recognises(source: Source) -> bool:
    return safe_xml.root_name(source.head) in _ROOTS


def read(source: Source) -> Iterator[Document]:
    return expecting_references(source, _documents(source), _ADVICE)


def revision(pmid_version: str, date: str) -> int:
    """Orders PubMed's accounts of one PMID: by its version, then by the date revised (YYYYMMDD)."""
    version = int(pmid_version) if re.fullmatch("[0-9]{1,4}", pmid_version) else 1
    return version * 10**8 + (int(date) if re.fullmatch("[0-9]{8}", date) else 0)


def real_title(*candidates: str) -> str:
    """The first that is not NLM's placeholder for an untranslated title."""
    return next(
        (title for title in candidates if title.strip("[].").lower() not in ("", "not available")), ""
    )


def _documents(source: Source) -> Iterator[Document]:
    flaws: Counter[str] = Counter()
    for element in safe_xml.elements(source.stream, _RECORDS):
        if element.tag.startswith("Delete"):
            pmids = (fields.pmid(_text(pmid)) for pmid in element.iterchildren("PMID"))
            yield from (Document(Kind.DELETION, Record(pmid=pmid)) for pmid in pmids if pmid)
        elif (document := _document(element)).record.pmid:
            yield document
        else:
            flaws["records skipped for lack of a PMID"] += 1
    tell_flaws(source, flaws)


def _children(element: Element | None) -> Children:
    """The last child of each name. One pass costs less than a `find` for each."""
    return {} if element is None else {child.tag: child for child in element}


def _items(element: Element | None) -> Iterable[Element]:
    return () if element is None else element


def _text(element: Element | None) -> str:
    if element is None:
        return ""
    return clean("".join(map(str, element.itertext())) if len(element) else element.text or "")


def _document(element: Element) -> Document:
    outer = _children(element)
    citation = _children(outer.get("MedlineCitation", outer.get("BookDocument", element)))
    data = outer.get("PubmedData", outer.get("PubmedBookData"))
    article = _children(citation.get("Article")) or citation
    corrections = list(_items(citation.get("CommentsCorrectionsList")))
    holder = outer.get("BookDocument", data)
    references = [] if holder is None else [_listed(entry) for entry in holder.iter("Reference")]
    references = references or [_cited(note) for note in corrections if note.get("RefType") == "Cites"]
    date = _children(citation.get("DateRevised"))
    pmid = citation.get("PMID")
    return Document(
        Kind.PUBMED,
        _record(citation, article, _ids(_children(data).get("ArticleIdList"))),
        revision(
            "" if pmid is None else pmid.get("Version", ""),
            "".join(_text(date.get(part)).zfill(2) for part in ("Year", "Month", "Day")),
        ),
        references=[reference for reference in references if reference != Record()],
        headings=[h for entry in _items(citation.get("MeshHeadingList")) if (h := _heading(entry))],
        retracted=any(note.get("RefType") == "RetractionIn" for note in corrections)
        or any(kind.text == "Retracted Publication" for kind in _items(article.get("PublicationTypeList"))),
    )


def _ids(id_list: Element | None) -> dict[str | None, str]:
    return {item.get("IdType", "pubmed"): item.text or "" for item in _items(id_list)}


def _record(citation: Children, article: Children, ids: dict[str | None, str]) -> Record:
    journal, book = _children(article.get("Journal")), _children(article.get("Book"))
    issue = _children(journal.get("JournalIssue")) or book
    date = _children(article.get("ContributionDate", issue.get("PubDate")))
    pages = _children(article.get("Pagination"))
    locations = _electronic_locations(citation.get("Article"))
    other_id = _text(citation.get("OtherID"))
    return Record(
        pmid=fields.pmid(_text(citation.get("PMID"))),
        doi=fields.doi(ids.get("doi", "")) or fields.doi(locations.get("doi", "")),
        pmcid=fields.pmcid(ids.get("pmc") or (other_id.split()[0] if other_id.startswith("PMC") else "")),
        title=real_title(
            _text(article.get("ArticleTitle")),
            _text(article.get("VernacularTitle")),
            _text(book.get("BookTitle")),
        ),
        authors=_authors(article.get("AuthorList", book.get("AuthorList"))),
        # The issue's year, not the day it went online: reference lists and PubMed itself cite that one.
        year=fields.year(_text(date.get("Year", date.get("MedlineDate")))),
        venue=_text(journal.get("Title", journal.get("ISOAbbreviation", book.get("BookTitle")))),
        volume=_text(issue.get("Volume")),
        page=fields.first_page(_text(pages.get("StartPage", pages.get("MedlinePgn"))))
        or article_number(locations.get("pii", "")),
    )


def article_number(publisher_item_id: str) -> str:
    """Journals without pages give their article number as the item id; others give a long code."""
    return publisher_item_id if re.fullmatch(r"[A-Za-z]{0,5}[0-9]{1,7}", publisher_item_id) else ""


def _electronic_locations(article: Element | None) -> dict[str | None, str]:
    found = () if article is None else article.iterchildren("ELocationID")
    return {place.get("EIdType"): _text(place) for place in found if place.get("ValidYN") != "N"}


def _authors(author_list: Element | None) -> tuple[str, ...]:
    names = []
    for author in _items(author_list):
        parts = _children(author)
        surname = _text(parts.get("LastName", parts.get("CollectiveName")))
        given = _text(parts.get("ForeName", parts.get("Initials")))
        if surname and author.get("ValidYN") != "N":
            names.append(f"{surname}, {given}" if given else surname)
    return tuple(names)


def _heading(entry: Element) -> Heading | None:
    descriptor = next(entry.iterchildren("DescriptorName"), None)
    if descriptor is None:
        return None
    name, ui = _text(descriptor), clean(descriptor.get("UI", ""))
    # A star on a qualifier also makes the heading a major topic, as in PubMed's own search.
    return Heading(name, ui, any(part.get("MajorTopicYN") == "Y" for part in entry)) if name or ui else None


def _listed(reference: Element) -> Record:
    parts = _children(reference)
    return _reference(_text(parts.get("Citation")), _ids(parts.get("ArticleIdList")))


def _cited(note: Element) -> Record:
    parts = _children(note)
    return _reference(_text(parts.get("RefSource")), {"pubmed": _text(parts.get("PMID"))})


def _reference(citation: str, ids: dict[str | None, str]) -> Record:
    pmid = fields.pmid(ids.get("pubmed", ""))
    doi = fields.doi(ids.get("doi", ""))
    pmcid = fields.pmcid(ids.get("pmc") or ids.get("pmcid", ""))
    if short := _SHORT_CITATION.fullmatch(citation):
        venue, year, volume, page = short.groups("")
        return Record(pmid, doi, pmcid, year=fields.year(year), venue=venue, volume=volume.strip(), page=page)
    parsed = printed.parse(citation)
    return replace(parsed, pmid=pmid or parsed.pmid, doi=doi or parsed.doi, pmcid=pmcid or parsed.pmcid)
