"""PubMed's tagged text: the "PubMed" format of its Save button, and .nbib files."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from citeshift_graph.loaders import fields, names, text
from citeshift_graph.loaders.fields import clean
from citeshift_graph.loaders.pubmed import article_number, real_title, revision
from citeshift_graph.loaders.records import Document, Heading, Kind, Record
from citeshift_graph.loaders.remarks import expecting_references, tell_flaws
from citeshift_graph.loaders.source import Source

_START = re.compile(r"^PMID- *\d+\s*\n[A-Z][A-Z ]{3}- ", re.MULTILINE)
_ADVICE = (
    "This format never has them; its titles and MeSH headings are loaded. "
    "To get citations, load PubMed XML or full texts (`citeshift fetch`)."
)

Tagged = list[tuple[str, str]]


def recognises(source: Source) -> bool:
    return bool(_START.search(text.head_text(source.head)[:2000]))


def read(source: Source) -> Iterator[Document]:
    return expecting_references(source, _documents(source), _ADVICE)


def _documents(source: Source) -> Iterator[Document]:
    flaws: Counter[str] = Counter()
    for entry in _entries(text.lines(source)):
        if (document := _document(entry)).record.pmid:
            yield document
        else:
            flaws["records skipped for lack of a PMID"] += 1
    tell_flaws(source, flaws)


def _entries(lines: Iterable[str]) -> Iterator[Tagged]:
    entry: list[tuple[str, list[str]]] = []
    for line in chain(lines, ["PMID-"]):
        line = line.lstrip("\ufeff")
        if line.startswith("PMID-"):
            if entry:
                yield [(tag, clean(" ".join(parts))) for tag, parts in entry]
            entry = [("PMID", [line[5:]])]
        elif entry and line[:1].isspace():
            entry[-1][1].append(line)
        elif entry and line[4:5] == "-":
            entry.append((line[:4].rstrip(), [line[5:]]))


def _document(entry: Tagged) -> Document:
    first = dict(reversed(entry))
    # Each is a value and its kind, as in "10.1000/x [doi]".
    ids = {
        (tag, kind): value
        for tag, whole in entry
        if tag in ("AID", "LID")
        for value, _, kind in [whole.rpartition(" ")]
    }
    author_tag = "FAU" if "FAU" in first else "AU"
    record = Record(
        pmid=fields.pmid(first["PMID"]),
        doi=fields.doi(ids.get(("AID", "[doi]")) or ids.get(("LID", "[doi]"), "")),
        pmcid=fields.pmcid(first.get("PMC", "")),
        title=real_title(*(first.get(tag, "") for tag in ("TI", "TT", "BTI"))),
        authors=tuple(
            names.from_surname_first(name) if tag == "AU" else name
            for tag, name in entry
            if name and tag in (author_tag, "CN")
        ),
        year=fields.year(first.get("CTDT") or first.get("DP", "")),
        venue=first.get("JT") or first.get("TA") or first.get("BTI", ""),
        volume=first.get("VI", ""),
        page=fields.first_page(first.get("PG", "")) or article_number(ids.get(("LID", "[pii]"), "")),
    )
    return Document(
        Kind.PUBMED,
        record,
        revision("", first.get("LR", "")),
        headings=[
            heading for tag, value in entry if tag == "MH" and (heading := starred_heading(value)).name
        ],
        retracted="RIN" in first or ("PT", "Retracted Publication") in entry,
    )


def starred_heading(value: str) -> Heading:
    """The heading of "Neoplasms/*genetics", where a star on any part marks a major topic."""
    return Heading(value.partition("/")[0].strip("* "), major="*" in value)
