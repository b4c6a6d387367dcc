"""The sentences that best show how a work was cited in one period, as against another."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from citeshift_graph.answers.dossier import Citation, Sentence

_OTHER_PERIOD = (
    0.5  # at 0 both periods show the same commonplace; at 1 a work that never changed shows oddities
)
_REPEAT = 0.8  # of their words shared, from which two sentences are one piece of boilerplate
_SHORTEST = 10  # words; a shorter sentence is scored as if it had this many, since a fragment shows little


def typical(
    own: Sequence[Citation], other: Sequence[Citation], limit: int
) -> list[tuple[Citation, Sentence]]:
    """Those whose words most other groups of the period use too. No two share a group or a wording."""
    (ours, groups), (theirs, other_groups) = _usage(own), _usage(other)

    def score(sentence: Sentence) -> float:
        shared = sum(ours[word] - 1 for word in sentence.words) / max(groups - 1, 1)
        elsewhere = sum(theirs[word] for word in sentence.words) / max(other_groups, 1)
        return (shared - _OTHER_PERIOD * elsewhere) / math.sqrt(max(len(sentence.words), _SHORTEST))

    pairs = [(citation, sentence) for citation in own for sentence in citation.sentences]
    chosen: dict[int, tuple[Citation, Sentence]] = {}
    for citation, sentence in sorted(pairs, key=lambda pair: -score(pair[1])):
        if citation.group not in chosen and not any(_repeats(sentence, one) for _, one in chosen.values()):
            chosen[citation.group] = citation, sentence
            if len(chosen) == limit:
                break
    return list(chosen.values())


def _repeats(one: Sentence, other: Sentence) -> bool:
    return len(one.words & other.words) >= _REPEAT * len(one.words | other.words)


def _usage(citations: Sequence[Citation]) -> tuple[Counter[str], int]:
    """How many groups use each word, and how many groups there are."""
    words: dict[int, set[str]] = defaultdict(set)
    for citation in citations:
        for sentence in citation.sentences:
            words[citation.group] |= sentence.words
    return Counter(word for own in words.values() for word in own), len(words)
