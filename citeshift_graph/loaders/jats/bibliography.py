"""An article's reference lists: the works in them, and the ids and numbers that lead to each."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from citeshift_graph.loaders.jats import references
from citeshift_graph.loaders.records import Record
from citeshift_graph.loaders.safe_xml import Element, text_of

_CITATION_TAGS = ("element-citation", "mixed-citation", "citation", "nlm-citation")
_LABEL = re.compile(r"\W*([A-Z]?)([0-9]{1,5})\W{0,2}([a-z]?)\W*")
_BLANK = Record()


@dataclass(slots=True)
class Entry:
    """A place in a reference list. Most hold one work."""

    works: list[int]
    number: int  # its label's, or its position where it has none
    series: dict[int, list[int]]  # the works under each number of the same numbering
    label: str


class Bibliography:
    """Reads the reference lists under `parts` and then empties them, as they are not prose."""

    def __init__(self, parts: Iterable[Element]) -> None:
        self.works: list[Record] = []
        self.entries: dict[str, Entry] = {}  # by the id that an xref would name
        lists = [found for part in parts for found in part.iter("ref-list")]
        numberings: dict[str | None, dict[int, list[int]]] = {}  # by prefix, as in "S1"; None for positions
        position = 0
        for ref_list in lists:
            for index, ref in enumerate(ref_list.iterchildren("ref")):
                position += 1
                label, citations = _contents(ref)
                numbered = _LABEL.fullmatch(label[:20])
                prefix, number = (numbered[1], int(numbered[2])) if numbered else (None, position)
                if index == 0 and number in numberings.get(prefix, ()):  # This list counts from 1 again.
                    numberings = {}
                entry = Entry([], number, numberings.setdefault(prefix, {}), label)
                self._fill(entry, citations)
                self.entries[ref.get("id", "")] = entry
                self._number(entry, lettered=bool(numbered and numbered[3]))
        self.entries = {name: entry for name, entry in self.entries.items() if entry.works}
        for ref_list in lists:
            ref_list.clear()

    def _fill(self, entry: Entry, citations: list[Element]) -> None:
        for citation in citations:
            record = _read(citation)
            if not (record.title or record.text or record != _BLANK):
                continue
            if entry.works and _one_work(self.works[-1], record, citation):
                self.works[-1] = _best_of(self.works[-1], record)
            else:
                entry.works.append(len(self.works))
                self.works.append(record)
            for element in citation.iter() if citation.tag == "citation-alternatives" else (citation,):
                if name := element.get("id"):
                    self.entries[name] = Entry(entry.works[-1:], entry.number, entry.series, entry.label)

    @staticmethod
    def _number(entry: Entry, lettered: bool) -> None:
        """Chemistry journals list "1a" and "1b" under a blank "1", which then stands for both."""
        if entry.number not in entry.series:
            entry.series[entry.number] = list(entry.works) if entry.works else entry.works
        elif lettered:
            entry.series[entry.number] += entry.works


def _contents(ref: Element) -> tuple[str, list[Element]]:
    label, citations = "", []
    for child in ref:
        tag = child.tag
        if tag == "label":
            label = text_of(child)
        elif tag in _CITATION_TAGS or tag == "citation-alternatives":
            citations.append(child)
    return label, citations or list(ref.iter(*_CITATION_TAGS)) or [ref]


def _read(citation: Element) -> Record:
    if citation.tag != "citation-alternatives":
        return references.record(citation)
    record = Record()
    for alternative in sorted(citation, key=lambda element: element.tag != "element-citation"):
        if record.pmid and record.doi and record.title:
            break
        record = references.combine(record, references.record(alternative))
    return record


def _one_work(first: Record, second: Record, citation: Element) -> bool:
    """Whether a citation element repeats the one before it in another form."""
    for ours, theirs in ((first.pmid, second.pmid), (first.doi, second.doi)):
        if ours and theirs:
            return ours == theirs
    if first.year and second.year and first.year != second.year:
        return False
    if first.page and second.page and first.volume and second.volume:
        return (first.volume, first.page) == (second.volume, second.page)
    before = next(citation.itersiblings(*_CITATION_TAGS, preceding=True), citation)
    if "display-unstructured" in (*citation.attrib.values(), *before.attrib.values()):
        return True
    if first.title and first.title == second.title:
        return True
    surnames = {record.authors[0].partition(",")[0].lower() for record in (first, second) if record.authors}
    return before.tag != citation.tag and len(surnames) < 2


def _best_of(first: Record, second: Record) -> Record:
    """Tagged fields outrank those read from a string, and a tagged citation seldom lacks a venue."""
    return (
        references.combine(first, second)
        if first.venue and not second.pmid
        else references.combine(second, first)
    )
