"""The `titles` job: score every CO_CITED edge and a baseline, and set `relation`."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from citeshift_graph.cocitation.pairs import require_all_pairs
from citeshift_graph.graph import jobs
from citeshift_graph.graph.database import Database
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.titles import baseline, catalogue, context, similarity
from citeshift_graph.titles.baseline import Rule
from citeshift_graph.titles.neural import Encoder
from citeshift_graph.titles.settings import Request, Settings
from citeshift_graph.titles.words import LONGEST_TEXT, without_citations

Scores = dict[str, np.ndarray]
_AT_ONCE = 20_000


class Pairs(NamedTuple):
    """Works are numbered in the order of their ids. Neo4j's own numbers hold while we have the lock."""

    nodes: list[int]
    titles: list[str]  # "" where there is none
    citers: list[np.ndarray]
    edges: np.ndarray
    works: np.ndarray  # two to a row
    same_sentence: np.ndarray

    @property
    def has_title(self) -> np.ndarray:
        return np.array([bool(title) for title in self.titles], bool)


def run(workspace: Workspace, request: Request) -> pd.DataFrame:
    db = workspace.db
    with workspace.writing():
        counted = require_all_pairs(workspace, "titles")
        earlier = jobs.find(db, "titles")
        settings = request.settled(earlier.settings if earlier else {})
        encoder = Encoder(settings.model, workspace.progress) if "neural" in settings.measures else None
        pairs = read_pairs(db)
        titled = pairs.has_title[pairs.works].all(axis=1)
        chance_pairs = baseline.draw(
            pairs.citers, pairs.works[titled] if titled.any() else pairs.works, settings.seed
        )
        both = _score(workspace, pairs, np.concatenate([pairs.works, chance_pairs]), settings, encoder)
        scores = {name: values[: len(pairs.edges)] for name, values in both.items()}
        chance = {name: values[len(pairs.edges) :] for name, values in both.items()}
        distinct = {name: baseline.distinct(chance_pairs, values) for name, values in chance.items()}
        rule = baseline.rule(chance_pairs, chance)
        relations = baseline.relations(rule, scores, pairs.same_sentence)
        with jobs.recorded(workspace, "titles", settings.saved(), built_on=counted):
            _write_pairs(workspace, pairs.edges, scores, relations)
            _write_baseline(db, chance, distinct, rule)
    for remark in _remarks(titled, scores, len(chance_pairs), rule, relations):
        workspace.progress.say(remark)
    return _summary(scores, chance, distinct)


def read_pairs(db: Database) -> Pairs:
    nodes, titles, citers, links = [], [], [], [np.empty((0, 4), np.int64)]
    for node, title, citing, outgoing in db.stream("jobs/titles/works"):
        nodes.append(node)
        titles.append((title or "").strip()[:LONGEST_TEXT])
        citers.append(np.array(citing, np.int64))
        links.append(np.array(outgoing, np.int64).reshape(-1, 4))
    edges, first, second, same_sentence = np.concatenate(links).T
    works = np.column_stack([pd.Index(nodes).get_indexer(pd.Index(end)) for end in (first, second)])
    order = np.lexsort(works.T[::-1])
    return Pairs(nodes, titles, citers, edges[order], works[order], same_sentence[order])


def _score(
    workspace: Workspace, pairs: Pairs, works: np.ndarray, settings: Settings, encoder: Encoder | None
) -> Scores:
    titled = pairs.has_title[works].all(axis=1)
    among_titled = (np.cumsum(pairs.has_title) - 1)[works[titled]]
    titles = [title for title in pairs.titles if title]
    scores = {name: np.full(len(works), np.nan) for name in settings.measures}
    if titled.any():
        with workspace.progress.task("Comparing titles"):
            found = similarity.score(titles, among_titled, settings.measures, settings.parameters, encoder)
        for name, values in found.items():
            scores[name][titled] = values
    if "context" in scores:
        scores["context"] = _context_similarity(workspace, pairs.nodes, works)
    return scores


