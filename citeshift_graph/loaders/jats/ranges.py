"""The works that in-text citations stand for, once ranges and lists are spelled out."""

import re
from collections.abc import Sequence

from citeshift_graph.loaders.jats.bibliography import Entry
from citeshift_graph.loaders.passages import Citation, check_mentions
from citeshift_graph.loaders.records import Record

Link = tuple[str, list[Entry]]  # an xref as printed, and where it points

_DASHES = "-‐‑‒–—−~"
_DASH = f"[{_DASHES}]"
_PUNCTUATION = _DASHES + " []()"
_LETTERED = re.compile(r"\W{0,2}[0-9]+ ?\(?([a-z])\W{0,2}")
_JOINT = re.compile(rf"[\]), ]{{0,3}}{_DASH}{{1,2}}[\[( ]{{0,3}}")
_PLAIN_END = re.compile(rf"{_DASH}([0-9]{{1,4}})(?![\w%‐-]|\.[0-9])")
_NUMBER = re.compile("[0-9]{1,5}")
_SPAN = re.compile(rf"([0-9]{{1,5}})(?:{_JOINT.pattern}([0-9]{{1,5}}))?")
_NUMBERS_ONLY = re.compile(rf"(?:[Rr]efs?\.? ?)?(?:[{_DASHES}\][()0-9,;. &]|and|\b[A-Z](?=[0-9]))++")
_WITH_PAGE = re.compile(r"[0-9] ?\([0-9]")  # "12(3)" is page 3 of work 12.
_EARLIEST_YEAR = 1500


class Ranges:
    """Resolves the citations of one article."""

    def __init__(self, works: Sequence[Record]) -> None:
        self._works = works
        self._spelled_out = 0

    def resolve(self, gaps: list[str], links: list[Link]) -> tuple[list[str], list[Citation]]:
        """A passage's citations, with each range made one, and the text between them."""
        kept = gaps[:1]
        citations: list[Citation] = []
        i = 0
        while i < len(links):
            if _stands_alone(gaps, links, i):
                citations.append((links[i][0], links[i][1][0].works))
                i += 1
            else:
                citation, i = self._run(gaps, links, i)
                citations.append(citation)
            kept.append(gaps[i])
        return kept, citations

    def _run(self, gaps: list[str], links: list[Link], i: int) -> tuple[Citation, int]:
        """The citation that starts with link i, and the index of the link after it."""
        printed, entries = links[i]
        first, last, last_text = entries[0], entries[-1], printed
        works = self._named_in(printed, entries)
        while (i := i + 1) < len(links):
            gap, (text, entries) = gaps[i], links[i]
            dashed = _JOINT.fullmatch(
                last_text[len(last_text.rstrip(_PUNCTUATION)) :]
                + gap
                + text.removesuffix(text.lstrip(_PUNCTUATION))
            )
            between = self._between(last_text, last, text, entries[0]) if dashed else None
            if between is not None:
                printed += gap + text
            elif printed and not text and not gap.strip(", "):  # Empty xrefs are a range's middle.
                between = []
            elif printed and not last_text and not gap:
                printed, between = printed + ("" if printed[-1] in _DASHES else "–") + text, []
            else:
                break
            works += between + self._named_in(text, entries)
            last, last_text = entries[-1], text
        end = _PLAIN_END.match(gaps[i]) if last_text == str(last.number) else None
        if end and last.number < int(end[1]) and int(end[1]) in last.series:
            works += self._span(last, last.number + 1, int(end[1]))
            printed, gaps[i] = printed + end[0], gaps[i][end.end() :]
        if not printed.strip(_PUNCTUATION):
            printed = self._as_printed(first, last)
        return (printed, list(dict.fromkeys(works))), i

    def _named_in(self, printed: str, entries: list[Entry]) -> list[int]:
        """One link's works: those it points at, and the rest of a printed "1,5-7"."""
        first = entries[0]
        if len(first.works) > 1 and len(entries) == 1 and (letter := _LETTERED.fullmatch(printed)):
            index = ord(letter[1]) - ord("a")
            return first.works[index : index + 1] or list(first.works)
        self._count(sum(len(entry.works) for entry in entries))
        works = [work for entry in entries for work in entry.works]
        if printed.strip(_PUNCTUATION).isdigit() or not _NUMBERS_ONLY.fullmatch(printed):
            return works
        if len(entries) == 1 and _WITH_PAGE.search(printed):
            return works
        bare = re.sub("[A-Z](?=[0-9])", "", printed)
        spans = [(int(low), _range_end(low, high or low)) for low, high in _SPAN.findall(bare)]
        if len(spans) == 1 and spans[0][0] == spans[0][1]:
            return works
        if not any(first.number in span for span in spans):  # These are years or pages.
            return works
        return [work for low, high in spans for work in self._span(first, low, high)] + works

    def _between(self, low_text: str, low: Entry, high_text: str, high: Entry) -> list[int] | None:
        """The works inside a range with these ends, or None if they are not the ends of a range."""
        if low.series is not high.series:
            return None
        if not (low_text and high_text):
            return self._span(low, low.number + 1, high.number - 1)
        lows, highs = _NUMBER.findall(low_text), _NUMBER.findall(high_text)
        if not (lows and highs):
            return None
        start, end = int(lows[-1]), _range_end(lows[-1], highs[0])
        linked_alike = end - start == high.number - low.number
        if start >= end or (end >= _EARLIEST_YEAR and end != high.number):
            return None
        if linked_alike or not low.label:
            start, end = low.number, high.number
        return self._span(low, start + 1, end - 1)

    def _span(self, entry: Entry, low: int, high: int) -> list[int]:
        works = [work for number in range(low, high + 1) for work in entry.series.get(number, ())]
        self._count(max(len(works), high - low))
        return works

    def _count(self, mentions: int) -> None:
        self._spelled_out += mentions
        check_mentions(self._spelled_out)

    def _as_printed(self, first: Entry, last: Entry) -> str:
        """What the publisher's style sheet would print for an empty xref."""
        cited = self._works[first.works[0]]
        if first is last and not first.label and cited.authors and cited.year:
            return f"{cited.authors[0].partition(',')[0]} {cited.year}".lstrip()
        return f"[{first.number}]" if first is last else f"[{first.number}–{last.number}]"


def _stands_alone(gaps: list[str], links: list[Link], i: int) -> bool:
    """The common case, told quickly: one work under one number or name, with no dash or empty xref near."""
    printed, entries = links[i]
    gap = gaps[i + 1]
    if len(entries) > 1 or len(entries[0].works) > 1 or not printed or not gap or gap[0] in _DASHES:
        return False
    if len(gap) < 8 and i + 1 < len(links) and (not links[i + 1][0] or _JOINT.fullmatch(gap)):
        return False
    return printed.isdigit() or (printed[:2].isalpha() and not printed.startswith(("ref", "Ref")))


def _range_end(low: str, high: str) -> int:
    """125, for the "123-5" of some journals."""
    return int(low[: -len(high)] + high) if len(high) < len(low) else int(high)
