"""Co-citation with both proximity counts, written. Each side starts from a graph without pairs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from benchmarks.row import Corpus, Measurement, timed
from citeshift_graph import CiteShift
from citeshift_graph.progress import Advance, Progress

TITLE = "Co-citation with both proximity counts, written"
TARGET = 3.0
CLOCK = "wall"  # the work is the server's too

MIN_COUNT = 4
RUNS = 6

# One work at a time, so that memory stays bounded. Works with too few citers are skipped, partners are
# compared by node number, and sentences are read only for works that turn out to have pairs.
_COUNT = """
MATCH (a:Publication) WHERE COUNT { (a)<-[:CITES]-() } >= $least
CALL (a) {
  MATCH (a)<-[:CITES]-(p)
  WITH a, p, CASE WHEN COUNT { (p)-[:HAS_CONTEXT]->() } > 0 THEN 1 ELSE 0 END AS full_text
  MATCH (p)-[:CITES]->(b) WHERE id(a) < id(b)
  WITH a, b, count(*) AS citers, sum(full_text) AS full_texts WHERE citers >= $least
  WITH a, collect(b) AS partners, collect([b, citers, full_texts]) AS counted
  CALL (a, partners, counted) {
    UNWIND counted AS row
    RETURN row[0] AS b, row[1] AS citers, row[2] AS full_texts, 0 AS paragraph, 0 AS sentence
    UNION ALL
    MATCH (a)<-[:MENTIONS]-(c)<-[:HAS_CONTEXT]-(p)
    WITH p, collect(c) AS own, collect(c.paragraph) AS paragraphs
    MATCH (p)-[:HAS_CONTEXT]->(near) WHERE near.paragraph IN paragraphs
    MATCH (near)-[:MENTIONS]->(b) WHERE b IN partners
    WITH p, b, max(CASE WHEN near IN own THEN 1 ELSE 0 END) AS sentence
    RETURN b, 0 AS citers, 0 AS full_texts, 1 AS paragraph, sentence
  }
  WITH a, b, sum(citers) AS citers, sum(full_texts) > 0 AS known,
       sum(paragraph) AS paragraphs, sum(sentence) AS sentences
  WITH CASE WHEN a.id < b.id THEN a ELSE b END AS first, CASE WHEN a.id < b.id THEN b ELSE a END AS second,
       citers, known, paragraphs, sentences
  CREATE (first)-[:CO_CITED {count: citers, same_paragraph: CASE WHEN known THEN paragraphs END,
                             same_sentence: CASE WHEN known THEN sentences END}]->(second)
} IN TRANSACTIONS OF 2000 ROWS
"""
_WRITTEN = """
MATCH (a)-[pair:CO_CITED]->(b)
RETURN a.id, b.id, pair.count, pair.same_paragraph, pair.same_sentence ORDER BY a.id, b.id
"""


def ours(corpus: Corpus) -> Measurement:
    return _measure(corpus, lambda desk: desk.cocite(min_count=MIN_COUNT))


def peer(corpus: Corpus) -> Measurement:
    return _measure(corpus, in_plain_cypher)


def in_plain_cypher(desk: CiteShift) -> None:
    with desk.workspace.db.session() as session:
        session.run(_COUNT, least=MIN_COUNT).consume()


class _Stopwatch(Progress):
    def __init__(self) -> None:
        self.seconds: dict[str, float] = {}

    @contextmanager
    def task(self, description: str, total: int | None = None, unit: str = "it") -> Iterator[Advance]:
        with timed() as measurement:
            yield lambda _: None
        self.seconds[description] = measurement.wall


def _measure(corpus: Corpus, cocite: Callable[[CiteShift], object]) -> Measurement:
    stopwatch, runs = _Stopwatch(), []
    with CiteShift(corpus.home, uri="", progress=stopwatch) as desk:
        desk.server_stop()  # or the second side would find Java warmed up by the first
        for _ in range(RUNS):
            desk.workspace.db.drain("jobs/cocite/delete_pairs")
            with timed() as run:
                cocite(desk)
            if writing := stopwatch.seconds.get("Writing pairs"):
                run.note = f", of which {writing:.2f} s is writing the edges"
            runs.append(run)
        with desk.workspace.db.session() as session:
            written = session.run(_WRITTEN).values()
    best = min(runs, key=lambda run: run.wall)
    best.result = len(written), sha256(repr(written).encode()).hexdigest()
    best.note = f"the best of {RUNS} runs{best.note}; the first took {runs[0].wall:.2f} s"
    return best


def agreement(ours: tuple[int, str], peer: tuple[int, str]) -> str:
    return f"the same {ours[0]:,} pairs" if ours == peer else f"DIFFERENT: {ours[0]:,} and {peer[0]:,} pairs"
