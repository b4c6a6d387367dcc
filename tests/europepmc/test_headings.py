import json

import pytest

from citeshift_graph.errors import ServerError
from citeshift_graph.europepmc import headings, service
from citeshift_graph.progress import Progress

INDEXED = """
MATCH (p:Publication)-[i:INDEXED_WITH]->(d) WHERE i.major RETURN p.pmid AS pmid, d.name AS name ORDER BY pmid
"""


def majors(desk):
    with desk.workspace.db.session() as session:
        return [tuple(row) for row in session.run(INDEXED)]


def test_articles_are_asked_for_by_any_id_and_an_interrupted_run_resumes(europepmc, tmp_path, monkeypatch):
    monkeypatch.setattr(headings, "LONGEST_QUERY", 35)
    ids = ["1001", "1002", "PMC3", "10.1000/a5", "10.1000/unknown"]
    europepmc.faults["search"] = [None] + [(503,)] * service.ATTEMPTS
    with pytest.raises(ServerError):
        headings.download(ids, tmp_path, None, Progress())
    assert europepmc.requests[0][1]["query"] == "(EXT_ID:1001 OR EXT_ID:1002) AND SRC:MED"
    assert headings.download(ids, tmp_path, None, Progress()) == {
        "articles": 5,
        "asked": 3,
        "with_headings": 3,
    }
    # A finished run is forgotten, so that articles indexed since are found.
    assert headings.download(ids, tmp_path, None, Progress())["asked"] == 2


def test_a_fetched_folder_loads_with_its_headings(desk, tmp_path):
    desk.fetch("malaria", tmp_path, limit=3)
    desk.load(tmp_path)
    assert majors(desk) == [("1001", "Malaria, Vivax"), ("1003", "Malaria, Vivax")]


def test_headings_for_loaded_articles(desk, cli, tmp_path):
    assert desk.fetch(folder=tmp_path / "out", headings=True)["articles"][0] == 0
    assert "load some first" in desk.progress.said
    table = tmp_path / "citations.csv"
    table.write_text(
        "citing,cited\npmid:1001,pmid:1007\nPMC2,pmid:1007\n10.1000/A5,pmid:1007\nown,pmid:1007\n"
    )
    desk.load(table)
    result = cli("fetch", "--headings", tmp_path / "out", "--format", "json")
    assert json.loads(result.stdout) == [{"articles": 3, "asked": 3, "with_headings": 2}]
    desk.load(tmp_path / "out")
    assert majors(desk) == [("1001", "Malaria, Vivax"), ("1005", "Malaria, Vivax")]
