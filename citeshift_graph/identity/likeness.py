"""Whether two descriptions agree, or contradict each other."""

import re
from difflib import SequenceMatcher
from functools import cached_property

from citeshift_graph.identity import keys
from citeshift_graph.loaders.records import Record

_ALIKE_TITLES = 0.4
_SAME_TITLES = 0.8
_GENERIC_TITLE_WORDS = 2  # "Introduction", "Book review"
_WHOLE_REFERENCE_WORDS = 6
_NO_PAGE = "1"  # Reference lists often give page 1 for an article that has a number instead.
_PREPRINT = re.compile(r"rxiv|preprint|research square|\bssrn\b", re.IGNORECASE)


class Profile:
    """A record's fields in comparable form."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.surname = keys.surname(record)
        self.year = record.year
        self.volume = keys.number(record.volume)
        self.page = keys.number(record.page)
        self.page_letter = (
            record.page[:1].lower().strip("0123456789")
        )  # tells the abstracts P12 and O12 apart

    @cached_property
    def title(self) -> frozenset[str]:
        return frozenset(keys.content_words(self.record.title))

    @cached_property
    def printed(self) -> frozenset[str]:
        return frozenset(keys.content_words(self.record.text))

    @cached_property
    def venue_letter(self) -> str:
        return "".join(keys.content_words(self.record.venue))[:1]

    @cached_property
    def initial(self) -> str:
        return keys.fold(self.record.authors[0].partition(",")[2])[:1] if self.record.authors else ""

    @property
    def detail(self) -> tuple[bool, ...]:
        return bool(self.volume and self.page), bool(self.record.title), bool(self.year), bool(self.surname)


def clash(a: Profile, b: Profile) -> bool:
    """Whether these are plainly different works, although they carry one id."""
    # Words are costly, and are needed here only if a printed text could tell the two apart.
    if a.record.title == b.record.title and a.surname == b.surname and (not a.record.text or a.title):
        return False
    same_author = _same_surname(a, b)
    if a.title and b.title:
        if _shared_title(a, b) >= _ALIKE_TITLES:
            return False
        if _differ(a.record.doi, b.record.doi):
            return True
        # A translated title, or a book's title for its chapter's, keeps its author and its place.
        if not same_author:
            return bool(a.surname and b.surname) or not _same_place(a, b)
        return not _same_place(a, b) and (_differ(a.year, b.year) or _other_volume(a, b) or _other_page(a, b))
    if min(len(a.printed), len(b.printed)) >= _WHOLE_REFERENCE_WORDS:
        return _shared(a.printed, b.printed) < _ALIKE_TITLES
    if same_author or not (a.surname and b.surname) or _same_place(a, b):
        return False
    return _differ(a.year, b.year) or _differ(a.page, b.page)


def agreement(a: Profile, b: Profile, *, other_ids: bool) -> int:
    """How well two records that share a key of metadata agree: 0 if they are not to be joined."""
    years_apart = abs(a.year - b.year) if a.year and b.year else 0
    if bool(_PREPRINT.search(a.record.venue)) != bool(_PREPRINT.search(b.record.venue)):
        return 0
    same_author, same_place, same_venue = _same_surname(a, b), _same_place(a, b), _same_venue(a, b)
    if a.title and b.title:
        if same_place and a.page != _NO_PAGE:
            doubted = other_ids or not same_author or years_apart > 1
            agree = _shared_title(a, b) >= (_SAME_TITLES if doubted else _ALIKE_TITLES)
        else:
            agree = not other_ids and _one_title(a, b, same_author, same_venue, years_apart)
    elif other_ids or not (same_author or a.record.text == b.record.text != ""):
        agree = False
    elif same_place:
        # "PNAS" is no abbreviation of the full name word by word, so another spelling needs all else to agree.
        exact = not years_apart and a.page != _NO_PAGE and not _differ(a.initial, b.initial)
        agree = years_apart <= 1 and (same_venue or (exact and not _differ(a.venue_letter, b.venue_letter)))
    else:
        compatible = not (
            _other_volume(a, b)
            or _differ(a.page, b.page)
            or _other_page(a, b)
            or _differ(a.initial, b.initial)
        )
        agree = compatible and not years_apart and (_same_outlet(a, b) or bool(a.record.text))
    return agree * (1 + 4 * same_place + 2 * same_venue + (not years_apart))


def _one_title(a: Profile, b: Profile, same_author: bool, same_venue: bool, years_apart: int) -> bool:
    """One title in two places is two works: a reprint, a new edition, a statement in several journals."""
    if a.title != b.title and keys.fold(a.record.title) != keys.fold(b.record.title):
        return False
    other_volume, other_page = _other_volume(a, b), _other_page(a, b)
    if (other_volume and other_page) or ((other_volume or other_page) and not same_venue):
        return False
    other_venue = bool(a.record.venue and b.record.venue) and not same_venue
    generic = len(a.title) <= _GENERIC_TITLE_WORDS
    if generic and (other_volume or other_page or other_venue or _differ(a.initial, b.initial)):
        return False
    if years_apart:
        # An article online first is cited with either year. A book a year later may be another edition.
        in_one_volume = bool(a.volume or b.volume) and not other_volume
        return years_apart == 1 and same_author and same_venue and in_one_volume
    if same_author or not (a.surname and b.surname):
        return True
    return bool(a.year and b.year) and (same_venue or len(a.title) >= 5)


def _other_volume(a: Profile, b: Profile) -> bool:
    return _differ(a.volume, b.volume)


def _other_page(a: Profile, b: Profile) -> bool:
    return (_differ(a.page, b.page) and _NO_PAGE not in (a.page, b.page)) or _differ(
        a.page_letter, b.page_letter
    )


def _shared(a: frozenset[str], b: frozenset[str]) -> float:
    """The share of the shorter text's words that the other has too."""
    return len(a & b) / min(len(a), len(b))


