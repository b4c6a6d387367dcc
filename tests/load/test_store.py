"""Whose database it is, which format it has, and who may write."""

import pytest

from citeshift_graph import CiteShift, InputError, ServerError, StoreError
from citeshift_graph.loaders.records import Document, Kind, Record
from tests.corpus import load_documents

ARTICLE = Document(Kind.PUBMED, Record(pmid="1"))


def test_someone_elses_data_is_never_written_to(desk):
    with desk.workspace.db.session() as session:
        session.run("CREATE (:Store {name: 'Corner shop'})").consume()
    with pytest.raises(StoreError, match="did not write"):
        load_documents(desk, [ARTICLE])
    assert desk.query("MATCH (n) RETURN n")["n"].tolist() == [{"name": "Corner shop"}]


def test_a_newer_format_is_refused(desk):
    desk.query("MATCH (s:Store) SET s.format = 99", write=True)
    desk.close()
    with pytest.raises(StoreError, match=r"format 99.*Upgrade"):
        desk.status()


def test_a_second_writer_is_refused_but_may_read(desk, address, tmp_path):
    with CiteShift(tmp_path, uri=address.uri, password=address.password) as other:
        with desk.workspace.writing():
            with pytest.raises(StoreError, match="Another citeshift is writing"):
                load_documents(other, [ARTICLE])
            assert other.query("RETURN 1 AS one")["one"].item() == 1
        load_documents(other, [ARTICLE])
    assert desk.query("MATCH (p:Publication) RETURN p.id AS id")["id"].tolist() == ["pmid:1"]


def test_a_query_writes_only_when_told_to(desk):
    with pytest.raises(InputError, match="--write"):
        desk.query("CREATE (:Note)")
    desk.query("CREATE (:Note {text: $text})", write=True, text="') DETACH DELETE n //")
    assert desk.query("MATCH (n:Note) RETURN n.text AS text")["text"].tolist() == ["') DETACH DELETE n //"]


def test_a_wrong_password_and_a_wrong_address_name_the_remedy(address, tmp_path):
    with pytest.raises(ServerError, match="NEO4J_PASSWORD"):
        CiteShift(tmp_path, uri=address.uri, password="wrong").status()
    with pytest.raises(ServerError, match="NEO4J_URI"):
        CiteShift(tmp_path, uri="localhost").status()


def test_a_query_can_empty_the_graph(desk):
    load_documents(desk, [ARTICLE])
    desk.query("MATCH (n) DETACH DELETE n", write=True)
    assert desk.query("MATCH (n) RETURN n").empty
