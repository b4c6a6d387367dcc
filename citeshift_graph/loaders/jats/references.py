"""One citation element as a record."""

import re
from urllib.parse import unquote

from lxml import etree
from msgspec import structs

from citeshift_graph.loaders import fields
from citeshift_graph.loaders.jats import printed
from citeshift_graph.loaders.jats.markup import FORMULAS, STYLES, formula, line, person
from citeshift_graph.loaders.records import Record
from citeshift_graph.loaders.safe_xml import Element, text_of

_HREF = "{http://www.w3.org/1999/xlink}href"
_FIELDS = frozenset(
    {
        *("article-title", "chapter-title", "part-title", "data-title", "trans-title", "source", "conf-name"),
        *("publisher-name", "year", "volume", "fpage", "elocation-id", "page-range"),
    }
)
_UNUSED = frozenset({"lpage", "issue", "month", "day", "etal", "publisher-loc"})
_LINKS = ("pub-id", "object-id", "ext-link", "uri")
_ID_KINDS = {
    "pmid": "pmid",
    "pubmed": "pmid",
    "medline": "medline",
    "doi": "doi",
    "pmcid": "pmcid",
    "pmc": "pmcid",
}
_NORMAL_FORMS = {"pmid": fields.pmid, "doi": fields.doi, "pmcid": fields.pmcid}
_WHOLE_WORKS = frozenset({"book", "software", "thesis", "report", "web", "webpage", "gov", "standard"})
_QUERY_FIELD = re.compile(r"(?:^|[?&])([a-z_]+)=")


def record(citation: Element) -> Record:
    """From its tags, and for what they leave out, from its links and its words."""
    tagged: dict[str, str] = {}
    authors: list[str] = []
    editors: list[str] = []
    loose = citation.tag != "element-citation"
    for child in citation:
        tag = child.tag
        if tag in _FIELDS:
            if tag not in tagged:
                tagged[tag] = line(child)
        elif tag in _UNUSED:
            continue
        elif tag == "person-group":
            role = child.get("person-group-type")
            _add_names(child, authors if role is None or "author" in role or role == "inventor" else editors)
        elif tag in _LINKS:
            _add_link(child, tagged)
        elif tag == "name" or tag == "string-name":
            authors.append(_name(child))
        elif tag == "collab":
            authors.append(line(child))
        else:
            loose = True
            for link in child.iter(*_LINKS) if len(child) else ():
                _add_link(link, tagged)

    get = tagged.get
    title = get("article-title") or get("chapter-title") or get("part-title") or get("data-title") or ""
    venue = get("source") or get("conf-name") or ""
    if not title:
        title = get("trans-title", "")
    if not title and venue and _is_whole_work(citation, tagged):
        title, venue = venue, get("publisher-name", "")
    page = get("fpage") or get("elocation-id") or get("page-range") or ""
    found = Record(
        get("pmid", ""),
        get("doi", ""),
        get("pmcid", ""),
        "",
        title.rstrip(".,"),
        tuple(filter(None, authors or editors)),
        fields.year(get("year", "")),
        venue.rstrip(","),
        get("volume", ""),
        "" if page.startswith("10.") else fields.first_page(page),
    )
    if not (title or venue) or (loose and not (found.authors and found.year)):
        return _from_words(citation, found, get("scholar", ""))
    if loose and not (found.pmid and found.doi):
        text = etree.tostring(citation, method="text", encoding="unicode", with_tail=False)
        if (not found.doi and "10." in text and "/" in text) or (not found.pmid and printed.names_id(text)):
            return combine(found, printed.ids(_words(citation)))
    return found


def combine(first: Record, second: Record) -> Record:
    """The first, with its gaps filled from the second."""
    both = Record(*(a or b for a, b in zip(structs.astuple(first), structs.astuple(second), strict=True)))
    return structs.replace(both, text="") if both.text and (both.title or both.venue) else both


