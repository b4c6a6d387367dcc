"""Everything that the stories of some works need, pulled in a few queries however many they are."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from citeshift_graph.answers.runs import Run
from citeshift_graph.change.groups import author_groups, is_self_citation
from citeshift_graph.graph import thesaurus
from citeshift_graph.graph.database import Database
from citeshift_graph.titles.words import is_content, without_citations

_IDS_A_QUERY = 20_000


class Paper(NamedTuple):
    id: str
    label: str
    doi: str | None
    year: int | None
    authors: list[str]
    headings: list[str]
    references: list[str]


class Sentence(NamedTuple):
    text: str
    section: str | None
    spans: list[tuple[int, int]]  # where the work's own citations stand in the text
    words: frozenset[str]  # as training sees them, without citations and stop words


class Citation(NamedTuple):
    paper: Paper
    group: int
    self_citation: bool | None  # None when the authors of either work are unknown
    mentions: int | None
    sentences: list[Sentence]


@dataclass(frozen=True)
class Dossier:
    id: str
    label: str
    title: str | None
    doi: str | None
    year: int | None
    retracted: bool
    citations: list[Citation]  # by year
    changes: list[dict[str, Any]]  # the properties of its CHANGED edges, and `period`
    trend: dict[str, float] | None
    partners: Mapping[str, tuple[str, str | None]]  # label and title of the works cited with it twice or more


def pull(db: Database, ids: Sequence[str], run: Run | None) -> dict[str, Dossier]:
    """An id that is not in the graph is left out."""
    works = db.read("answers/works", ids=list(dict.fromkeys(ids)), run=run.name if run else "")
    citing = {citer for work in works for citer, _ in work["citations"]}
    papers = {row[0]: Paper(*row) for row in _by_id(db, "answers/citers", citing)}
    sentences = _sentences(db, [work["id"] for work in works])
    partners: set[str] = set()
    for work in works:
        together = Counter(other for citer, _ in work["citations"] for other in papers[citer].references)
        partners.update(other for other, count in together.items() if count > 1)
    names = {partner: (label, title) for partner, label, title in _by_id(db, "answers/names", partners)}

    dossiers = {}
    for work in works:
        mentions, authors = dict(work.pop("citations")), work.pop("authors")
        citers = sorted((papers[citer] for citer in mentions), key=lambda paper: (paper.year or 0, paper.id))
        citations = [
            Citation(
                paper,
                group,
                is_self_citation(paper.authors, authors) if paper.authors and authors else None,
                mentions[paper.id],
                sentences.get((work["id"], paper.id), []),
            )
            for paper, group in zip(citers, author_groups(p.authors for p in citers).tolist(), strict=True)
        ]
        dossiers[work["id"]] = Dossier(**work, citations=citations, partners=names)
    return dossiers


def _tells(word: str) -> bool:
    return len(word) > 1 and is_content(word) and any(map(str.isalpha, word))


def _by_id(db: Database, query: str, ids: Iterable[str]) -> Iterable[tuple[Any, ...]]:
    ordered = sorted(ids)
    for first in range(0, len(ordered), _IDS_A_QUERY):
        yield from map(tuple, db.stream(query, ids=ordered[first : first + _IDS_A_QUERY]))


def _sentences(db: Database, ids: list[str]) -> dict[tuple[str, str], list[Sentence]]:
    """By work and citing paper, in reading order."""
    found, bare = [], []
    for work, references, rows in _by_id(db, "answers/sentences", ids):
        own = dict(references)
        for citer, _, section, text, starts, ends, refs in sorted(rows, key=lambda row: row[:2]):
            spans = list(zip(starts, ends, strict=True))
            cited = {span for span, ref in zip(spans, refs, strict=True) if ref in own.get(citer, ())}
            found.append(((work, citer), text, section, sorted(cited)))
            bare.append(without_citations(text, starts, ends))
    sentences: dict[tuple[str, str], list[Sentence]] = {}
    if found:
        from citeshift_graph.change.tokens import tokenize

        for (key, text, section, spans), words in zip(
            found, tokenize(bare, thesaurus.stored(db)), strict=True
        ):
            content = frozenset(word.replace("_", " ") for word in words if _tells(word))
            sentences.setdefault(key, []).append(Sentence(text, section, spans, content))
    return sentences
