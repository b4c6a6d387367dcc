"""What an article says of itself."""

import re

from citeshift_graph.loaders import fields
from citeshift_graph.loaders.jats.markup import line, person
from citeshift_graph.loaders.records import Record
from citeshift_graph.loaders.safe_xml import Element, text_of

# The year comes first because reference lists and PubMed give that one.
_DATE_RANKS = {
    **{"ppub": 0, "epub-ppub": 0, "print": 0},
    **{"collection": 1, "ecollection": 1},
    **{"epub": 2, "electronic": 2},
}
_NOT_PUBLICATION = re.compile("release|submitted|preprint|correct|retract|update|received|accepted|revis")
_PREPRINT, _MANUSCRIPT, _PUBLISHED = 0, 1000, 2000
_MANUSCRIPT_ID = re.compile(r"(?:nihm?s|nihpa|ems|ukms|hhspa|hhmims|cams|halms|nasapa|epapa)", re.IGNORECASE)
_MANUSCRIPT_VERSION = re.compile(r"\b(?:am|aam|poa)\b|manuscript", re.IGNORECASE)
_VERSION_NUMBER = re.compile(r"(?:^v?|\.|version |-v)([0-9]{1,3})(?:\.pdf)?$", re.IGNORECASE)
_RETRACTED_TITLE = re.compile(r"\W?retracted(?: article)?\s*[:\]]", re.IGNORECASE)
_HREF = "{http://www.w3.org/1999/xlink}href"


def describe(article: Element) -> tuple[Record, int, bool]:
    """Its record, its rank among the versions of the article, and whether it is retracted."""
    meta = article.find("front/article-meta")
    if meta is None:
        return Record(), _PUBLISHED, False
    ids: dict[str, str] = {}
    for element in meta.iterchildren("article-id"):
        kind = "version" if element.get("specific-use") == "version" else element.get("pub-id-type", "")
        ids.setdefault(kind.lower(), text_of(element))
    flags = {
        text_of(item.find("meta-name")).removeprefix("pmc-prop-").removeprefix("is-"): text_of(
            item.find("meta-value")
        ).lower()
        for item in meta.iter("custom-meta")
    }
    record = Record(
        pmid=fields.pmid(ids.get("pmid", "")),
        doi=fields.doi(ids.get("doi", "")),
        pmcid=fields.pmcid(
            ids.get("pmcid") or ids.get("pmc") or ids.get("pmcid-ver") or ids.get("pmc-uid", "")
        ),
        title=_title(meta),
        authors=_authors(meta),
        year=_year(meta),
        venue=line(article.find("front/journal-meta//journal-title"))
        or line(article.find("front/journal-meta/journal-id[@journal-id-type='nlm-ta']"))
        or line(article.find("front/journal-meta/journal-id")),
        volume=text_of(meta.find("volume")),
        page=fields.first_page(text_of(meta.find("fpage")) or text_of(meta.find("elocation-id"))),
    )
    retracted = (
        flags.get("retracted") in ("yes", "true")
        or bool(_RETRACTED_TITLE.match(record.title))
        or meta.find("related-article[@related-article-type='retraction-forward']") is not None
        or any("retract" in _date_type(date) for date in meta.iterchildren("pub-date"))
    )
    return record, _version(article, meta, ids, flags), retracted


def _title(meta: Element) -> str:
    title, subtitle = line(meta.find("title-group/article-title")), line(meta.find("title-group/subtitle"))
    return f"{title.rstrip(':')}: {subtitle}" if title and subtitle else title


def _authors(meta: Element) -> tuple[str, ...]:
    names = []
    for group in meta.iterchildren("contrib-group"):
        for contributor in group.iterchildren("contrib"):
            if contributor.get("contrib-type", "author").lower() in ("author", "authors"):
                name = next(contributor.iter("name", "string-name", "collab"), None)
                if name is not None:
                    names.append(line(name) if name.tag == "collab" else person(name))
    return tuple(filter(None, names))


def _date_type(date: Element) -> str:
    kind = (date.get("pub-type") or date.get("date-type") or "").lower()
    return (
        kind if kind in _DATE_RANKS or _NOT_PUBLICATION.search(kind) else date.get("publication-format", "")
    )


def _year(meta: Element) -> int | None:
    dated = []
    for date in meta.iterchildren("pub-date"):
        kind = _date_type(date)
        year = fields.year(date.findtext("year") or date.get("iso-8601-date") or text_of(date))
        if year:
            dated.append((4 if _NOT_PUBLICATION.search(kind) else _DATE_RANKS.get(kind, 3), year))
    return min(dated)[1] if dated else None


def _version(article: Element, meta: Element, ids: dict[str, str], flags: dict[str, str]) -> int:
    stated = [text_of(element) for element in meta.iter("article-version")]
    kinds = " ".join([*stated, *(e.get("article-version-type", "") for e in meta.iter("article-version"))])
    if "manuscript" in flags:
        manuscript = flags["manuscript"] in ("yes", "true")
    else:
        manuscript = bool(
            _MANUSCRIPT_VERSION.search(kinds)
            or _MANUSCRIPT_ID.match(ids.get("manuscript") or ids.get("manuscript-id", ""))
            or meta.find("pub-date[@pub-type='nihms-submitted']") is not None
        )
    preprint = flags.get("preprint") == "yes" or "preprint" in kinds + article.get("article-type", "")
    links = [link.get(_HREF, "") for link in meta.iterchildren("self-uri") if "-v" in link.get(_HREF, "")]
    numbers = map(_VERSION_NUMBER.search, [ids.get("pmcid-ver", ""), ids.get("version", ""), *stated, *links])
    stage = _PREPRINT if preprint else _MANUSCRIPT if manuscript else _PUBLISHED
    return stage + next((int(number[1]) for number in numbers if number), 0)
