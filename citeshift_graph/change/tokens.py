"""Sentences as tokens, with He & Chen's preprocessing."""

import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numba import njit

from citeshift_graph.loaders.records import Thesaurus

END = 0  # the token that ends each sentence
_WORK = "@:"  # no word or punctuation mark begins like this
_SPACE, _MARK, _LETTER, _DIGIT, _HYPHEN, _APOSTROPHE, _POINT = range(7)


def key_of(work: str) -> str:
    """The token that stands for a citation of the Publication with this id."""
    return _WORK + work


def work_of(key: str) -> str | None:
    """The id of the Publication that a token cites, or None for a word."""
    return key[len(_WORK) :] if key.startswith(_WORK) else None


def normalise_capitals(word: str) -> str:
    """Lowers a word with one capital, such as The. fMRI and DNA stay."""
    return word.lower() if not word.islower() and sum(map(str.isupper, word)) == 1 else word


class Numbering(dict[str, int]):
    """Numbers its keys in the order in which they are first asked for."""

    def __missing__(self, key: str) -> int:
        self[key] = number = len(self)
        return number


class Tokenizer:
    """Works in two passes, since a broken word is mended only if the corpus has it whole somewhere.

    First `split` every batch of sentences, then call `settle` once, then `finish` every batch.
    """

    def __init__(self, thesaurus: Thesaurus | None = None) -> None:
        self.numbers = Numbering({"\n": END})
        self._thesaurus = thesaurus
        self._by_hash: dict[int, int] = {}

    def split(
        self, sentences: Sequence[str], spans: np.ndarray | None = None, keys: Sequence[str | None] = ()
    ) -> np.ndarray:
        """Words, punctuation marks and citations as numbers.

        Each row of `spans` is the sentence, start and end of a citation, in text order. It becomes the
        token in `keys`, or is left out where that is None.
        """
        from pandas import factorize  # not at the top, since the workers that train never need it

        spans = np.empty((0, 3), np.int64) if spans is None else spans
        offsets = np.cumsum([0, *(len(sentence) + 1 for sentence in sentences)])
        covered = spans[:, 1:] + offsets[spans[:, :1]]
        text = "\n".join([*sentences, ""])
        letters = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        starts, ends, hashes = _scan(letters, _kinds(), covered, offsets[1:] - 1)
        codes, distinct = factorize(hashes)
        example = np.empty(len(distinct), np.int64)
        example[codes] = np.arange(len(codes))
        words = np.array([self._by_hash.get(value, -1) for value in distinct.tolist()], np.int32)
        new = example[words < 0]
        found = zip(starts[new].tolist(), ends[new].tolist(), strict=True)
        words[words < 0] = numbers = [self.numbers[_plain(text[start:end])] for start, end in found]
        self._by_hash.update(zip(hashes[new].tolist(), numbers, strict=True))
        cited = [self.numbers[key or _WORK[0]] for key in keys]  # a lone mark is dropped like any other
        return np.insert(words[codes], np.searchsorted(starts, covered[:, 0]), cited)

    def settle(self) -> None:
        for key in [key for key in self.numbers if len(key) > 1 and key[-1] == "-" and not work_of(key)]:
            self.numbers[key[:-1]]
        self._phrases = _Phrases(self._thesaurus, self.numbers) if self._thesaurus else None
        self.keys = list(self.numbers)
        self._is_mark = np.array([len(key) == 1 and not key.isalnum() for key in self.keys])
        self._is_mark[END] = False
        self._is_broken = np.array([len(key) > 1 and key[-1] == "-" for key in self.keys])
        self.is_work = np.array([key.startswith(_WORK) for key in self.keys])
        self._is_broken &= ~self.is_work

    def finish(self, tokens: np.ndarray) -> np.ndarray:
        """Mends broken words, replaces MeSH phrases and drops punctuation."""
        tokens = self._mend(tokens)
        if self._phrases:
            tokens = self._phrases.replace(tokens)
        return tokens[~self._is_mark[tokens]]

    def _mend(self, tokens: np.ndarray) -> np.ndarray:
        tokens = tokens.copy()
        for at in np.flatnonzero(self._is_broken[tokens])[::-1]:
            head, tail = self.keys[tokens[at]][:-1], self.keys[tokens[at + 1]]
            whole = self.numbers.get(head + tail) if tail.isalpha() else None
            tokens[at] = self.numbers[head] if whole is None else whole
            if whole is not None:
                tokens[at + 1] = END - 1
        return tokens[tokens >= END]


def tokenize(sentences: Sequence[str], thesaurus: Thesaurus | None = None) -> list[list[str]]:
    """The words of each sentence, as training sees them."""
    tokenizer = Tokenizer(thesaurus)
    tokens = tokenizer.split(sentences)
    tokenizer.settle()
    return [[tokenizer.keys[token] for token in one] for one in _sentences(tokenizer.finish(tokens))]


def _sentences(tokens: np.ndarray) -> Iterable[list[int]]:
    numbers, start = tokens.tolist(), 0
    for end in np.flatnonzero(tokens == END).tolist():
        yield numbers[start:end]
        start = end + 1


def _plain(word: str) -> str:
    return normalise_capitals(word if word.isascii() else word.translate(_TYPOGRAPHY))


