"""The articles' sentences as a file of token numbers, and what is known of each sentence and citation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from citeshift_graph.change.tokens import END, Tokenizer, key_of
from citeshift_graph.loaders.records import Thesaurus


class Article(NamedTuple):
    contexts: Sequence[list[Any]]  # (position, paragraph, text, starts, ends, refs), in any order
    works: dict[int, str]  # the id of the work at each position of the reference list
    others: Sequence[str] = ()  # the sentences that cite nothing


class Citers(NamedTuple):
    """A row for each work and article that cites it in its text, sorted by both."""

    work: np.ndarray  # its token number
    article: np.ndarray
    mentions: np.ndarray


@dataclass(frozen=True)
class Corpus:
    file: Path
    keys: list[str]  # each token number's word or citation
    is_work: np.ndarray  # by token number
    bounds: np.ndarray  # sentence i is tokens[bounds[i]:bounds[i + 1]]
    article: np.ndarray  # by sentence
    paragraph: np.ndarray  # by sentence; -1 for a sentence that is no Context
    cited_at: np.ndarray  # where each citation stands among the tokens
    cited: np.ndarray  # by citation, the work's token number
    cited_in: np.ndarray  # by citation, the sentence

    def sequences(self, contexts: str, articles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The starts and ends of the paper's input sequences, in the articles marked true."""
        chosen = articles[self.article]
        if contexts != "full-set":
            chosen &= np.bincount(self.cited_in, minlength=len(chosen)) > 0
        sentences = np.flatnonzero(chosen)
        starts, ends = self.bounds[sentences], self.bounds[sentences + 1]
        if contexts != "citation-only":
            return starts, ends
        opens = (np.diff([self.article[sentences], self.paragraph[sentences]], prepend=-1) != 0).any(axis=0)
        starts, ends = starts[opens], ends[np.roll(opens, -1)]
        # A lone citation has no context: its vector would stay the random one that it began as.
        company = np.searchsorted(self.cited_at, ends) - np.searchsorted(self.cited_at, starts) > 1
        return starts[company], ends[company]

    @cached_property
    def citers(self) -> Citers:
        articles = int(self.article.max(initial=0)) + 1
        pairs = self.cited.astype(np.int64) * articles + self.article[self.cited_in]
        pairs, mentions = np.unique(pairs, return_counts=True)
        return Citers(pairs // articles, pairs % articles, mentions)


def build(batches: Iterable[Sequence[Article]], thesaurus: Thesaurus | None, folder: Path) -> Corpus:
    """Holds one batch of text at a time."""
    tokenizer = Tokenizer(thesaurus)
    file, raw = folder / "tokens", folder / "raw"
    sizes, sentences, paragraphs = [], [], []
    with raw.open("wb") as out:
        for batch in batches:
            tokens, counts, paragraph = _split(tokenizer, batch)
            out.write(tokens.data)
            sizes.append(len(tokens))
            sentences += counts
            paragraphs.append(paragraph)
    tokenizer.settle()
    bounds, cited_at, written = [np.zeros(1, np.int64)], [], 0
    with raw.open("rb") as source, file.open("wb") as out:
        for size in sizes:
            tokens = tokenizer.finish(np.frombuffer(source.read(4 * size), np.int32))
            out.write(tokens.data)
            bounds.append(written + 1 + np.flatnonzero(tokens == END))
            cited_at.append(written + np.flatnonzero(tokenizer.is_work[tokens]))
            written += len(tokens)
    raw.unlink()
    edges, at = np.concatenate(bounds), np.concatenate(cited_at)
    return Corpus(
        file,
        tokenizer.keys,
        tokenizer.is_work,
        edges,
        np.repeat(np.arange(len(sentences), dtype=np.int32), sentences),
        np.concatenate(paragraphs),
        at,
        read_tokens(file)[at],
        (np.searchsorted(edges, at, side="right") - 1).astype(np.int32),
    )


def read_tokens(file: Path) -> np.ndarray:
    return np.asarray(np.memmap(file, np.int32, mode="r"))


@njit(cache=True)
def count_tokens(tokens: np.ndarray, starts: np.ndarray, ends: np.ndarray, kinds: int) -> np.ndarray:
    counts = np.zeros(kinds, np.int64)
    for sequence in range(len(starts)):
        for at in range(starts[sequence], ends[sequence]):
            counts[tokens[at]] += 1
    counts[END] = 0
    return counts


def _split(tokenizer: Tokenizer, batch: Sequence[Article]) -> tuple[np.ndarray, list[int], np.ndarray]:
    texts: list[str] = []
    paragraphs, counts, cites, starts, ends = [], [], [], [], []
    keys: list[str | None] = []
    for article in batch:
        refs = []
        for _, paragraph, text, own_starts, own_ends, own_refs in sorted(article.contexts):
            texts.append(text)
            paragraphs.append(paragraph)
            cites.append(len(own_refs))
            starts += own_starts
            ends += own_ends
            refs += own_refs
        keys += map({ref: key_of(work) for ref, work in article.works.items()}.get, refs)
        texts += article.others
        paragraphs += [-1] * len(article.others)
        cites += [0] * len(article.others)
        counts.append(len(article.contexts) + len(article.others))
    spans = np.array([np.repeat(np.arange(len(texts)), cites), starts, ends], np.int64).T
    return tokenizer.split(texts, spans, keys), counts, np.array(paragraphs, np.int32)
