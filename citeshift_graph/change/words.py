"""The words that a work's citing sentences gained and lost."""

import numpy as np
from scipy import sparse

from citeshift_graph.change.corpus import count_tokens, read_tokens
from citeshift_graph.change.spaces import unit
from citeshift_graph.change.tokens import Numbering
from citeshift_graph.change.usage import Usage
from citeshift_graph.titles.words import STOP_WORDS

_SHOWN = 6
_FEWEST_GROUPS = 2  # that must use a word
_LEAST_Z = 1.0
_LEAST_EXCESS = 0.75  # groups that use it, beyond those expected
_PRIOR_USES = 20  # of a word elsewhere, before its own rise or fall there is half believed
_STEM = 6  # letters
# Words of any scientific prose, whatever its subject.
_EMPTY = STOP_WORDS | frozenset(
    """
    according additionally almost based carried cf consistent described done especially example fig figs
    figure figures first following found furthermore given include includes including indeed instead
    interestingly known later least less like likely made mainly make moreover mostly namely nevertheless
    next notably number obtained often one others otherwise particularly performed perhaps ref refs
    respectively second see set several show showed shown shows similar similarly subsequent subsequently
    supplement supplementary table three together two use used uses using various well whereby
    """.split()  # noqa: SIM905
)


class Words:
    def __init__(self, usage: Usage, before: np.ndarray, after: np.ndarray) -> None:
        corpus, vocabulary = usage.corpus, usage.space.vocabulary
        self._usage = usage
        self._is_word = ~corpus.is_work[vocabulary]
        tokens, kinds = read_tokens(corpus.file), len(corpus.keys)
        sides = (corpus.sequences("with-citation", side) for side in (before, after))
        lower_case = Numbering()
        self._folded = np.array(
            [lower_case[corpus.keys[token].lower()] for token in vocabulary.tolist()], int
        )
        counts = np.array([count_tokens(tokens, *side, kinds)[vocabulary] for side in sides])
        self._counts = np.array([np.bincount(self._folded, own)[self._folded] for own in counts])
        self._shares = counts.sum(axis=1, keepdims=True) / counts.sum()

    def gained_and_lost(
        self, tokens: sparse.csr_array, vectors: np.ndarray, later: np.ndarray
    ) -> dict[str, list[str]]:
        """Takes the tokens and the vector of each author group in each period.

        A word ranks high if the share of groups that use it moved more than it did in the rest of the corpus,
        if it is rare, and if it points the way that the work's sentences moved.
        """
        words, users = self._users(tokens, later)
        kept = self._is_word[words] & (users.max(axis=0) >= _FEWEST_GROUPS)
        words, users = words[kept], users[:, kept]
        groups = np.bincount(later)[:, None]
        elsewhere = (np.maximum(self._counts[:, words] - users, 0) / self._shares + _PRIOR_USES) * groups
        expected = elsewhere[1] / elsewhere.sum(axis=0)  # the share of its users that would be later ones
        total = users.sum(axis=0)
        unused = 1 - total / (len(later) + 1)
        # Against the corpus's own shift, and also against no shift: a word must have moved by both.
        shares = np.array([expected, np.full(len(words), later.mean())])
        excess = users[1] - total * shares
        z = excess / np.sqrt(total * shares * (1 - shares) * unused)
        z[np.abs(excess) < _LEAST_EXCESS] = 0
        way = unit(self._usage.vectors[words]) @ (vectors[later].mean(axis=0) - vectors[~later].mean(axis=0))
        lists = {}
        for name, sign in (("gained", 1), ("lost", -1)):
            moved = (sign * z).min(axis=0)
            merit = moved * self._usage.rarity[words] * np.sqrt(np.maximum(sign * way, 0))
            fit = np.flatnonzero((moved >= _LEAST_Z) & (merit > 0) & (users[int(sign > 0)] >= _FEWEST_GROUPS))
            lists[name] = self._readable(words[fit[np.argsort(-merit[fit], kind="stable")]])
        both = lists["gained"].keys() & lists["lost"].keys()  # another spelling is no change
        return {
            name: [found[stem] for stem in found if stem not in both][:_SHOWN]
            for name, found in lists.items()
        }

    def _users(self, tokens: sparse.csr_array, later: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The words, and the groups that use each before and after. Coot and COOT count as the commoner."""
        forms, form, uses = np.unique(tokens.indices, return_inverse=True, return_counts=True)
        order = np.argsort(-uses, kind="stable")
        _, usual, word = np.unique(self._folded[forms[order]], return_index=True, return_inverse=True)
        row = np.repeat(np.arange(len(later)), np.diff(tokens.indptr))
        used = np.sort(row * len(usual) + word[np.argsort(order)][form])
        row, word = np.divmod(used[np.diff(used, prepend=-1) > 0], len(usual))
        users = [np.bincount(word[chosen], minlength=len(usual)) for chosen in (~later[row], later[row])]
        return forms[order][usual], np.array(users)

    def _readable(self, words: np.ndarray) -> dict[str, str]:
        """Those that carry content, the first form of each by its stem."""
        by_stem: dict[str, str] = {}
        for token in self._usage.space.vocabulary[words[: 4 * _SHOWN]]:
            word = self._usage.corpus.keys[token]
            trivial = word.lower() in _EMPTY or (len(word) < 3 and not word.isupper()) or _is_label(word)
            if not trivial:
                stem = word.lower().removesuffix("s")
                by_stem.setdefault(stem[:_STEM] if stem.isalpha() else stem, word.replace("_", " "))
        return by_stem


def _is_label(word: str) -> bool:
    """A number, or the name of a figure's panel, such as 2b."""
    return sum(map(str.isalpha, word)) < 2 and not (word[0].isalpha() and len(word) > 2)
