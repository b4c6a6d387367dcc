"""One work's story as tables, from its dossier alone."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Any

import pandas as pd

from citeshift_graph.answers import sections
from citeshift_graph.answers.contrast import COLUMNS, Contrast
from citeshift_graph.answers.dossier import Citation, Dossier
from citeshift_graph.answers.runs import MEASURES, without_unknown
from citeshift_graph.answers.summary import summary
from citeshift_graph.answers.timeline import Step, Timeline, halves, holds
from citeshift_graph.answers.typical import typical

WORK = "Work"
SUMMARY = "In short"
PERIODS = "Citations per period"
CHANGE = "Change of role"
WORDS = "Words gained and lost"
SENTENCES = "Typical sentences"
SECTIONS = "Sections that cite it"
PARTNERS = "Co-citation partners gained and lost"
TOPICS = "MeSH topics gained and lost"
YEARS = "Citations per year"

_WORDS, _SENTENCES, _OTHERS = 8, 3, 5  # rows for each direction
_FEWEST_CITERS = 2


@dataclass(frozen=True)
class Story:
    step: Step | None  # what "before" and "after" mean in the tables
    tables: dict[str, pd.DataFrame]  # by title, in reading order; a table with nothing to say is left out


def tell(dossier: Dossier, timeline: Timeline, period: str | None = None) -> Story:
    """Compares `period` with what came before; by default, the step with the strongest evidence of change."""
    citations = dossier.citations
    if timeline.run and timeline.run.settings.get("exclude_self_citations"):
        citations = [citation for citation in citations if not citation.self_citation]
    step = timeline.step(period) if period else _chosen_step(dossier, citations, timeline)
    before, after = ([c for c in citations if step and holds(step[side], c.paper.year)] for side in (0, 1))
    change = next((c for c in dossier.changes if step and c["period"] == step[1].name), None)

    def contrast(items: Callable[[Citation], Collection[str]]) -> Contrast:
        return Contrast(*([(c.group, items(c)) for c in side] for side in (before, after)))

    stored = (change["gained"], change["lost"]) if change and "gained" in change else None
    spelled = _spellings([*before, *after], stored[0] + stored[1] if stored else [])
    words = contrast(lambda c: {spelled[word.lower()] for sentence in c.sentences for word in sentence.words})
    places = contrast(lambda c: {sections.kind(sentence.section) for sentence in c.sentences})
    partners, topics = contrast(lambda c: c.paper.references), contrast(lambda c: c.paper.headings)
    moved = stored or words.strongest(_WORDS)
    tables = {
        WORK: _work(dossier),
        SUMMARY: summary(dossier, timeline, step, change, moved, places),
        PERIODS: _periods(dossier, timeline, step),
        CHANGE: _changes(dossier),
        WORDS: words.table("word", *moved),
        SENTENCES: _typical(before, after, step) if step else _typical(citations, [], None),
        SECTIONS: _sections(places),
        PARTNERS: _partners(dossier, partners),
        TOPICS: topics.table("topic", *topics.strongest(_OTHERS)),
        YEARS: _years(dossier, timeline),
    }
    return Story(step, {title: table for title, table in tables.items() if not table.empty})


def sentences(dossier: Dossier) -> pd.DataFrame:
    """Every sentence that cites the work, by year, paper and place in the paper."""
    rows = [
        (*c.paper[:4], s.section, sections.kind(s.section), c.self_citation, s.text)
        for c in dossier.citations
        for s in c.sentences
    ]
    columns = [
        "citing_id",
        "citing_paper",
        "doi",
        "year",
        "section",
        "section_kind",
        "self_citation",
        "sentence",
    ]
    return pd.DataFrame(rows, columns=columns).astype({"year": "Int64"})


def citing_papers(dossier: Dossier) -> pd.DataFrame:
    rows = [(*c.paper[:4], c.group + 1, c.self_citation, c.mentions) for c in dossier.citations]
    columns = ["citing_id", "citing_paper", "doi", "year", "group", "self_citation", "mentions"]
    return pd.DataFrame(rows, columns=columns).astype({"year": "Int64", "mentions": "Int64"})


def _chosen_step(dossier: Dossier, citations: Sequence[Citation], timeline: Timeline) -> Step | None:
    if dossier.changes:
        return timeline.step(min(dossier.changes, key=_weakness)["period"])
    years = Counter(citation.paper.year for citation in citations if citation.paper.year is not None)
    usual, own = timeline.step(), halves(years)
    if usual and all(replace(timeline, papers=years).papers_in(side) >= _FEWEST_CITERS for side in usual):
        return usual
    if own is None:
        return usual if len(citations) > 1 else None
    # Periods that began and ended with its citations would overstate its share.
    first = min(own[0].first_year, max(dossier.year or 0, min(timeline.papers)))
    return own[0]._replace(first_year=first), own[1]._replace(last_year=max(timeline.papers))


def _weakness(change: dict[str, Any]) -> tuple[float, float, float, str]:
    """The order of `top.by_evidence`."""
    return change.get("p", inf), -change.get("drift_low", -inf), -change.get("drift", -inf), change["period"]


def _spellings(citations: Sequence[Citation], shown: Sequence[str]) -> dict[str, str]:
    """Coot and COOT are one word. By its lower case: the form in `shown`, else the commonest."""
    uses = Counter(word for c in citations for sentence in c.sentences for word in sentence.words)
    return {word.lower(): word for word in [*sorted(uses, key=lambda word: (uses[word], word)), *shown]}


def _tally(citations: Sequence[Citation]) -> dict[str, Any]:
    mentions = [citation.mentions for citation in citations if citation.mentions is not None]
    own = [citation.self_citation for citation in citations if citation.self_citation is not None]
    return {
        "citers": len(citations),
        "mentions": sum(mentions) if mentions else None,
        "groups": len({c.group for c in citations}) if any(c.paper.authors for c in citations) else None,
        "self_share": sum(own) / len(own) if own else None,
    }


def _tallies(rows: list[dict[str, Any]]) -> pd.DataFrame:
    """Built column by column: a report tells a thousand stories, and recasting a frame is slow."""
    kinds = {"title": None, "doi": None, "mentions": "Int64", "groups": "Int64", "self_share": "float64"}
    columns = {name: [row[name] for row in rows] for name in rows[0]}
    return pd.DataFrame(
        {
            name: pd.Series(values, dtype=kinds[name]) if kinds.get(name) else values
            for name, values in columns.items()
            if name not in kinds or any(value is not None for value in values)
        }
    )


def _work(dossier: Dossier) -> pd.DataFrame:
    names = {"id": dossier.id, "label": dossier.label, "title": dossier.title, "doi": dossier.doi}
    return _tallies([names | {"retracted": dossier.retracted} | _tally(dossier.citations)])


def _periods(dossier: Dossier, timeline: Timeline, step: Step | None) -> pd.DataFrame:
    rows = []
    for period in timeline.run.periods if timeline.run else step or ():
        citations = [citation for citation in dossier.citations if holds(period, citation.paper.year)]
        papers = timeline.papers_in(period)
        share = len(citations) / papers if papers else None
        rows.append({"period": period.name, "papers": papers, "share": share} | _tally(citations))
    if not rows or not dossier.citations:
        return pd.DataFrame()
    table = _tallies(rows)
    table.insert(1, "citers", table.pop("citers"))
    return table


def _changes(dossier: Dossier) -> pd.DataFrame:
    known = [name for name in MEASURES if any(name in change for change in dossier.changes)]
    return pd.DataFrame(
        sorted(dossier.changes, key=lambda change: change["period"]), columns=["period", *known]
    )


def _typical(before: Sequence[Citation], after: Sequence[Citation], step: Step | None) -> pd.DataFrame:
    names = [period.name for period in step] if step else [None, None]
    rows = [
        (name, c.paper.label, c.paper.doi or c.paper.id, sections.kind(sentence.section), sentence.text)
        for name, own, other in [(names[0], before, after), (names[1], after, before)]
        for c, sentence in typical(own, other, _SENTENCES)
    ]
    table = pd.DataFrame(rows, columns=["period", "citing_paper", "source", "section", "sentence"])
    return without_unknown(table, "period")


def _sections(places: Contrast) -> pd.DataFrame:
    rows = [(kind, *places.counts(kind)) for kind in sections.KINDS]
    return pd.DataFrame([row for row in rows if row[1] or row[2]], columns=["section", *COLUMNS])


def _partners(dossier: Dossier, partners: Contrast) -> pd.DataFrame:
    table = partners.table("id", *partners.strongest(_OTHERS))
    table.insert(2, "label", [dossier.partners[partner][0] for partner in table["id"]])
    table["title"] = [dossier.partners[partner][1] for partner in table["id"]]
    return without_unknown(table, "title")


def _years(dossier: Dossier, timeline: Timeline) -> pd.DataFrame:
    """From the first year that cites the work to the corpus's last, leaving out years with no papers."""
    cited = Counter(citation.paper.year for citation in dossier.citations if citation.paper.year is not None)
    years = [year for year in sorted(timeline.papers) if cited and year >= min(cited)]
    rows = [(year, cited[year], timeline.papers[year], cited[year] / timeline.papers[year]) for year in years]
    return pd.DataFrame(rows, columns=["year", "citers", "papers", "share"])
