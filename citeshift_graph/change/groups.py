"""Which articles come from one author group, and which citations are self-citations.

Taking one group for two makes a test too bold, and taking two for one only makes it a little cautious. So
names that agree are one person, unless they are a very common surname with nothing but initials.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Authors = Sequence[str] | None

# Surnames so frequent in the literature that an initial does not single out a person.
_COMMON = re.compile(
    "wang|li|zhang|liu|chen|yang|huang|zhao|wu|zhou|xu|sun|ma|zhu|hu|guo|he|lin|gao|luo|zheng|liang|xie|"
    "song|tang|han|feng|deng|cao|peng|yu|lu|jiang|shi|shen|wei|yan|cheng|chang|chan|wong|tan|kim|lee|park|"
    "choi|jung|kang|cho|nguyen|singh|kumar|sharma|gupta|patel|khan|sato|suzuki|takahashi|tanaka|watanabe|"
    "ito|yamamoto|nakamura|kobayashi|smith|johnson|jones|williams|brown|miller|garcia|silva"
)
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d"})
_SPELT_UMLAUT = re.compile("(?<=[aou])e(?=.)")
_FIRST_LETTERS = 3  # enough to tell Maria from Michael, few enough to join Chris and Christopher


class _Name(NamedTuple):
    surname: str
    initial: str  # "" for a consortium
    given: str  # "" when only initials are known
    common: bool


def author_groups(author_lists: Iterable[Authors]) -> NDArray[np.int64]:
    """A group number from 0 for each article, by its last author. One with no authors is a group of its own.

    Groups are numbered in order of appearance; who is with whom does not depend on that order.
    """
    teams = [_names(authors) for authors in author_lists]
    keys: list[Hashable] = list(range(len(teams)))
    namesakes: dict[tuple[str, str], dict[int, _Name]] = defaultdict(dict)
    for article, team in enumerate(teams):
        if team:
            leader = _leader(team)
            namesakes[leader.surname, leader.initial][article] = leader
    for name, leaders in namesakes.items():
        for article, person in _people(leaders, teams).items():
            keys[article] = (name, person)
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=np.int64)


def is_self_citation(citing: Authors, cited: Authors) -> bool:
    """Whether two works share an author. False when the authors of either are unknown.

    A common surname with only an initial counts if it is the last author of both, or if there are two such.
    """
    ours, theirs = _names(citing), _names(cited)
    by_name = defaultdict(list)
    for name in theirs:
        by_name[name.surname, name.initial].append(name)
    doubtful = set()
    for name in ours:
        for other in by_name.get((name.surname, name.initial), ()):
            if name.given and other.given:
                if name.given == other.given:
                    return True
            elif not name.common or (name, other) == (_leader(ours), _leader(theirs)):
                return True
            else:
                doubtful.add((name.surname, name.initial))
    return len(doubtful) > 1


def _people(leaders: dict[int, _Name], teams: list[list[_Name]]) -> dict[int, Hashable]:
    """Tells apart the last authors who share a surname and an initial."""
    given_names = {leader.given for leader in leaders.values()} - {""}
    if len(given_names) <= 1 and not any(leader.common for leader in leaders.values()):
        return dict.fromkeys(leaders, "")
    if all(leader.given for leader in leaders.values()):
        return {article: leader.given for article, leader in leaders.items()}

    from scipy.cluster.hierarchy import DisjointSet

    # Bare initials join the namesakes with whom they share a co-author.
    together = DisjointSet(leaders)
    sharing: dict[Hashable, list[int]] = defaultdict(list)
    for article, leader in leaders.items():
        # With a rare surname, all the bare initials are one person too.
        if leader.given or not leader.common:
            together.add(leader.given)
            together.merge(article, leader.given)
        for name in teams[article]:
            if name != leader:
                sharing[name.surname, name.initial].append(article)
    for articles in sharing.values():
        if any(not leaders[article].given for article in articles):
            for article in articles:
                together.merge(articles[0], article)
    return {article: together[article] for article in leaders}


def _leader(team: list[_Name]) -> _Name:
    """The last person: a consortium often closes the list."""
    return next((name for name in reversed(team) if name.initial), team[-1])


def _names(authors: Authors) -> list[_Name]:
    return [name for name in map(_parse, authors or ()) if name]


@lru_cache(maxsize=200_000)
def _parse(author: str) -> _Name | None:
    family, _, forenames = author.partition(",")
    surname = _folded(family)
    if surname in ("", "etal", "anonymous", "anon"):
        return None
    common = bool(_COMMON.fullmatch(surname))
    words = re.findall(r"[^\s.,]+", forenames)
    first = _folded(words[0]) if words else ""
    if _are_initials(words[0] if words else ""):
        return _Name(surname, first[:1], "", common)
    if not common:
        return _Name(surname, first[:1], first[:_FIRST_LETTERS], common)
    # Xiao Dong, Xiao-Dong and Xiaodong are one name, and Xiaoming is another.
    given = "".join(_folded(word) for word in words if not _are_initials(word))
    return _Name(surname, first[:1], given, common)


def _are_initials(word: str) -> bool:
    letters = [letter for letter in word if letter.isalpha()]
    return len(letters) <= 1 or (len(letters) <= 3 and word.isupper())


def _folded(text: str) -> str:
    """Müller, MUELLER and Muller are one spelling."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS)
    return _SPELT_UMLAUT.sub("", "".join(filter(str.isalpha, letters)))
