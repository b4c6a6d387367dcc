"""The words that a work's citing sentences gained and lost."""

import numpy as np
from scipy import sparse

from citeshift_graph.change.corpus import count_tokens, read_tokens
from citeshift_graph.change.spaces import unit
from citeshift_graph.change.usage import Usage

_SHOWN = 6
_FEWEST_GROUPS = 2  # that must use a word
_LEAST_Z = 1.0
_PRIOR_USES = 20  # of a word elsewhere, before its own rise or fall there is half believed
_STEM = 5  # letters
_FUNCTION_WORDS = """
    about above according across additionally after again against al all almost along already also although
    always among and another any are around because been before being below besides between both but can
    cannot cf could did does doing done due during each eg either especially et etc even ever few fig figs
    figure figures first for found from further furthermore given had has have having hence here how however
    ie including indeed instead interestingly into its itself just later least less like likely mainly many
    may might more moreover most mostly much must namely neither nevertheless next nor not notably now off
    often once one only onto other others otherwise our out over own particularly per perhaps rather ref refs
    respectively same second see several shall should show showed shown shows similarly since some such
    supplement supplementary table than that the their them then there thereby therefore these they this those
    though three through throughout thus together too toward towards two under unless unlike until upon very
    via was well were what when where whereas whereby whether which while who whose why will with within
    without would yet
"""


class Words:
    def __init__(self, usage: Usage, before: np.ndarray, after: np.ndarray) -> None:
        corpus, vocabulary = usage.corpus, usage.space.vocabulary
        self._usage, self._stop = usage, frozenset(_FUNCTION_WORDS.split())
        self._is_word = ~corpus.is_work[vocabulary]
        tokens, kinds = read_tokens(corpus.file), len(corpus.keys)
        sides = (corpus.sequences("with-citation", side) for side in (before, after))
        self._counts = np.array([count_tokens(tokens, *side, kinds)[vocabulary] for side in sides])
        self._shares = self._counts.sum(axis=1, keepdims=True) / self._counts.sum()

    def gained_and_lost(
        self, tokens: sparse.csr_array, vectors: np.ndarray, later: np.ndarray
    ) -> dict[str, list[str]]:
        """Takes the tokens and the vector of each author group in each period.

        A word ranks high if the share of groups that use it moved more than it did in the rest of the corpus,
        if it is rare, and if it points the way that the work's sentences moved.
        """
        words, word = np.unique(tokens.indices, return_inverse=True)
        side = np.repeat(later, np.diff(tokens.indptr))
        users = np.array([np.bincount(word[chosen], minlength=len(words)) for chosen in (~side, side)])
        kept = self._is_word[words] & (users.max(axis=0) >= _FEWEST_GROUPS)
        words, users = words[kept], users[:, kept]
        groups = np.bincount(later)[:, None]
        elsewhere = (np.maximum(self._counts[:, words] - users, 0) / self._shares + _PRIOR_USES) * groups
        expected = elsewhere[1] / elsewhere.sum(axis=0)  # the share of its users that would be later ones
        total = users.sum(axis=0)
        unused = 1 - total / (len(later) + 1)
        z = np.array([
            (users[1] - total * share) / np.sqrt(total * share * (1 - share) * unused)
            for share in (expected, groups[1] / len(later))
        ])  # fmt: skip
        way = unit(self._usage.vectors[words]) @ (vectors[later].mean(axis=0) - vectors[~later].mean(axis=0))
        lists = {}
        for name, sign in (("gained", 1), ("lost", -1)):
            moved = (sign * z).min(axis=0)  # beyond the corpus's own shift, and also in plain terms
            merit = moved * self._usage.rarity[words] * np.sqrt(np.maximum(sign * way, 0))
            fit = np.flatnonzero((moved >= _LEAST_Z) & (merit > 0) & (users[int(sign > 0)] >= _FEWEST_GROUPS))
            lists[name] = self._readable(words[fit[np.argsort(-merit[fit], kind="stable")]])
        return lists

    def _readable(self, words: np.ndarray) -> list[str]:
        """The first few that carry content, one form of each."""
        by_stem: dict[str, str] = {}
        for token in self._usage.space.vocabulary[words]:
            word = self._usage.corpus.keys[token]
            trivial = word in self._stop or (len(word) < 3 and not word.isupper()) or _is_label(word)
            if not trivial and len(by_stem) < _SHOWN:
                stem = word.removesuffix("s")
                by_stem.setdefault(stem[:_STEM] if stem.isalpha() else stem, word.replace("_", " "))
        return list(by_stem.values())


def _is_label(word: str) -> bool:
    """A number, or the name of a figure's panel, such as 2b."""
    return sum(map(str.isalpha, word)) < 2 and not (word[0].isalpha() and len(word) > 2)
