"""People's names, from the orders that databases print to "Surname, Given"."""

import re
from functools import lru_cache

from citeshift_graph.loaders.fields import clean

PARTICLES = frozenset(
    "al ben da dal de del della den der des di do dos du el la le st st. ten ter van vande vander von zu".split()  # noqa: SIM905
)
_SUFFIXES = frozenset({"Jr", "Jr.", "Sr", "Sr.", "II", "III", "IV", "2nd", "3rd"})
_CUT_SHORT = re.compile(r"([^\s.]{3,})\.([A-Z]{1,3})")
_GROUP = re.compile(
    r"\b(?:group|consortium|committee|collaborat\w+|association|society|organi[sz]ation|institute|"
    r"national|council|commission|university|department|ministry|agency|foundation|team)\b",
    re.IGNORECASE,
)
_LIST_SEPARATOR = re.compile(r"[;|]| and | & ")


def are_initials(word: str) -> bool:
    """Whether a word is like "J", "JA", "J.-P." or "J.A.F."."""
    return word.isupper() and len(word.replace(".", "").replace("-", "")) <= (6 if "." in word else 4)


def _joined(surname: list[str], given: list[str]) -> str:
    return f"{' '.join(surname)}, {' '.join(given)}" if given else " ".join(surname)


@lru_cache(maxsize=1 << 17)
def from_given_first(name: str) -> str:
    """ "Robbert van Renesse" is "van Renesse, Robbert". DBLP's "0002" for namesakes is dropped."""
    words = clean(name).split()
    while len(words) > 1 and (words[-1] in _SUFFIXES or words[-1].isdigit()):
        words.pop()
    if len(words) < 2 or "," in name or (len(words) > 2 and _GROUP.search(name)):
        return " ".join(words).rstrip(",")
    if words[-1].endswith(".") and are_initials(words[-1]):
        return from_surname_first(name)
    start = len(words) - 1
    while start > 1 and words[start - 1].lower() in PARTICLES:
        start -= 1
    return _joined(words[start:], words[:start])


@lru_cache(maxsize=1 << 15)
def from_surname_first(name: str, spelt_out: bool = False) -> str:
    """ "van Eck NJ" is "van Eck, NJ". With `spelt_out`, "Tufte Edward R." is "Tufte, Edward R."."""
    name = clean(name)
    if cut := _CUT_SHORT.fullmatch(name):  # Web of Science before 1975: "GRANOVET.MS"
        return f"{cut[1]}, {cut[2]}"
    words = name.split()
    if len(words) > 2 and words[-1] in _SUFFIXES:
        words.pop()
    if len(words) < 2 or "," in name or _GROUP.search(name):
        return name
    particles = 0
    while particles < len(words) - 2 and words[particles].lower() in PARTICLES:
        particles += 1
    end = len(words)
    while end > particles + 1 and are_initials(words[end - 1]):
        end -= 1
        if len(words[end]) > 2 and "." not in words[end]:
            break
        if name.isupper() and len(words[end - 1].strip(".")) > 1:  # In capitals, "LEE" looks like initials.
            break
    if spelt_out and end > particles + 1 and not name.isupper() and len(words[-1].strip(".")) != 2:
        end -= 1
    return _joined(words[:end], words[end:])


def from_list(cell: str) -> tuple[str, ...]:
    """The names in a table's cell, in whichever of the usual orders and separators."""
    names = [name for part in _LIST_SEPARATOR.split(clean(cell)) if (name := part.strip(" ,"))]
    if ";" not in cell:
        names = [name for part in names for name in _split_at_commas(part)]
    return tuple(_in_either_order(name) for name in names)


def _in_either_order(name: str) -> str:
    return from_surname_first(name) if are_initials(name.rpartition(" ")[2]) else from_given_first(name)


def _split_at_commas(text: str) -> list[str]:
    parts = [part for piece in text.split(",") if (part := piece.strip())]
    initials = [all(map(are_initials, part.split())) for part in parts]
    if len(parts) % 2 == 0 and all(initials[1::2]):
        return [f"{surname}, {given}" for surname, given in zip(parts[::2], parts[1::2], strict=True)]
    if len(parts) > 2 and initials[1] and "." in parts[1]:  # the same, with a group or a suffix among them
        return _paired(parts, initials)
    if len(parts) == 2 and not all(are_initials(part.split()[-1]) for part in parts):
        first, second = (part.split() for part in parts)
        initial_in_second = any(map(are_initials, second)) and not any(map(are_initials, first))
        if min(len(first), len(second)) == 1 or first[0].lower() in PARTICLES or initial_in_second:
            return [text]
    return [text] if _SUFFIXES.intersection(parts) and len(parts) == 3 else parts


def _paired(parts: list[str], initials: list[bool]) -> list[str]:
    names: list[str] = []
    for part, only_initials in zip(parts, initials, strict=True):
        if only_initials and names and "," not in names[-1]:
            names[-1] += f", {part}"
        elif part not in _SUFFIXES:
            names.append(part)
    return names
