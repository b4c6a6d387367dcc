"""Order and batching do not change the facts."""

from hypothesis import given, settings
from hypothesis import strategies as st

from citeshift_graph.identity.blocks import works_of
from citeshift_graph.identity.entries import entries_of
from citeshift_graph.ingest import load, mesh
from citeshift_graph.loaders.records import Context, Document, Kind, Record
from tests.corpus import load_documents, spooled
from tests.load import facts, tangles


def expected_facts(documents):
    """All at once and in memory, straight from the works."""
    entries, by_hash = {}, {}
    for document in documents:
        own, references = entries_of(document)
        entries |= {entry.hash: entry for entry in [own, *references]}
        by_hash[own.hash] = document
    works = list(works_of(list(entries.values())))
    work_of = {member.entry.hash: work.id for work in works for member in work.members}
    found = {name: [] for name in facts.PUBLIC}
    for work in (work for work in works if work.references_from):
        document = by_hash[work.references_from.hash]
        cited = [work_of[key] for key in work.references_from.references]
        for other in set(cited) - {work.id}:
            mentions = sum(cited[ref] == other for context in document.contexts for ref in context.refs)
            refs = tuple(ref for ref, name in enumerate(cited) if name == other)
            found["cites"].append((work.id, other, mentions if document.contexts else None, refs))
        for context in document.contexts:
            found["contexts"].append((work.id, context.position, context.text, work.record.year))
            found["mentions"] += [
                (work.id, context.position, o) for o in {cited[r] for r in context.refs} - {work.id}
            ]
        if document.contexts and document.sentences is not None:
            found["sentences"].append((work.id, tuple(document.sentences)))
    for work in works:
        if work.loaded or work.id in {row[1] for row in found["cites"]}:
            own = work.record
            stated = (own.pmid, own.doi, own.title, own.year, work.loaded, work.retracted)
            found["publications"].append((work.id, *(value or None for value in stated)))
            headings = by_hash[work.headings_from.hash].headings if work.headings_from else []
            for name in {heading.name for heading in headings}:
                found["headings"].append((work.id, name, any(h.major for h in headings if h.name == name)))
    return {name: sorted(rows, key=repr) for name, rows in found.items()}


def test_any_order_and_batching_gives_the_same_facts(desk, tmp_path):
    load_documents(desk, [])
    db = desk.workspace.db

    @settings(max_examples=50)
    @given(
        st.lists(st.lists(tangles.documents(), min_size=1, max_size=3), min_size=2, max_size=6), st.randoms()
    )
    def check(batches, random):
        with db.session() as session:
            session.run("MATCH (n) WHERE NOT n:Store AND NOT n:WriteLock DETACH DELETE n").consume()
        for batch in random.sample([*batches, batches[0]], len(batches) + 1):
            load.add_parts(db, spooled(batch, tmp_path))
        mesh.settle(db, None)
        assert facts.read(desk) == expected_facts([document for batch in batches for document in batch])

    check()


FINCHES, CORALS, BARLEY = ({"year": 2001} | paper for paper in tangles.PAPERS[:3])


def citing(pmid, *references, kind=Kind.JATS, version=0):
    contexts = [Context(f"See [{n}].", "", n, n, [4], [7], [n]) for n in range(len(references))]
    return Document(kind, Record(pmid=pmid, year=2010), version, list(references), contexts)


def cited_ids(desk):
    found = facts.read(desk)
    assert [(a, w) for a, _, w in found["mentions"]] == [(a, w) for a, w, *_ in found["cites"]]
    return [(article, work) for article, work, *_ in found["cites"]]


def test_a_later_record_merges_two_nodes_and_keeps_every_edge(desk):
    load_documents(desk, [citing("11", Record(pmid="1")), citing("12", Record(doi="10.1000/a"))])
    assert cited_ids(desk) == [("pmid:11", "pmid:1"), ("pmid:12", "doi:10.1000/a")]
    load_documents(desk, [Document(Kind.PUBMED, Record(pmid="1", doi="10.1000/a", **FINCHES))])
    assert cited_ids(desk) == [("pmid:11", "pmid:1"), ("pmid:12", "pmid:1")]
    assert desk.merges("https://doi.org/10.1000/A")["from"].tolist() == [
        "pubmed",
        "reference list",
        "reference list",
    ]


def test_a_later_record_splits_a_node(desk):
    load_documents(
        desk, [citing("11", Record(pmid="1", doi="10.1/b", **CORALS)), citing("12", Record(pmid="1"))]
    )
    assert cited_ids(desk) == [("pmid:11", "pmid:1"), ("pmid:12", "pmid:1")]
    load_documents(desk, [Document(Kind.PUBMED, Record(pmid="1", **FINCHES))])
    assert cited_ids(desk) == [("pmid:11", "doi:10.1/b"), ("pmid:12", "pmid:1")]


def test_the_later_version_replaces_the_earlier_and_what_only_it_cited(desk):
    load_documents(desk, [citing("11", Record(pmid="1"))])
    load_documents(desk, [citing("11", Record(pmid="2"), version=2)])
    load_documents(desk, [citing("11", Record(pmid="3"), version=1)])
    assert cited_ids(desk) == [("pmid:11", "pmid:2")]
    assert [row[0] for row in facts.read(desk)["publications"]] == ["pmid:11", "pmid:2"]


def test_a_deletion_withdraws_pubmeds_account_alone(desk):
    own = [
        Document(Kind.PUBMED, Record(pmid=pmid, **paper)) for pmid, paper in [("1", FINCHES), ("2", CORALS)]
    ]
    load_documents(desk, [*own, citing("11", Record(pmid="1"))])
    load_documents(desk, [Document(Kind.DELETION, Record(pmid=pmid)) for pmid in ("1", "2", "11")])
    assert [(row[0], row[3]) for row in facts.read(desk)["publications"]] == [
        ("pmid:1", None),
        ("pmid:11", None),
    ]
    assert cited_ids(desk) == [("pmid:11", "pmid:1")]
