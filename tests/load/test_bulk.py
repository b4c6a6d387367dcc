"""The bulk importer and the driver give the same graph."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeshift_graph import CiteShift, demo_corpus
from citeshift_graph.ingest import bulk, inputs
from citeshift_graph.loaders.records import Context, Document, Kind, Record
from tests.conftest import Remarks
from tests.corpus import load_documents, spooled
from tests.load import facts, tangles


def tangled_documents():
    drawn = []

    @settings(max_examples=20)
    @given(st.lists(tangles.documents(), min_size=3, max_size=3))
    def draw(documents):
        drawn.extend(documents)

    draw()
    return drawn


def awkward(text):
    """With text that a file for the importer could take for its own marks."""
    record = Record(title=text, authors=(text, text), venue=text)
    contexts = [Context(text, text, 0, 0, [0], [1], [0])]
    return Document(Kind.JATS, record, references=[Record(text=text)], contexts=contexts, sentences=[text])


def test_both_paths_give_the_same_graph_and_keep_what_the_store_held(desk, tmp_path, monkeypatch):
    folder = tmp_path / "articles"
    demo_corpus.write_corpus(folder)
    held = [path for path in folder.iterdir() if path.suffix in (".bin", ".csv")]
    corrections = tmp_path / "corrections.csv"
    corrections.write_text("first,second,verdict\npmid:2,pmid:3,same\n")
    tangled = [*tangled_documents(), *map(awkward, ['"quoted", \\" and; so', "null", "],[", "\U0001f9ec é"])]
    read = inputs.read

    def with_tangles(*arguments):
        reading = read(*arguments)
        reading.batches[0].parts += spooled(tangled[:40], tmp_path) + spooled(tangled[20:], tmp_path)
        return reading

    def load_into(target):
        target.load(*held, corrections=corrections)
        load_documents(target, [Document(Kind.DELETION, Record(pmid="77"))])
        with monkeypatch.context() as patch:
            patch.setattr(inputs, "read", with_tangles)
            target.load(folder, all_sentences=True)
        return facts.whole(target)

    imports = []
    write = bulk.write
    monkeypatch.setattr(bulk, "write", lambda *arguments: imports.append(write(*arguments)))
    monkeypatch.setattr(bulk, "LEAST_ENTRIES", 400)
    monkeypatch.setattr(bulk, "_ENTRIES_PER_TASK", 100)
    by_driver = load_into(desk)
    with CiteShift(tmp_path / "a home, (odd) é", progress=Remarks()) as own:
        try:
            by_importer = load_into(own)
        finally:
            own.server_stop()
    assert len(imports) == 1
    for kind in facts.WHOLE:
        assert set(by_importer[kind]) ^ set(by_driver[kind]) == set()
        assert len(by_importer[kind]) == len(by_driver[kind])
    assert {("Shelf",), ("Correction",), ("MeshConcept",), ("Sentences",)} <= {
        row[0] for row in by_driver["nodes"]
    }


@pytest.mark.parametrize(("name", "suits"), [("plain", True), ("two\nlines", False), ("a\x1eb", False)])
def test_what_the_importer_cannot_carry_over_goes_through_the_driver(name, suits):
    assert bulk._importable(name) is bulk._importable(["other", name]) is suits
