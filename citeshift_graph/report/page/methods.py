"""The methods paragraph, from the settings that the jobs saved."""

import platform
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from typing import Any

from citeshift_graph.answers.runs import Run
from citeshift_graph.answers.timeline import Timeline
from citeshift_graph.change import settings as change_settings
from citeshift_graph.defaults import LEVEL
from citeshift_graph.graph import jobs
from citeshift_graph.graph.database import Database, Row
from citeshift_graph.graph.jobs import Job
from citeshift_graph.titles import baseline, catalogue

_REFERENCES = {
    "He and Chen": "He, J., & Chen, C. (2018). Temporal representations of citations for understanding the "
    "changing roles of scientific publications. Frontiers in Research Metrics and Analytics. "
    "https://doi.org/10.3389/frma.2018.00027",
    "Hadj Taieb et al.": "Hadj Taieb, M. A., Ben Aouicha, M., & Turki, H. (2020). Semantic-driven bibliometric "
    "techniques for co-citation analysis. International Journal of Hybrid Intelligent Systems. "
    "https://doi.org/10.3233/HIS-200288",
}
_TRAINED_ON = {
    "with-citation": "the citing sentences",
    "citation-only": "the sequences of citations alone",
    "full-set": "all sentences",
}


def describe(db: Database, corpus: Row, timeline: Timeline, done: Mapping[str, Job], rules: Row) -> Row:
    """Tells only of the jobs whose results the page shows."""
    saved = {name: job.settings for name, job in done.items() if job.status in (jobs.COMPLETE, jobs.STALE)}
    sentences = [_corpus(corpus)]
    libraries = ["numpy", "scipy"]
    settings = {name: job.settings for name, job in done.items()}
    if timeline.run:
        settings = {f"change --run {timeline.run.name}": timeline.run.settings} | settings
        chosen = change_settings.combined(timeline.run.settings, {})
        sentences += _roles(timeline.run, chosen)
        libraries.append(chosen.trainer)
    if step := timeline.step():
        sentences.append(
            f"To find rising and falling works, the shares of articles that cite a work in {step[0].name} and "
            f"in {step[1].name} were compared by Fisher's exact test, with the Benjamini–Hochberg correction."
        )
    if "cocite" in saved and corpus["pairs"]:
        sentences.append(
            f"Works cited together by {rules['min_count']} or more articles were linked, which gave "
            f"{_count(corpus['pairs'], 'pair')}."
        )
        if "titles" in saved:
            sentences += _titles(saved["titles"], rules)
        if "cluster" in saved:
            sentences.append(_clusters(saved["cluster"], corpus["clusters"]))
            libraries.append("igraph")
    tools = [f"Neo4j {db.read('store/server')[0]['neo4j']}", f"Python {platform.python_version()}"]
    tools += [f"{name} {version(name)}" for name in libraries]
    sentences.append(f"The analysis used citeshift {version('citeshift')}, with {_listed(tools)}.")
    paragraph = " ".join(sentences)
    return {
        "paragraph": paragraph,
        "references": [reference for name, reference in _REFERENCES.items() if name in paragraph],
        "settings": settings,
    }


def _corpus(corpus: Row) -> str:
    first, last = corpus["first_year"], corpus["last_year"]
    years = (
        ""
        if first is None
        else f" published in {first}"
        if first == last
        else f" published from {first} to {last}"
    )
    text = (
        f"The corpus had {_count(corpus['citing_articles'], 'citing article')}{years}, with "
        f"{_count(corpus['citations'], 'citation')} of {_count(corpus['cited'], 'distinct work')}."
    )
    if others := corpus["articles"] - corpus["citing_articles"]:
        text += f" Not counted here: {_count(others, 'loaded record')} without references."
    if corpus["contexts"]:
        text += (
            f" The full texts of {_count(corpus['with_sentences'], 'article')} gave "
            f"{_count(corpus['contexts'], 'citing sentence')}."
        )
    return text


def _roles(run: Run, chosen: change_settings.Settings) -> Iterator[str]:
    from citeshift_graph.change import sgns

    names = [period.name + " (not yet full)" * period.partial for period in run.periods]
    thin = f"; {_listed(sorted(run.thin))} had too little text to be compared" if run.thin else ""
    yield f"The citing articles were divided into the periods {_listed(names)}{thin}."
    if chosen.exclude_self_citations:
        yield "Self-citations were left out of the analysis of roles."
    yield (
        "Following He and Chen (2018), each cited work was made one token, and a skip-gram model with negative "
        f"sampling was trained for each period on {_TRAINED_ON[chosen.contexts]} ({sgns.DIMENSIONS} dimensions, "
        f"window {change_settings.WINDOWS[chosen.contexts]}, {sgns.NEGATIVES} negative samples, {sgns.EPOCHS} "
        f"epochs, seed {chosen.seed}). Neighbouring periods were aligned by orthogonal Procrustes, and a work's "
        "change score is one minus the cosine of its two vectors."
    )
    mentions = f" and {chosen.min_mentions} in-text citations" if chosen.min_mentions > 1 else ""
    yield f"Works with at least {_count(chosen.min_citers, 'citing article')}{mentions} in both periods were scored."
    yield (
        "Since that score is above zero even when nothing changes, we also estimated drift: the relative loss "
        "of similarity between the citing sentences of different author groups across two periods, as against "
        "within them, in one embedding of all periods and net of the shift of the whole corpus. Drift, and a "
        "trend over each work's life, were tested by permuting author groups, and a change was accepted at a "
        f"false discovery rate of q < {LEVEL} (Benjamini–Hochberg)."
    )


def _titles(saved: Mapping[str, Any], rules: Row) -> Iterator[str]:
    if not rules["measure"]:
        return
    if wordnet := [catalogue.label(name) for name in saved["measures"] if name in catalogue.WORDNET]:
        tuned = [
            f"; {catalogue.label(name)} with α = {saved[f'{name}_alpha']:g} and β = {saved[f'{name}_beta']:g}"
            for name in ("li", "hao")
            if name in saved["measures"]
        ]
        yield (
            "Following Hadj Taieb et al. (2020), the nouns of co-cited titles were compared in WordNet 3.0 "
            f"({', '.join(wordnet)}{''.join(tuned)})."
        )
    measure = rules["measure"]
    name = f"sentence-embedding ({saved['model']})" if measure == "neural" else catalogue.label(measure)
    yield (
        f"A pair was called alike if the {name} similarity of its titles was above {rules['alike_above']:.3f}, "
        f"the {100 * baseline.ALIKE_QUANTILE:.0f}th percentile among equally cited works that were never co-cited "
        f"(seed {saved['seed']}), and complementary if it was at most {rules['unlike_up_to']:.3f}, the "
        f"{100 * baseline.UNLIKE_QUANTILE:.0f}th percentile, while {baseline.FEWEST_SAME_SENTENCE} or more "
        "articles cited both works in one sentence."
    )


def _clusters(saved: Mapping[str, Any], clusters: int) -> str:
    return (
        "The network was clustered by the Leiden algorithm on association strengths (constant Potts model, "
        f"resolution {saved['resolution']:g}, minimum size {saved['min_size']}, seed {saved['seed']}), which "
        f"gave {_count(clusters, 'cluster')}."
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
