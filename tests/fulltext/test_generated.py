"""The invented corpora are what they claim to be."""

from collections import Counter, defaultdict
from statistics import mean

import pytest

from benchmarks import generate
from citeshift_graph import demo_corpus
from citeshift_graph.loaders import files
from citeshift_graph.loaders.records import Kind, Thesaurus


def load(read, *paths):
    members = (member for path in files.discover(paths) for member in files.members(path))
    return [item for member in members for item in read(member.stream.read(), member.name)]


def test_the_demo_corpus(read, tmp_path):
    planted = demo_corpus.write_corpus(tmp_path / "a")
    assert demo_corpus.write_corpus(tmp_path / "b") == planted
    assert all(
        path.read_bytes() == (tmp_path / "b" / path.name).read_bytes() for path in (tmp_path / "a").iterdir()
    )

    items = load(read, tmp_path / "a")
    documents = [item for item in items if not isinstance(item, Thesaurus)]
    assert len(items) - len(documents) == 1
    assert Counter(document.kind for document in documents) == {
        Kind.JATS: 320,
        Kind.ENRICHMENT: 320,
        Kind.PUBMED: 1,
    }
    assert sum(document.retracted for document in documents) == 1

    sections = defaultdict(set)
    for document in documents:
        for context in document.contexts:
            for ref in context.refs:
                sections[f"pmid:{document.references[ref].pmid}", document.record.year > 2018].add(
                    context.section
                )
    assert (sections[planted[0].id, False], sections[planted[0].id, True]) == ({"Introduction"}, {"Methods"})


def test_generated_articles_resemble_elife(read, tmp_path):
    documents = load(read, *generate.write_jats(tmp_path, scale=0.02))
    contexts = [context for document in documents for context in document.contexts]
    assert len(documents) == pytest.approx(0.02 * 4805, abs=5)
    assert mean(len(document.references) for document in documents) == pytest.approx(59.6, rel=0.15)
    assert len(contexts) / len(documents) == pytest.approx(56.5, rel=0.15)
    assert mean(len(context.refs) for context in contexts) == pytest.approx(1.82, rel=0.05)


def test_generated_dblp(read, tmp_path):
    documents = load(read, generate.write_dblp(tmp_path / "dblp.txt", scale=0.005))
    assert len(documents) == 10_420
    assert sum(len(document.references) for document in documents) == 11_220