def _differ(a: object, b: object) -> bool:
    return bool(a and b and a != b)


def _shared_title(a: Profile, b: Profile) -> float:
    shared = _shared(a.title, b.title)
    return 1 if shared == 1 or keys.fold(a.record.title) == keys.fold(b.record.title) else shared


def _same_place(a: Profile, b: Profile) -> bool:
    return bool(a.volume and a.page) and (a.volume, a.page) == (b.volume, b.page) and not _other_page(a, b)


def _same_surname(a: Profile, b: Profile) -> bool:
    short, long = sorted((a.surname, b.surname), key=len)
    if len(short) < 4 or short == long:
        return bool(short) and short == long
    # One letter tells Chen from Cheng and Zhang from Chang, but in a long name it is a slip.
    if len(long) - len(short) > 1 and (long.endswith(short) or long.startswith(short)):
        return True
    return len(short) > 5 and SequenceMatcher(None, short, long).ratio() >= 0.8


def _same_venue(a: Profile, b: Profile) -> bool:
    return _abbreviates(a.record.venue, b.record.venue)


def _same_outlet(a: Profile, b: Profile) -> bool:
    """For a record without a title, whose venue may be a journal or the other's title as a book."""
    if a.title or b.title:
        titled, untitled = (a, b) if a.title else (b, a)
        return _abbreviates(titled.record.title, untitled.record.venue)
    return _same_venue(a, b)


def _abbreviates(a: str, b: str) -> bool:
    """Whether one name is the other abbreviated word by word. A long one may also be cut short."""
    if a == b:
        return bool(a)
    first, second = keys.content_words(a), keys.content_words(b)
    if len(first) != len(second) and min(len(a), len(b)) < 18:
        return False
    pairs = list(zip(first, second, strict=False))
    return bool(pairs) and all(
        x == y or (x.isalpha() and (x.startswith(y) or y.startswith(x))) for x, y in pairs
    )
