"""The References cell of a Scopus export.

Until 2022:  Name, A., Name, B., Title (2000) Journal, 18 (3), pp. 1-6. , notes     (the title may be missing)
Since:       Name A., Name B., Title, Journal, 18, 3, pp. 1-6, (2000)               (or "; " between names)

"; " ends a reference, but also stands within titles, notes and the newest lists of names.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from citeshift_graph.loaders import fields
from citeshift_graph.loaders.cells import plain
from citeshift_graph.loaders.jats import printed
from citeshift_graph.loaders.names import PARTICLES, are_initials, from_surname_first
from citeshift_graph.loaders.records import Record

LONGEST_REFERENCE = 20_000  # Longer text is no reference, and is not searched for fields.

_YEAR = r"\(((?:1[5-9]|20)\d\d)\)"
_ANY_YEAR = re.compile(_YEAR)
_CLOSING_YEAR = re.compile(rf"(?:^|, ){_YEAR}$")
_NEW_STYLE = re.compile(rf", {_YEAR}(?:;|$)")
_OLD_YEAR = re.compile(rf"(?:^| ){_YEAR}(?: (?![a-z]+ )|$)")
_OLD_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.[ -]{0,2}|[A-Z]-){1,6}(?:(?<=\.)[^\W\d_]+|[A-Z])?|[A-Z]{1,3}")
_OLD_NOTES = re.compile(r"\.? ?, , |\. , | , ")
# Scopus drops the separator after an entry that it could not read: "noteSpielman, R., ...".
_GLUED = re.compile(
    r"(?:(?<=[a-z]{4})|(?<=[\d)/\]])|(?<=[a-z\d]{2}\.))"
    r"(?=(?:De |Van )?[A-Z][\w'-]{0,30}[a-z], [A-Z]\.[A-Z,-])"
)
_NOT_A_BOOK = re.compile(
    r"in (?:the )?press|personal comm|unpublished|submitted|epub|ahead of|10\.\d{4}", re.I
)
_PAGES = re.compile(r"(?:^|,? )pp?\. (\S+)")
_VOLUME = re.compile(r"([A-Z]{0,4} ?\d{1,5} ?[A-Za-z]{0,2}(?:[-/–]\d+)?|[IVXLC]{1,7})(?: \(.*\))?\.?")
_ISSUE = re.compile(
    r"(?:(?i:suppl|supp|supplement|pt|part|no|spec\w*|issue|iss)\b\.? ?|\d+[ ,/-]*|[A-Z]\d*\b)+"
)
_SERIAL = re.compile(
    r"^\w+\.|\w\.$|\w\. \w+\.|\b(?:J|Journal|Proc|Proceedings|Trans|Transactions|Conference|Symposium|Rev)\b"
)
_NAME_SEPARATOR = re.compile("[,;] ")
_SUFFIXES = ("Jr.", "Jr", "Sr.", "II", "III", "IV")


class _Place(NamedTuple):
    words: list[str]  # what stands before the volume, cut at its commas
    volume: str
    page: str


def years_in(cell: str) -> int:
    return len(_ANY_YEAR.findall(cell))


def parse(cell: str) -> list[Record]:
    cell = plain(cell)
    new_style = 2 * len(_NEW_STYLE.findall(cell)) > years_in(cell) or (
        not years_in(cell) and _starts_with_name(cell, new_style=True)
    )
    reader = _new_reference if new_style else _old_reference
    return [
        reader(entry) if len(entry) < LONGEST_REFERENCE else Record(text=entry[:LONGEST_REFERENCE])
        for entry in _entries(cell, new_style)
    ]


def _entries(cell: str, new_style: bool) -> Iterator[str]:
    held: list[str] = []  # the pieces of a reference that began with names and has not reached its year
    for piece in _pieces(cell, new_style):
        named = _starts_with_name(piece, new_style)
        if held and named and not (new_style and _new_authors(held[-1] + ", ")[1] == ""):
            yield "; ".join(held)
            held = []
        held.append(piece)
        ended = _CLOSING_YEAR.search(piece) if new_style else _ANY_YEAR.search(piece) or ", , " in piece
        if ended or _PAGES.search(piece) or (len(held) == 1 and not named):
            yield "; ".join(held)
            held = []
    if held:
        yield "; ".join(held)


def _pieces(cell: str, new_style: bool) -> Iterator[str]:
    for piece in cell.split("; "):
        for part in [piece] if new_style else _unglued(piece):
            if part := part.strip(" ;"):
                yield part


def _unglued(piece: str) -> Iterator[str]:
    start = 0
    for joint in _GLUED.finditer(piece):
        before = piece[start : joint.start()]
        last = before.rpartition(", ")[2]
        if not (last.isalpha() and last[0].isupper()):  # "VanderHeiden" is one name.
            yield before
            start = joint.start()
    yield piece[start:]


def _starts_with_name(piece: str, new_style: bool) -> bool:
    if new_style:
        return _is_new_name(_NAME_SEPARATOR.split(piece, maxsplit=1)[0])
    surname, initials, *_ = *piece.split(", ", 2), ""
    return _is_old_name(surname, initials)


def _is_surname(words: list[str]) -> bool:
    proper = [word for word in words if word.lower() not in PARTICLES]
    return (
        0 < len(words) <= 5 and len(proper) <= 3 and (len(proper) < 2 or all(not w.islower() for w in proper))
    )


def _is_old_name(surname: str, initials: str) -> bool:
    if not (_OLD_INITIALS.fullmatch(initials) and initials[0].isupper()):
        return False
    return surname.count(" ") < 4 if "." in initials else _is_surname(surname.split())


def _is_bare_surname(part: str, following: str) -> bool:
    """Old records lack initials: "Hansen, Cavenee, Genetics of ...". A title would go on in lower case."""
    if are_initials(following.partition(" ")[0]) and following[1:2] == ".":
        return False
    opens = following.startswith("(") or not following[:2].islower() or not following[:2].isalpha()
    return (
        part[:1].isupper() and part.replace("-", "").replace("'", "").isalpha() and bool(following) and opens
    )


def _is_new_name(part: str) -> bool:
    words = [word for word in part.split() if word not in _SUFFIXES]
    given = 0
    while given < len(words) - 1 and _is_new_initials(words[-1 - given]):
        given += 1
    return given > 0 and _is_surname(words[:-given]) and not any(map(str.isdigit, part))


def _is_new_initials(word: str) -> bool:
    return are_initials(word) and word.replace(".", "").replace("-", "").isalpha()


def old_authors(entry: str) -> tuple[tuple[str, ...], str]:
    """The names at the start of "Name, A., Name, B., rest", and the rest."""
    parts = entry.split(", ")
    authors, at = [], 0
    while at + 1 < len(parts):
        if at + 2 < len(parts) and _is_old_name(parts[at], parts[at + 1]):
            authors.append(f"{parts[at]}, {parts[at + 1]}")
            at += 2
        elif authors and parts[at] in (*_SUFFIXES, "et al.", "Et al."):
            at += 1
        elif _is_bare_surname(parts[at], parts[at + 1]) and (
            not (authors and "," in authors[-1])
            or _starts_with_name(", ".join(parts[at + 1 : at + 4]), False)
        ):
            authors.append(parts[at])
            at += 1
        else:
            break
    return tuple(authors), ", ".join(parts[at:])


def _new_authors(entry: str) -> tuple[tuple[str, ...], str]:
    authors, start = [], 0
    for separator in _NAME_SEPARATOR.finditer(entry):
        part = entry[start : separator.start()].strip()
        if _is_new_name(part):
            authors.append(from_surname_first(part))
        elif part and part.lower() != "et al." and part not in _SUFFIXES:
            break
        start = separator.end()
    return tuple(authors), entry[start:]


def _place(text: str) -> _Place:
    """Takes ", 18 (3), pp. 1-6" or ", 18, 3, pp. 1-6" off the end."""
    pages = _PAGES.search(text)
    words = (text[: pages.start()] if pages else text).strip(" ,").split(", ")
    page = fields.first_page(pages[1]) if pages else ""
    if len(words) > 2 and _VOLUME.fullmatch(words[-2]) and _ISSUE.fullmatch(words[-1][:20]):
        words.pop()
    volume = _VOLUME.fullmatch(words[-1]) if len(words) > 1 else None
    return _Place(words[:-1], volume[1], page) if volume else _Place(words, "", page)


def _old_reference(entry: str) -> Record:
    authors, rest = old_authors(entry)
    if year := _OLD_YEAR.search(rest):
        title, rest = rest[: year.start()], rest[year.end() :]
    else:
        title = ""
    place = _place(_OLD_NOTES.split(rest, maxsplit=1)[0])
    venue = ", ".join(place.words)
    if not (venue and (year or (authors and place.page))):
        return printed.parse(entry)  # Scopus could not read it, and left it as the article printed it.
    return _record(entry, authors, int(year[1]) if year else None, title, venue, place)


def _new_reference(entry: str) -> Record:
    year = _CLOSING_YEAR.search(entry)
    authors, rest = _new_authors((entry[: year.start()] if year else entry) + ", ")
    place = _place(rest)
    if not year and not authors:
        return printed.parse(entry)
    # Both may hold commas. The venue is the shortest ending that starts as a name does.
    last_few = range(len(place.words) - 1, 0, -1)[:4]
    at = next((at for at in last_few if _starts_venue(place.words[at:], bool(place.volume))), 0)
    title, venue = ", ".join(place.words[:at]), ", ".join(place.words[at:])
    return _record(entry, authors, int(year[1]) if year else None, title, venue, place)


def _starts_venue(ending: list[str], numbered: bool) -> bool:
    first, whole = ending[0].strip(), "".join(ending)
    if whole.count(")") > whole.count("(") or not first:
        return False
    if first.split()[0].islower():  # "bioRxiv" and "eLife" are not all in lower case.
        return numbered and not first.startswith(("and ", "& ", "et ", "und "))
    return numbered or not first[0].isdigit() or bool(_SERIAL.search(first))


def _record(
    entry: str, authors: tuple[str, ...], year: int | None, title: str, venue: str, place: _Place
) -> Record:
    title, venue = title.strip(" ,"), venue.strip(" ,")
    # Scopus files a book's title as its venue. With a volume or pages, the work is a part of that venue.
    whole_book = not (
        title or place.volume or place.page or _SERIAL.search(venue) or _NOT_A_BOOK.search(entry)
    )
    if whole_book and " " in venue:
        title = venue
    return Record(
        doi=fields.find_doi(entry),
        title=title,
        authors=authors,
        year=year,
        venue=venue,
        volume=place.volume,
        page=place.page,
        text="" if title or venue else entry,
    )
