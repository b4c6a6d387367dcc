"""The nouns of a title, told by how often WordNet has seen each word as each part of speech.

Letter case plays no part, so Title Case does not turn every word into a name.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from citeshift_graph.titles import wordnet
from citeshift_graph.titles.words import is_content, tokens

_ENDINGS = {
    "noun": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "verb": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "adj": "er: est: er:e est:e",
    "adv": "",
}
_REPLACEMENTS = {part: [rule.split(":") for rule in rules.split()] for part, rules in _ENDINGS.items()}
_REMEMBERED_WORDS = 1 << 18
_PHRASE_BREAK = re.compile(r"[:;,.?!()]")
_AFTER_A_NOUN = {"", "of", "in", "for", "with", "and", "or", "on", "by", "from", "via", "at", "through", "is"}


def _base_forms(word: str, part: str) -> list[str]:
    """Those that WordNet lists: the word itself, then irregular bases, then regular ones."""
    regular = [word.removesuffix(old) + new for old, new in _REPLACEMENTS[part] if word.endswith(old)]
    listed = wordnet.lemmas(part)
    return [form for form in (word, *wordnet.exceptions(part).get(word, ()), *regular) if form in listed]


def _weight(word: str, part: str) -> int:
    forms = _base_forms(word, part)
    return max([wordnet.weight(form, part) for form in forms]) if forms else 0


@lru_cache(_REMEMBERED_WORDS)
def _is_noun(word: str) -> bool:
    if not is_content(word):
        return False
    noun, verb, adjective, adverb = (_weight(word, part) for part in wordnet.PARTS)
    if not (noun or verb or adjective or adverb):
        return True  # Words that WordNet lacks are mostly names: of genes, drugs, programs.
    if word.endswith(("er", "est")) and wordnet.is_attested_noun(word):
        adjective = wordnet.weight(word, "adj")  # "Liver" is not "more live".
    participle = word.endswith(("ing", "ed")) and verb > noun
    return noun > max(adjective, adverb) and not participle


@lru_cache(_REMEMBERED_WORDS)
def lemma(word: str) -> str:
    return next(iter(_base_forms(word, "noun")), word)


def tagged(title: str) -> Iterator[tuple[str, bool]]:
    """Each word, and whether it is a noun. "Mining" is one in "data mining", and not in "mining data"."""
    for phrase in _PHRASE_BREAK.split(title):
        for word, following in pairwise([*tokens(phrase), ""]):
            gerund = following in _AFTER_A_NOUN and word.endswith("ing") and word in wordnet.lemmas("noun")
            yield word, _is_noun(word) or (gerund and is_content(word))


def nouns_of(title: str) -> list[str]:
    """The distinct lemmas, sorted."""
    return sorted({lemma(word) for word, is_noun in tagged(title) if is_noun})