def _by_node(db: Database, query: str, nodes: list[int]) -> Iterator[Any]:
    """The rows of a query that gives one for each node, in the order of `nodes`."""
    for start in range(0, len(nodes), _AT_ONCE):
        asked = nodes[start : start + _AT_ONCE]
        found = {node: value for row in db.read(query, nodes=asked) for node, value in row["found"]}
        yield from (found.get(node, []) for node in asked)


def _context_similarity(workspace: Workspace, nodes: list[int], works: np.ndarray) -> np.ndarray:
    def texts_of(sentences: list[int]) -> Iterator[str]:
        with workspace.progress.task("Reading citing sentences", len(sentences), " sentences") as advance:
            for sentence in _by_node(workspace.db, "jobs/titles/texts", sentences):
                yield without_citations(*sentence)
                advance(1)

    sentences = [np.array(own, np.int64) for own in _by_node(workspace.db, "jobs/titles/sentences", nodes)]
    return context.similarity(sentences, texts_of, works)


def _write_pairs(workspace: Workspace, edges: np.ndarray, scores: Scores, relations: np.ndarray) -> None:
    """Every measure is set on every pair, to null if need be, so that no earlier value is left."""
    with workspace.progress.task("Writing similarities", len(edges), " pairs") as advance:
        for start in range(0, len(edges), _AT_ONCE):
            part = slice(start, start + _AT_ONCE)
            columns = {
                name: [None if math.isnan(x) else x for x in v[part].tolist()] for name, v in scores.items()
            }
            workspace.db.write(
                "jobs/titles/write_pairs",
                edges=edges[part].tolist(),
                relation=relations[part].tolist(),
                **dict.fromkeys(catalogue.ALL) | columns,
            )
            advance(len(edges[part]))


def _write_baseline(db: Database, chance: Scores, distinct: dict[str, int], rule: Rule | None) -> None:
    rows = [
        {"measure": name, "pairs": distinct[name], "values": np.sort(values[~np.isnan(values)]).tolist()}
        | (asdict(rule) if rule and rule.measure == name else {})
        for name, values in chance.items()
    ]
    db.write("jobs/titles/write_baseline", rows=[row for row in rows if row["values"]])


def _remarks(
    titled: np.ndarray, scores: Scores, drawn: int, rule: Rule | None, relations: np.ndarray
) -> Iterator[str]:
    if not len(titled):
        yield "There are no co-cited pairs to compare. A lower `citeshift cocite --min-count` may give some."
        return
    if not titled.all():
        yield f"No title similarity for {(~titled).sum():,} of {len(titled):,} pairs: a work has no title."
    if rule:
        kinds = Counter(relations)
        yield (
            f"Relations by sim_{rule.measure}: {kinds[baseline.ALIKE]:,} alike (above "
            f"{rule.alike_above:.3f}), {kinds[baseline.COMPLEMENTARY]:,} complementary (up to "
            f"{rule.unlike_up_to:.3f}, and in one sentence in {baseline.FEWEST_SAME_SENTENCE} or more "
            f"papers), {kinds[baseline.UNKNOWN]:,} unknown."
        )
    elif set(scores) == {"context"} or not titled.any():
        yield "Every relation is unknown, since it needs titles and a title measure such as tfidf."
    else:
        yield (
            f"Every relation is unknown: its cut-offs need {baseline.FEWEST_PAIRS} pairs of these works that "
            "are cited as often but never together, and there are fewer. Load more citing papers."
        )
    if 0 < drawn < 0.9 * baseline.DRAWS:
        yield (
            f"The baseline stands for only {drawn / baseline.DRAWS:.0%} of the pairs. For the others, works "
            "that are cited as often have nearly all been co-cited."
        )
    if "context" in scores and np.isnan(scores["context"]).all():
        yield "No sim_context: it needs full texts, with sentences that cite each work without the other."


def _summary(scores: Scores, chance: Scores, distinct: dict[str, int]) -> pd.DataFrame:
    co_cited, never = pd.DataFrame(scores), pd.DataFrame(chance)
    columns = {"pairs": co_cited.count(), "mean": co_cited.mean()}
    columns |= {"baseline_pairs": pd.Series(distinct), "baseline_mean": never.mean()}
    return pd.DataFrame(columns).rename(index=catalogue.label).rename_axis("measure").reset_index()
