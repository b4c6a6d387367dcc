"""The stories of `explain`, for as many works as a page can hold."""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, zip_longest
from typing import Any

import msgspec

from citeshift_graph.answers import dossier, sections, story
from citeshift_graph.answers.dossier import Dossier
from citeshift_graph.answers.timeline import Timeline
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.report.page.packing import Pack, Quote
from citeshift_graph.report.page.rankings import Ranking

MOST = 1000
MOST_CITERS, MOST_CITERS_EACH = 60_000, 15_000  # a story reads every paper that cites its work
ROOM = 8_600_000  # bytes for the stories and all in the pack: with Plotly and the rest, a page under 15 MB
_HEAD = 25
_TABLES = {
    story.WORK: "work",
    story.SUMMARY: "summary",
    story.PERIODS: "periods",
    story.CHANGE: "change",
    story.WORDS: "words",
    story.SECTIONS: "sections",
    story.PARTNERS: "partners",
    story.TOPICS: "topics",
    story.YEARS: "years",
}


def wanted(rankings: Sequence[Ranking], on_map: Iterable[str]) -> list[str]:
    """The head of each ranking, then the first ranking, then the others, then the map."""
    lists = [list(ranking.rows["id"]) for ranking in rankings]
    in_turn = [[work for work in rank if work] for rank in zip_longest(*lists)]
    return list(dict.fromkeys(chain(*in_turn[:_HEAD], *lists[:1], *in_turn, on_map)))


def affordable(works: Iterable[str], citers: Mapping[str, int]) -> list[str]:
    chosen: list[str] = []
    left = MOST_CITERS
    for work in works:
        if work in citers and len(chosen) < MOST and citers[work] <= min(left, MOST_CITERS_EACH):
            chosen.append(work)
            left -= citers[work]
    return chosen


def tell(workspace: Workspace, works: list[str], timeline: Timeline, pack: Pack) -> dict[int, dict[str, Any]]:
    """By the work's number."""
    stories: dict[int, dict[str, Any]] = {}
    wishes: dict[int, list[Quote]] = {}
    with workspace.progress.task("Telling stories", len(works), " works") as advance:
        for work, facts in dossier.pull(workspace.db, works, timeline.run).items():
            number = pack.work(work)
            stories[number], wishes[number] = _story(facts, timeline, pack)
            advance(1)
    room = ROOM - pack.size() - len(msgspec.json.encode(stories))
    for number, quotes in pack.share(wishes, room).items():
        stories[number]["quotes"] = quotes
    return stories


def _story(facts: Dossier, timeline: Timeline, pack: Pack) -> tuple[dict[str, Any], list[Quote]]:
    """The story with its typical sentences, and all its other quotes in random order."""
    told = story.tell(facts, timeline)
    quotes: list[Quote] = []
    places: dict[tuple[str, str], int] = {}
    for citation in facts.citations:
        paper, own = citation.paper, bool(citation.self_citation)
        for sentence in citation.sentences:
            places.setdefault((paper.doi or paper.id, sentence.text), len(quotes))
            quotes.append(
                Quote(paper.id, sentence.text, sentence.spans, sections.kind(sentence.section), own)
            )
        if not citation.sentences:
            quotes.append(Quote(paper.id, self_citation=own))
    table = told.tables.get(story.SENTENCES)
    keys = [] if table is None else zip(table["source"], table["sentence"], strict=True)
    typical = [places[key] for key in keys]
    others = [quote for place, quote in enumerate(quotes) if place not in typical]
    random.Random(0).shuffle(others)
    packed = {
        "step": told.step and [[period.name, period.first_year, period.last_year] for period in told.step],
        "tables": {
            _TABLES[title]: pack.table(told.tables[title]) for title in _TABLES if title in told.tables
        },
        "typical": [pack.quote(quotes[place]) for place in typical],
        "sentences": sum(quote.text is not None for quote in quotes),
        "silent": sum(quote.text is None for quote in quotes),
    }
    return packed, others
