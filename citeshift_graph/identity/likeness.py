"""Whether two descriptions agree, or contradict each other."""

import re
from difflib import SequenceMatcher
from functools import cached_property

from citeshift_graph.identity import keys
from citeshift_graph.loaders.records import Record

_ALIKE_TITLES = 0.4
_SAME_TITLES = 0.8
_PREPRINT = re.compile(r"rxiv|preprint", re.IGNORECASE)


class Profile:
    """A record's fields in comparable form."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.surname = keys.surname(record)
        self.year = record.year
        self.volume = keys.number(record.volume)
        self.page = keys.number(record.page)

    @cached_property
    def title(self) -> frozenset[str]:
        return frozenset(keys.content_words(self.record.title))

    @cached_property
    def initial(self) -> str:
        return keys.fold(self.record.authors[0].partition(",")[2])[:1] if self.record.authors else ""

    @property
    def detail(self) -> tuple[bool, ...]:
        return bool(self.volume and self.page), bool(self.record.title), bool(self.year), bool(self.surname)


def clash(a: Profile, b: Profile) -> bool:
    """Whether these are plainly different works, although they carry one id."""
    if a.record.title == b.record.title and a.surname == b.surname and a.title:
        return False
    same_author = _same_surname(a, b)
    if a.title and b.title:
        if _shared_title(a, b) >= _ALIKE_TITLES:
            return False
        # A translated title, or a book's title for its chapter's, keeps its author and its place.
        other_author = a.surname and b.surname and not same_author
        return bool(other_author or not _same_place(a, b) or _differ(a.record.doi, b.record.doi))
    if same_author or not (a.surname and b.surname) or _same_place(a, b):
        return False
    return _differ(a.year, b.year) or _differ(a.page, b.page)


def agreement(a: Profile, b: Profile, *, other_dois: bool) -> int:
    """How well two records that share a key of metadata agree: 0 if they are not to be joined."""
    years_apart = abs(a.year - b.year) if a.year and b.year else 0
    if bool(_PREPRINT.search(a.record.venue)) != bool(_PREPRINT.search(b.record.venue)):
        return 0
    same_author, same_place, same_venue = _same_surname(a, b), _same_place(a, b), _same_venue(a, b)
    if a.title and b.title:
        shared = _shared_title(a, b)
        if same_place:
            agree = shared >= (_SAME_TITLES if other_dois or not same_author else _ALIKE_TITLES)
        else:
            agree = not other_dois and _one_title(a, b, same_author, same_venue, years_apart)
    elif other_dois or not (same_author or a.record.text == b.record.text != ""):
        agree = False
    elif same_place:
        agree = years_apart <= 1 and (same_venue or (not years_apart and a.page != "1"))
    else:
        compatible = not (
            _differ(a.volume, b.volume) or _differ(a.page, b.page) or _differ(a.initial, b.initial)
        )
        agree = compatible and not years_apart and (_same_outlet(a, b) or bool(a.record.text))
    return agree * (1 + 4 * same_place + 2 * same_venue + (not years_apart))


def _one_title(a: Profile, b: Profile, same_author: bool, same_venue: bool, years_apart: int) -> bool:
    """One title in two places is two works: a reprint, a new edition, a statement in several journals."""
    if a.title != b.title and keys.fold(a.record.title) != keys.fold(b.record.title):
        return False
    # Reference lists often give page 1 for an article that has a number instead.
    other_volume, other_page = (
        _differ(a.volume, b.volume),
        _differ(a.page, b.page) and "1" not in (a.page, b.page),
    )
    if (other_volume and other_page) or ((other_volume or other_page) and not same_venue):
        return False
    if years_apart:
        # An article online first is cited with either year. A book a year later may be another edition.
        return (
            years_apart == 1
            and same_author
            and same_venue
            and not other_volume
            and bool(a.volume or b.volume)
        )
    if same_author or not (a.surname and b.surname):
        return True
    return bool(a.year and b.year) and (same_venue or len(a.title) >= 5)


def _differ(a: object, b: object) -> bool:
    return bool(a and b and a != b)


def _shared_title(a: Profile, b: Profile) -> float:
    """The share of the shorter title's words that the other has too."""
    shared = len(a.title & b.title) / min(len(a.title), len(b.title))
    return 1 if shared == 1 or keys.fold(a.record.title) == keys.fold(b.record.title) else shared


def _same_place(a: Profile, b: Profile) -> bool:
    return bool(a.volume and a.page) and (a.volume, a.page) == (b.volume, b.page)


def _same_surname(a: Profile, b: Profile) -> bool:
    short, long = sorted((a.surname, b.surname), key=len)
    if len(short) < 4 or short == long:
        return bool(short) and short == long
    return long.endswith(short) or long.startswith(short) or SequenceMatcher(None, short, long).ratio() >= 0.8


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