def _is_whole_work(citation: Element, tagged: dict[str, str]) -> bool:
    """A book's title is tagged as its source, just as a journal's name is."""
    kind = citation.get("publication-type") or citation.get("citation-type")
    if "volume" in tagged and "fpage" in tagged:
        return False
    if kind in ("journal", "confproc"):
        return False
    sentence = "volume" not in tagged and "fpage" not in tagged and tagged.get("source", "").count(" ") > 7
    return kind in _WHOLE_WORKS or "publisher-name" in tagged or sentence


def _add_names(group: Element, names: list[str]) -> None:
    for name in group:
        tag = name.tag
        if tag == "name":
            names.append(person(name))
        elif tag == "string-name":
            names.append(_name(name))
        elif tag == "collab":
            names.append(line(name))
        elif tag == "name-alternatives" and len(name):
            names.append(person(name[0]))


def _name(name: Element) -> str:
    return person(name) if len(name) else printed.person(text_of(name))


def _add_link(link: Element, tagged: dict[str, str]) -> None:
    stated = link.get("pub-id-type") or link.get("ext-link-type") or ""
    kind = _ID_KINDS.get(stated.lower())
    if kind == "medline":  # Old MEDLINE numbers look like PMIDs, and are not.
        return
    if kind:
        if not tagged.get(kind):
            normal = _NORMAL_FORMS[kind]
            value = link.text or ""
            if len(link) or " " in value or "\n" in value:
                value = text_of(link)
                value = value.replace(" ", "") if value.startswith("10.") and value[-1].isalnum() else value
            tagged[kind] = normal(value) or normal(link.get(_HREF, ""))
        return
    address = link.get(_HREF) or text_of(link)
    if "scholar" in stated or "scholar.google" in address:
        tagged["scholar"] = address
    elif doi := fields.find_doi(address):
        tagged["doi"] = tagged.get("doi") or doi
    elif "ncbi.nlm.nih.gov" in address or "europepmc.org" in address:
        kind = "pmcid" if "/pmc" in address.lower().replace("//", "") else "pmid"
        tagged[kind] = tagged.get(kind) or _NORMAL_FORMS[kind](address)


def _from_words(citation: Element, found: Record, scholar: str) -> Record:
    if scholar:
        found = combine(found, _from_scholar(scholar))
    words = fields.clean(_words(citation)).replace(" ,", ",").replace(" .", ".")
    if citation.tag == "element-citation" and (found.authors or found.year):  # Its words have no punctuation.
        return combine(found, structs.replace(printed.ids(words), text=words))
    return combine(found, printed.parse(words))


def _from_scholar(address: str) -> Record:
    """A Google Scholar look-up link. Europe PMC does not escape the "&" inside its values."""
    pieces = _QUERY_FIELD.split(address.rstrip("&"))[1:]
    escaped = " " not in address
    values = [fields.clean(unquote(v.replace("+", " ")) if escaped else v) for v in pieces[1::2]]
    pairs = list(zip(pieces[::2], values, strict=True))
    get = dict(pairs).get
    return Record(
        pmid=fields.pmid(get("pmid", "")),
        doi=fields.doi(get("doi", "")),
        title=get("title", "").rstrip(".,"),
        authors=tuple(
            printed.person(value, given_first=True) for key, value in pairs if key == "author" and value
        ),
        year=fields.year(get("publication_year", "")),
        venue=get("journal", ""),
        volume=get("volume", ""),
        page=fields.first_page(get("pages", "")),
    )


def _words(element: Element) -> str:
    """The citation as printed. Tagged fields often touch, so they are set apart."""
    text = element.text or ""
    for child in element:
        if child.tag in FORMULAS:
            inner = formula(child)
        elif child.tag == "label" or (
            child.tag in ("pub-id", "object-id") and child.get("pub-id-type") != "doi"
        ):
            inner = ""
        else:
            inner = _words(child)
        touches = text[-1:].isalnum() or text.endswith(".")
        apart = child.tag not in STYLES or (child.tag == "bold" and inner[:1].isdigit())
        text += (" " if touches and apart else "") + inner + (child.tail or "")
    return text
