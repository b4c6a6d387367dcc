"""Turns the paragraphs of a full text, whatever its format, into citing sentences."""

import re
from collections.abc import Sequence

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import fields, sentences
from citeshift_graph.loaders.records import Context, Record
from citeshift_graph.loaders.sentences import MARK

Citation = tuple[str, Sequence[int]]  # as printed, and the positions in the reference list that it cites

MAX_MENTIONS = 1_000_000  # in one article; a few bytes of range can stand for thousands

_YEAR_ONLY = re.compile(r"[(\[]?(?:1[6-9]|20)\d\d(?!\d)")
_NAME = r"(?:(?:van|von|de|der|den|del|da|di|du|le|la|ten|ter) ){0,2}[A-ZÀ-ÞĀ-Ž][^\W\d]*(?:['’‐-][^\W\d]+)*"
_ET_AL = r",? et\.? ?al\b\.?"
_TO_YEAR = r"(?:['’]s?)?[,.]? ?[(\[]? ?$"
_AFTER_FIRST_AUTHOR = re.compile(
    rf"(?: [A-Z.]{{1,4}}){{0,2}}(?:{_ET_AL}| and (?:colleagues|co-?workers|others)"
    rf"|(?:, {_NAME}(?: {_NAME})?){{0,5}},? (?:and|&) {_NAME}(?: {_NAME})?)?{_TO_YEAR}"
)
_SOMEONE_ET_AL = re.compile(rf"(?<![\w'’‐-]){_NAME}{_ET_AL}{_TO_YEAR}")
_OPENER = {")": "(", "]": "["}
_LONGEST_NAMES = 100


class Passages:
    """Collects the sentences of one document, passage by passage."""

    def __init__(self, references: Sequence[Record], all_sentences: bool) -> None:
        self.contexts: list[Context] = []
        self.others: list[str] | None = [] if all_sentences else None
        self._references = references
        self._mentions = 0

    def add(self, gaps: list[str], citations: list[Citation], section: str, paragraph: int) -> None:
        """Add a passage in which citation i stands between gaps i and i + 1, as `tidy` gives them."""
        named = [printed[0].isalpha() for printed, _ in citations]
        if not all(named):
            self._take_in_names(gaps, citations, named)
        used = 0
        for sentence in sentences.split(MARK.join(gaps), named):
            if MARK not in sentence:
                if self.others is not None:
                    self.others.append(sentence)
                continue
            text, *rest = sentence.split(MARK)
            starts: list[int] = []
            ends: list[int] = []
            refs: list[int] = []
            for gap in rest:
                printed, works = citations[used]
                used += 1
                start = len(text)
                for work in works:
                    starts.append(start)
                    ends.append(start + len(printed))
                    refs.append(work)
                text += printed + gap
            self.contexts.append(Context(text, section, paragraph, len(self.contexts), starts, ends, refs))
            self._mentions += len(refs)
        check_mentions(self._mentions)

    def _take_in_names(self, gaps: list[str], citations: list[Citation], named: list[bool]) -> None:
        """Widen "2001" to "Smith et al. (2001)", so that the names do not count as the sentence's words."""
        for i, (printed, works) in enumerate(citations):
            if len(printed) < 4 or not _YEAR_ONLY.match(printed):
                continue
            start = _names_start(gaps[i], self._references[works[0]])
            if start is None:
                continue
            gaps[i], printed = gaps[i][:start], gaps[i][start:] + printed
            closer = gaps[i + 1][:1]
            if closer not in printed and _OPENER.get(closer, MARK) in printed:
                gaps[i + 1], printed = gaps[i + 1][1:], printed + closer
            citations[i] = printed, works
            named[i] = True


def tidy(text: str) -> list[str]:
    """The stretches of a passage between its MARKs, with single spaces and no control characters."""
    if "  " not in text and text.replace(MARK, "x").isprintable():
        return text.strip().split(MARK)
    text = " ".join(text.split())
    if not text.replace(MARK, "x").isprintable():
        text = " ".join(MARK.join(map(fields.visible, text.split(MARK))).split())
    return text.split(MARK)


def check_mentions(count: int) -> None:
    if count > MAX_MENTIONS:
        raise InputError(f"it has more than {MAX_MENTIONS:,} in-text citations, the limit for one article.")


def _names_start(gap: str, cited: Record) -> int | None:
    earliest = max(0, len(gap) - _LONGEST_NAMES)
    if cited.authors and (surname := cited.authors[0].partition(",")[0]):
        start = gap.rfind(surname, earliest)
        twice = gap.rfind(surname, earliest, max(start, 0))  # "Li and Li"
        for at in (twice, start):
            if (
                at >= 0
                and not gap[at - 1 : at].isalpha()
                and _AFTER_FIRST_AUTHOR.match(gap, at + len(surname))
            ):
                return at
    found = _SOMEONE_ET_AL.search(gap, earliest) if "al" in gap[-8:] else None
    return found.start() if found else None
