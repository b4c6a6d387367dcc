import random

import pytest

from citeshift_graph.errors import InputError
from citeshift_graph.graph import jobs
from tests.cocitation.papers import field, paper, work
from tests.corpus import load_documents

KINASES = [work(number, f"Protein kinases, part {number}") for number in range(1, 8)]
UNTITLED = [work(number, "") for number in range(11, 17)]
FIRST_YEAR = field(101, KINASES) + field(201, UNTITLED, "Mapping gut microbes")


def members(desk):
    with desk.workspace.db.session() as session:
        query = "MATCH (p:Publication) WHERE p.cluster IS NOT NULL RETURN toInteger(p.pmid), p.cluster"
        return dict(session.run(query).values())


def test_clusters_are_labelled_by_their_titles_or_their_citers(desk):
    load_documents(desk, FIRST_YEAR)
    desk.cocite()
    found = desk.cluster()
    assert found[["cluster", "size", "citations"]].to_numpy().tolist() == [[1, 7, 28], [2, 6, 24]]
    assert [label.split(",")[0] for label in found["label"]] == ["protein kinases", "mapping gut microbes"]
    assert members(desk) == dict.fromkeys(range(1, 8), 1) | dict.fromkeys(range(11, 17), 2)
    assert desk.clusters().equals(found)
    with pytest.raises(InputError, match="--resolution"):
        desk.cluster(resolution=float("nan"))


def test_next_years_clusters_keep_their_numbers_and_settings(desk):
    load_documents(desk, FIRST_YEAR)
    desk.cocite()
    desk.cluster(min_size=6)
    load_documents(desk, field(301, [*UNTITLED, 17, 18]) + field(401, range(21, 31)))
    desk.cocite()
    desk.cocite()
    assert not members(desk) and desk.clusters().empty
    assert jobs.find(desk.workspace.db, "cluster").settings["min_size"] == 6

    found = desk.cluster().fillna({"joined": -1, "left": -1})
    assert found[["cluster", "size", "status", "joined", "left"]].to_numpy().tolist() == [
        [1, 7, "held", 0, 0],
        [2, 8, "held", 2, 0],
        [3, 10, "new", -1, -1],
    ]
    assert "New: 3 (" in desk.progress.said
    assert desk.cluster(renumber=True)["size"].tolist() == [10, 8, 7]


def test_the_order_of_loading_leaves_no_trace(empty_desk):
    draw = random.Random(1)
    papers = [paper(number, draw.sample(range(1, 61), 5)) for number in range(101, 181)]
    results = []
    for batches in ([papers], [papers[:39:-1], papers[:40]]):
        desk = empty_desk()
        for batch in batches:
            load_documents(desk, batch)
        desk.cocite(min_count=1)
        results.append((desk.cluster().to_dict(), members(desk)))
    assert results[0] == results[1]
    assert len(set(results[0][1].values())) > 2
