"""OpenAlex works as JSON: an array, JSON Lines (as in the snapshot), or pages of its API."""

import re
from collections import Counter
from collections.abc import Iterator

from citeshift_graph.loaders import fields, json_records
from citeshift_graph.loaders.json_records import Object, array, member, string
from citeshift_graph.loaders.names import from_given_first
from citeshift_graph.loaders.records import Document, Heading, Kind, Record
from citeshift_graph.loaders.remarks import expecting_references, tell_flaws
from citeshift_graph.loaders.source import Source

_WORK = re.compile(r"(?:https?://(?:api\.)?openalex\.org/(?:works/)?|openalex:)?W([0-9]+)", re.IGNORECASE)
_WORK_IN_JSON = re.compile(r'"id"\s*:\s*"https?:\\?/\\?/openalex\.org\\?/W|"referenced_works"\s*:')
_ADVICE = "Download the works again with the field referenced_works, which `select=` must name if it is used."


def recognises(source: Source) -> bool:
    return bool(_WORK_IN_JSON.search(json_records.head(source)))


def read(source: Source) -> Iterator[Document]:
    return expecting_references(source, _documents(source), _ADVICE)


def source_id(value: object) -> str:
    found = _WORK.fullmatch(value) if isinstance(value, str) else None
    return f"openalex:W{found[1]}" if found else ""


def _documents(source: Source) -> Iterator[Document]:
    flaws: Counter[str] = Counter()
    for value in json_records.objects(source):
        for work in array(value["results"]) if "results" in value else [value]:
            if source_id(member(work, "id")) or fields.doi(string(member(work, "doi"))):
                yield _document(work)
            else:
                flaws["records skipped for lack of a work's id"] += 1
    tell_flaws(source, flaws)


def _document(work: Object) -> Document:
    authors = (
        string(member(entry, "author", "display_name")) or string(member(entry, "raw_author_name"))
        for entry in array(work.get("authorships"))
    )
    venue = member(work, "primary_location", "source") or work.get("host_venue")
    record = Record(
        pmid=fields.pmid(string(member(work, "ids", "pmid"))),
        doi=fields.doi(string(work.get("doi"))),
        pmcid=fields.pmcid(string(member(work, "ids", "pmcid"))),
        source_id=source_id(work.get("id")),
        title=string(work.get("title") or work.get("display_name")),
        authors=tuple(filter(None, map(from_given_first, authors))),
        year=fields.year(string(work.get("publication_year") or work.get("publication_date"))),
        venue=string(member(venue, "display_name")),
        volume=string(member(work, "biblio", "volume")),
        page=fields.first_page(string(member(work, "biblio", "first_page"))),
    )
    cited = filter(None, map(source_id, array(work.get("referenced_works"))))
    return Document(
        Kind.OPENALEX,
        record,
        version=int("".join(re.findall("[0-9]", string(work.get("updated_date"))))[:8] or 0),
        references=[Record(source_id=id_) for id_ in cited],
        headings=_headings(array(work.get("mesh"))),
        retracted=work.get("is_retracted") is True,
    )


def _headings(entries: list[object]) -> list[Heading]:
    """OpenAlex repeats a descriptor for each qualifier, and often more."""
    major: dict[tuple[str, str], bool] = {}
    for entry in entries:
        key = string(member(entry, "descriptor_name")), string(member(entry, "descriptor_ui"))
        major[key] = major.get(key, False) or member(entry, "is_major_topic") is True
    return [Heading(name, ui, starred) for (name, ui), starred in major.items() if name or ui]
