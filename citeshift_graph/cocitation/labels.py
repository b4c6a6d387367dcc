"""Names for clusters: the phrases that set their titles apart from the other clusters'."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from citeshift_graph.titles.words import STOP_WORDS

Phrase = tuple[str, ...]

PHRASES = 3
_WEIGHT_BY_LENGTH = (1, 1.8, 2.4)  # a longer phrase is rarer and says more
_TOKEN = re.compile(r"[^\W_]+(?:[-/'’][^\W_]+)*|\S")
_PART = re.compile(r"[^\W_]+")
# Words of titles in any field, which say nothing about a topic. No phrase begins or ends with one.
_FILLERS = frozenset(
    """
    approach based case effect essential evidence function implication induce insight mechanism mediate
    method new novel of promote regulate regulated require required reveal revealed review role study use used
    using
    """.split()  # noqa: SIM905
)


def labels(titles: Mapping[int, Sequence[str]]) -> dict[int, str]:
    """Takes each cluster's titles. Leaves out a cluster in which no phrase recurs."""
    found: dict[int, Counter[Phrase]] = {}
    everywhere: Counter[Phrase] = Counter()
    for cluster, texts in titles.items():
        counts = Counter(phrase for text in texts for phrase in dict(_phrases(text)))
        everywhere.update(counts)
        found[cluster] = Counter({phrase: count for phrase, count in counts.items() if count > 1})
    total = sum(map(len, titles.values()))
    capitals = _capitals(title for texts in titles.values() for title in texts)
    named = {}
    for cluster, counts in found.items():
        if best := _best(counts, len(titles[cluster]), everywhere, total):
            label = ", ".join(_commonest_forms(best, titles[cluster]))
            named[cluster] = _PART.sub(lambda part: capitals.get(part[0], part[0]), label)
    return named


def _best(counts: Counter[Phrase], size: int, everywhere: Counter[Phrase], total: int) -> list[Phrase]:
    def score(phrase: Phrase) -> float:
        """The titles that have the phrase, times the logarithm of how much likelier it is here."""
        elsewhere = (everywhere[phrase] - counts[phrase] + 1) / (total - size + 1)
        lift = counts[phrase] / size / elsewhere
        return counts[phrase] * math.log1p(lift) * _WEIGHT_BY_LENGTH[len(phrase) - 1]

    # A phrase that mostly stands within a longer one gives way to it.
    fragments = {
        phrase[start:stop]
        for phrase, count in counts.items()
        for start, stop in ((0, 1), (1, 2), (2, 3), (0, 2), (1, 3))
        if stop - start < len(phrase) and 3 * count >= 2 * counts[phrase[start:stop]]
    }
    chosen: list[Phrase] = []
    used: set[str] = set()
    for phrase in sorted(counts.keys() - fragments, key=lambda phrase: (-score(phrase), phrase)):
        stems = {part[:6] for word in phrase for part in word.split("-")}
        if used.isdisjoint(stems):
            chosen.append(phrase)
            used |= stems
            if len(chosen) == PHRASES:
                break
    return chosen


def _commonest_forms(phrases: list[Phrase], titles: Sequence[str]) -> list[str]:
    forms: dict[Phrase, Counter[str]] = {phrase: Counter() for phrase in phrases}
    for title in titles:
        for phrase, tokens in _phrases(title):
            if phrase in forms:
                forms[phrase][" ".join(tokens)] += 1
    return [min(seen, key=lambda form: (-seen[form], form)) for seen in forms.values()]


def _capitals(titles: Iterable[str]) -> dict[str, str]:
    """How each word is mostly written. Parsing owes its capital to a title; mTOR, DNA and Cas9 do not."""
    forms = Counter(
        part.lower() if len(part) > 1 and part.isalpha() and part[1:].islower() else part
        for title in titles
        if not title.isupper()
        for part in _PART.findall(title)
    )
    return {form.lower(): form for form in sorted(forms, key=lambda form: (forms[form], form))}


def _phrases(title: str) -> Iterator[tuple[Phrase, list[str]]]:
    """Runs of words with no stop word or punctuation between them, in the singular and as written."""
    words: list[str] = []
    tokens: list[str] = []
    for token in _TOKEN.findall(title.lower()):
        word = _singular(token)
        if len(token) < 2 or token.isdigit() or (token in STOP_WORDS and word != "of"):
            words, tokens = [], []
            continue
        words.append(word)
        tokens.append(token)
        for length in range(1, min(len(words), len(_WEIGHT_BY_LENGTH)) + 1):
            if word not in _FILLERS and words[-length] not in _FILLERS:
                yield tuple(words[-length:]), tokens[-length:]


def _singular(word: str) -> str:
    """Only a key under which two forms are counted together, so it need not be a real word."""
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word if len(word) < 4 or word.endswith("ss") else word.removesuffix("s")
