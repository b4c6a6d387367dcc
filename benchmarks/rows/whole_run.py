"""`run` on a fresh home, the server's start included, against a plain script of the other rows' peers.

The script uses one core, and does less: it matches references by id alone, keeps no evidence, and computes no
drift, clusters or relations. pubmed_parser gives no positions, so a sentence counts as citing the references
of its paragraph whose first author and year it names. NLTK is timed on a sample of the pairs and scaled. Of a
large corpus the script takes every nth article and is scaled by n, which favours it: pairs grow faster than
articles.
"""

import math
import re
from collections import defaultdict
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.linalg import orthogonal_procrustes

from benchmarks import archives, merging
from benchmarks.homes import fresh_desk
from benchmarks.row import Corpus, Measurement, timed
from benchmarks.rows import cocitation, parsing, titles
from citeshift_graph import CiteShift

TITLE = "`run`"
TARGET = 5.0
CLOCK = "wall"
MOST_ARTICLES = 5000

_WORD = re.compile(r"[\w-]+")
_TOP_PAIRS = "MATCH (a)-[c:CO_CITED]->(b) RETURN a.title AS a, b.title AS b ORDER BY c.count DESC LIMIT 100"


def _top_pairs(desk: CiteShift) -> set[frozenset[str]]:
    return {
        frozenset(str(title).lower()[:25] for title in pair) for pair in desk.query(_TOP_PAIRS).to_numpy()
    }


def ours(corpus: Corpus) -> Measurement | None:
    if not corpus.full_text:
        return None
    with fresh_desk(corpus.scratch) as desk:
        with timed() as measurement:
            steps = desk.run(*corpus.files, periods=corpus.periods)
        measurement.result = _top_pairs(desk)
    measurement.note = ", ".join(f"{step.step} {step.seconds}" for step in steps.itertuples())
    return measurement


def peer(corpus: Corpus) -> Measurement:
    stages = {}
    corpus, share = _sampled(corpus)
    with fresh_desk(corpus.scratch) as desk:
        with timed() as start:
            desk.server_start()
        stages["start"] = Measurement(start.wall * share)  # which is not to be scaled
        with timed() as stages["parse"]:
            tables, sentences = _parse(corpus)
        with timed() as stages["write"], desk.workspace.db.session() as session:
            merging.write(session, tables)
        with timed() as stages["train"]:
            scores = _change(corpus, sentences)
            with desk.workspace.db.session() as session:
                session.run(
                    "UNWIND $rows AS r MATCH (p:Publication {id: r[0]}) SET p.change = r[1]", rows=scores
                )
        with timed() as stages["cocite"]:
            cocitation.in_plain_cypher(desk)
        written = replace(corpus, home=desk.home.path)
        if sample := titles.peer(written):
            stages["titles"] = Measurement(sample.wall / sample.units * titles.all_sense_pairs(written))
        result = _top_pairs(desk) if share == 1 else None
    note = ", ".join(f"{name} {stage.wall / share:.1f}" for name, stage in stages.items())
    note += f"; scaled from {share:.0%} of the articles" * (share < 1)
    return Measurement(sum(stage.wall for stage in stages.values()), units=share, result=result, note=note)


def _sampled(corpus: Corpus) -> tuple[Corpus, float]:
    count = sum(1 for _ in parsing.articles(corpus))
    if count <= MOST_ARTICLES:
        return corpus, 1
    step = math.ceil(count / MOST_ARTICLES)
    sample = corpus.scratch / "sample.tar.gz"
    archives.write(sample, islice(parsing.articles(corpus), 0, None, step))
    return replace(corpus, files=[sample]), math.ceil(count / step) / count


def _parse(corpus: Corpus) -> tuple[dict[str, list], dict[int, list[str]]]:
    read = parsing.peers_reader()
    works: dict[str, dict] = {}
    tables = defaultdict(list, {"Publication": [], "Context": []})
    sentences = defaultdict(list)
    for content in parsing.articles(corpus):
        if not (found := read(content)) or not found[0]:
            continue
        own, references, paragraphs = found
        citing, year = own["doi"].lower() or own["pmid"], int(own["publication_year"] or 0)
        works[citing] = {"id": citing, "title": own["full_title"], "year": year}
        cited = {}
        for reference in references:
            if work := reference["doi_cited"].lower() or reference["pmid_cited"]:
                works.setdefault(work, {"id": work, "title": reference["article_title"] or None})
                cited[reference["ref_id"]] = (
                    work,
                    reference["name"].partition(";")[0].rpartition(" ")[2],
                    reference["year"],
                )
        tables["CITES"] += ((citing, work, {}) for work in {work for work, *_ in cited.values()} - {citing})
        for number, (links, texts) in enumerate(paragraphs):
            linked = [cited[link] for link in dict.fromkeys(links) if link in cited]
            for text in texts:
                if named := {work for work, author, printed in linked if author in text and printed in text}:
                    key = len(tables["Context"])
                    tables["Context"].append({"key": key, "text": text, "year": year, "paragraph": number})
                    tables["HAS_CONTEXT"].append((citing, key, {}))
                    tables["MENTIONS"] += ((key, work, {}) for work in named)
                    sentences[year].append(
                        " ".join([*_WORD.findall(text.lower()), *(f"@{work}" for work in named)])
                    )
    tables["Publication"] += works.values()
    return tables, sentences


def _change(corpus: Corpus, sentences: dict[int, list[str]]) -> list[tuple[str, float]]:
    from gensim.models import Word2Vec

    scores, earlier = [], None
    for period in corpus.periods.split(","):
        first, last = map(int, period.split("-"))
        lines = Path(corpus.scratch, "lines.txt")
        lines.write_text("\n".join(line for year in range(first, last + 1) for line in sentences[year]))
        space = Word2Vec(
            corpus_file=str(lines), sg=1, vector_size=100, window=10, negative=5, epochs=5, workers=1
        ).wv
        if earlier is not None:
            shared = [key for key in space.index_to_key if key in earlier]
            old, new = (
                np.array([side.get_vector(key, norm=True) for key in shared]) for side in (earlier, space)
            )
            change = 1 - ((new @ orthogonal_procrustes(new, old)[0]) * old).sum(axis=1)
            scores += [
                (key[1:], float(score)) for key, score in zip(shared, change, strict=True) if key[0] == "@"
            ]
        earlier = space
    return scores


def agreement(ours: set, peer: set | None) -> str:
    if peer is None:
        return "a sample has other pairs, so they are not compared"
    return f"{len(ours & peer)} of the {len(ours)} most co-cited pairs are the same"