_TYPOGRAPHY = str.maketrans("‐‑’", "--'")


class _Phrases:
    """A trie of MeSH's terms of several words, whatever their case."""

    def __init__(self, thesaurus: Thesaurus, numbers: Numbering) -> None:
        descriptors = sorted(thesaurus.descriptors, key=lambda descriptor: descriptor.name)
        # Headings come last, so that a heading outranks another's entry term of the same spelling.
        terms = [(term, d.name) for d in descriptors for term in d.entry_terms]
        terms = [pair for pair in terms + [(d.name, d.name) for d in descriptors] if " " in pair[0]]
        splitter = Tokenizer()
        tokens = splitter.split([term.lower() for term, _ in terms])
        self._width = len(splitter.numbers)
        edges: dict[int, int] = {}
        headings: dict[int, str] = {}
        for phrase, (_, heading) in zip(_sentences(tokens), terms, strict=True):
            node = 0
            for token in phrase:
                node = edges.setdefault(node * self._width + token, len(edges) + 1)
            headings[node] = heading
        self._headings = np.full(len(edges) + 1, END, np.int32)
        for node, heading in headings.items():
            self._headings[node] = numbers[re.sub(r"[^\w-]+", "_", heading).strip("_")]
        self._folded = np.array([splitter.numbers.get(key.lower(), END) for key in numbers], np.int32)
        self._edges = np.array(sorted(edges), np.int64)
        self._children = np.array([edges[edge] for edge in self._edges.tolist()], np.int32)

    def replace(self, tokens: np.ndarray) -> np.ndarray:
        return _replace(tokens, self._folded, self._width, self._edges, self._children, self._headings)


@njit(cache=True)
def _replace(
    tokens: np.ndarray,
    folded: np.ndarray,
    width: int,
    edges: np.ndarray,
    children: np.ndarray,
    headings: np.ndarray,
) -> np.ndarray:
    """One pass from left to right, the longest phrase first."""
    first_edge = np.searchsorted(edges, np.arange(len(headings) + 1) * width)
    from_root = np.zeros(width, np.int32)
    for edge in range(first_edge[1]):
        from_root[edges[edge]] = children[edge]
    result = np.empty_like(tokens)
    at = count = 0
    while at < len(tokens):
        result[count], last = tokens[at], at
        node, ahead = from_root[folded[tokens[at]]], at + 1
        while node:
            wanted = node * width + folded[tokens[ahead]]
            low, high = first_edge[node], first_edge[node + 1]
            edge = low + np.searchsorted(edges[low:high], wanted)
            node = children[edge] if edge < high and edges[edge] == wanted else 0
            if headings[node] != END:
                result[count], last = headings[node], ahead
            ahead += 1
        at, count = last + 1, count + 1
    return result[:count]


@cache
def _kinds() -> np.ndarray:
    import unicodedata

    by_category = {"L": _LETTER, "M": _LETTER, "N": _DIGIT, "Z": _SPACE, "C": _SPACE}
    kinds = np.full(sys.maxunicode + 1, _LETTER, np.uint8)
    kinds[: 1 << 16] = [by_category.get(unicodedata.category(chr(code))[0], _MARK) for code in range(1 << 16)]
    for characters, kind in [("-‐‑", _HYPHEN), ("'’", _APOSTROPHE), (".", _POINT)]:
        kinds[list(map(ord, characters))] = kind
    return kinds


@njit(cache=True)
def _scan(
    letters: np.ndarray, kinds: np.ndarray, covered: np.ndarray, sentence_ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The start, end and 64-bit FNV hash of each word and mark outside the covered spans.

    A hyphen or apostrophe between letters and a point between digits belong to their word, and so does the
    hyphen of a word that may be broken ("treat- ment").
    """
    kind = np.full(len(letters) + 2, _SPACE, np.uint8)
    for at in range(len(letters)):
        kind[at] = kinds[letters[at]]
    for span in range(len(covered)):
        kind[covered[span, 0] : covered[span, 1]] = _SPACE
    for at in sentence_ends:
        kind[at] = _MARK
    starts, ends = np.empty(len(letters), np.int64), np.empty(len(letters), np.int64)
    hashes = np.empty(len(letters), np.uint64)
    at = count = 0
    while at < len(letters):
        if kind[at] == _SPACE:
            at += 1
            continue
        end = at + 1
        while kind[at] == _LETTER or kind[at] == _DIGIT:
            here, after = kind[end], kind[end + 1]
            if here in (_LETTER, _DIGIT):
                end += 1
            elif (here in (_HYPHEN, _APOSTROPHE) and after in (_LETTER, _DIGIT)) or (
                here == _POINT and after == _DIGIT and kind[end - 1] == _DIGIT
            ):
                end += 2
            else:
                if here == _HYPHEN and after == _SPACE and kind[end + 2] == _LETTER:
                    end += 1
                break
        value = np.uint64(0xCBF29CE484222325)
        for inside in range(at, end):
            value = (value ^ np.uint64(letters[inside])) * np.uint64(0x100000001B3)
        starts[count], ends[count], hashes[count] = at, end, value
        at, count = end, count + 1
    return starts[:count], ends[:count], hashes[:count]
