"""An article's reference lists, and the works that an in-text citation stands for."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from citeshift_graph.loaders.jats import references
from citeshift_graph.loaders.passages import Citation, check_mentions
from citeshift_graph.loaders.records import Record
from citeshift_graph.loaders.safe_xml import Element, text_of

_CITATION_TAGS = ("element-citation", "mixed-citation", "citation", "nlm-citation")
_DASH = "[-‐‑‒–—−~]"
_BRACKETS = " []()"
_LABEL = re.compile(r"\W*([A-Z]?)([0-9]{1,5})\W*")
_LETTERED = re.compile(r"\W*[0-9]+ ?\(?([a-z])\W*")
_JOINT = re.compile(rf"[\]) ]{{0,3}}{_DASH}{{1,2}}[\[( ]{{0,3}}")
_PLAIN_END = re.compile(rf"{_DASH}([0-9]{{1,4}})(?![\w%‐-]|\.[0-9])")
_NUMBERS = re.compile(rf"([0-9]{{1,5}})(?:[\]) ]*{_DASH}+[\[( ]*([0-9]{{1,5}}))?")
_NUMBER_LIST = re.compile(rf"(?:[Rr]efs?\.? ?)?(?:[][()0-9,;. &]|{_DASH}|and)+")
_DASHES = "-‐‑‒–—−~"


class Entry(NamedTuple):
    """A place in a reference list. Most hold one work."""

    works: tuple[int, ...]
    number: int  # its label's, or its position where it has none
    series: dict[int, tuple[int, ...]]  # the works under each number of the same list
    label: str


Link = tuple[str, list[Entry]]  # an xref as printed, and where it points


class Bibliography:
    """Reads the reference lists under `parts` and then empties them, as they are not prose."""

    def __init__(self, parts: Iterable[Element]) -> None:
        self.works: list[Record] = []
        self.entries: dict[str, Entry] = {}
        self._expanded = 0
        lists = [found for part in parts for found in part.iter("ref-list")]
        series: dict[tuple[str, bool], dict[int, tuple[int, ...]]] = {}
        position = 0
        for ref_list in lists:
            for index, ref in enumerate(ref_list.iterchildren("ref")):
                position += 1
                label, citations = _contents(ref)
                numbered = _LABEL.fullmatch(label) if label else None
                key = (numbered[1] if numbered else "", bool(numbered))
                number = int(numbered[2]) if numbered else position
                if index == 0 and number in series.get(key, ()):  # This list starts its numbers again.
                    series = {}
                self._add(ref, citations, Entry((), number, series.setdefault(key, {}), label))
        for ref_list in lists:
            ref_list.clear()

    def _add(self, ref: Element, citations: list[Element], place: Entry) -> None:
        first = len(self.works)
        _, number, series, label = place
        for citation in citations:
            record = _read(citation)
            if len(self.works) > first and _one_work(self.works[-1], record, citation):
                self.works[-1] = _best_of(self.works[-1], record)
            else:
                self.works.append(record)
            inner = citation.iter() if citation.tag == "citation-alternatives" else (citation,)
            for element in inner:
                if name := element.get("id"):
                    self.entries[name] = Entry((len(self.works) - 1,), number, series, label)
        works = tuple(range(first, len(self.works)))
        series.setdefault(number, works)
        self.entries[ref.get("id", "")] = Entry(works, number, series, label)

    def resolve(self, gaps: list[str], links: list[Link]) -> tuple[list[str], list[Citation]]:
        """A passage's citations with ranges made one, and the text between them."""
        kept = gaps[:1]
        citations: list[Citation] = []
        i = 0
        while i < len(links):
            printed, entries = links[i]
            i += 1
            gap = gaps[i]
            works = entries[0].works
            if (
                len(entries) > 1
                or len(works) > 1
                or not printed
                or not gap
                or (len(gap) < 8 and i < len(links) and (not links[i][0] or _JOINT.fullmatch(gap)))
                or gap[0] in _DASHES
                or not (printed.isdigit() or printed[0].isalpha() and not printed.startswith(("ref", "Ref")))
            ):
                printed, works, i = self._run(gaps, links, i - 1)
            citations.append((printed, works))
            kept.append(gaps[i])
        return kept, citations

    def _run(self, gaps: list[str], links: list[Link], i: int) -> tuple[str, tuple[int, ...], int]:
        """The citation that starts with link i, and the index of the link after it."""
        printed, entries = links[i]
        last_printed, last = printed, entries[-1]
        works = self._named_in(printed, entries)
        i += 1
        while i < len(links):
            gap, (next_printed, entries) = gaps[i], links[i]
            edge = last_printed[len(last_printed.rstrip(_DASHES + _BRACKETS)) :]
            joint = (
                edge + gap + next_printed[: len(next_printed) - len(next_printed.lstrip(_DASHES + _BRACKETS))]
            )
            dashed = _JOINT.fullmatch(joint)
            between = self._between(last_printed, last, next_printed, entries[0]) if dashed else None
            hidden = not (last_printed and next_printed) and (dashed or not gap.strip(", "))
            if between is None and not hidden:
                break
            works += (between or []) + self._named_in(next_printed, entries)
            printed += (gap if dashed or not hidden else "") + next_printed
            last_printed, last = next_printed, entries[-1]
            i += 1
        if (
            (end := _PLAIN_END.match(gaps[i]))
            and last_printed == str(last.number)
            and int(end[1]) in last.series
        ):
            if last.number < int(end[1]):
                works += self._span(last, last.number + 1, int(end[1]))
                printed, gaps[i] = printed + end[0], gaps[i][end.end() :]
        cited = tuple(dict.fromkeys(works))
        if not printed.strip(_DASHES + _BRACKETS):  # The publisher's style sheet would have printed it.
            printed = self._as_printed(last, cited)
        return printed, cited, i

    def _named_in(self, printed: str, entries: list[Entry]) -> list[int]:
        """One link's works: those it points at, and the rest of a printed "1,5-7"."""
        first = entries[0]
        if len(first.works) > 1 and len(entries) == 1 and (letter := _LETTERED.fullmatch(printed)):
            index = ord(letter[1]) - ord("a")
            return list(first.works[index : index + 1] or first.works)
        works = [work for entry in entries for work in entry.works]
        if _NUMBER_LIST.fullmatch(printed):
            spans = [(int(low), _range_end(low, high or low)) for low, high in _NUMBERS.findall(printed)]
            if (
                spans
                and spans != [(first.number, first.number)]
                and any(first.number in span for span in spans)
            ):
                listed = [work for low, high in spans for work in self._span(first, low, high)]
                return listed + works
        return works

    def _between(self, low_text: str, low: Entry, high_text: str, high: Entry) -> list[int] | None:
        """The works inside a range with these ends, or None if they are not the ends of a range."""
        if low.series is not high.series:
            return None
        if not (low_text and high_text):
            return self._span(low, low.number + 1, high.number - 1)
        lows, highs = re.findall("[0-9]{1,5}", low_text), re.findall("[0-9]{1,5}", high_text)
        if not (lows and highs):
            return None
        start, end = int(lows[-1]), _range_end(lows[-1], highs[0])
        if start >= end or end > 2 * len(low.series) + high.number:  # Years are not reference numbers.
            return None
        if end - start == high.number - low.number or not low.label:
            start, end = low.number, high.number
        return self._span(low, start + 1, end - 1)

    def _span(self, entry: Entry, low: int, high: int) -> list[int]:
        self._expanded += max(0, high - low)
        check_mentions(self._expanded)
        return [work for number in range(low, high + 1) for work in entry.series.get(number, ())]

    def _as_printed(self, entry: Entry, works: tuple[int, ...]) -> str:
        cited = self.works[works[0]]
        if len(works) == 1 and not entry.label and cited.authors and cited.year:
            return f"{cited.authors[0].partition(',')[0] or 'Anon.'} {cited.year}"
        return str(entry.number) if len(works) == 1 else ",".join(str(work + 1) for work in works)


def _range_end(low: str, high: str) -> int:
    """125, for the "123-5" of some journals."""
    return int(low[: -len(high)] + high) if len(high) < len(low) else int(high)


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
