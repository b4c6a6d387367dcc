"""Every named query, on the invented corpus."""

import pytest

from citeshift_graph import InputError, cypher, demo_corpus
from citeshift_graph.graph.free_queries import library


@pytest.fixture(scope="module")
def demo(empty_desk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    planted = demo_corpus.write_corpus(folder)
    desk = empty_desk()
    desk.run(folder, periods=demo_corpus.PERIODS)
    desk.change(run="other", periods=demo_corpus.PERIODS, seed=2)
    return desk, planted


def arguments(query, **known):
    return {name: known[name] for name, (_, default) in query.parameters.items() if default is None}


@pytest.mark.parametrize("name", library())
def test_each_query_finds_something(demo, name):
    desk, planted = demo
    work = planted[0].id
    other = desk.query("partners", work=work).sort_values("same_sentence")["id"].iloc[-1]
    known = {
        "period": "2019-2022",
        "mesh": "B01",
        "year": 2019,
        "cluster": 1,
        "other_run": "other",
        "text": "DROUGHT",
    }
    assert not desk.query(name, **arguments(library()[name], work=work, other=other, **known)).empty


def test_queries_agree_with_the_commands(demo):
    desk, planted = demo
    work = planted[0].id
    assert set(desk.query("most-changed", limit=len(planted))["id"]) == {found.id for found in planted}
    assert desk.query("history", work=work)["drift"].item() == desk.top().set_index("id").loc[work, "drift"]
    assert desk.query("citations-per-year", work=work)["citers"].sum() == len(
        desk.query("citers", work=work, limit=999)
    )
    into_methods = {found.id for found in planted if "tool" in found.after}
    assert set(desk.query("moved-into-methods", year=2019, limit=len(into_methods))["id"]) == into_methods
    pair = desk.query("partners", work=work).iloc[0]
    assert len(desk.query("pair-papers", work=work, other=pair["id"], limit=999)) == pair["count"]
    assert (
        desk.query("pair-sentences", work=work, other=pair["id"], limit=999)["citing"].nunique()
        == pair["same_sentence"]
    )


def test_nearest_works_in_cypher_are_those_of_the_stored_vectors(demo):
    from citeshift_graph.change import tokens, vectors

    desk, planted = demo
    space = vectors.load(desk.workspace.db, "default", "2019-2022")
    key = {tokens.work_of(name): name for name in space.index_to_key}
    for row in desk.query("nearest-works", work=planted[0].id, period="2019-2022", limit=3).itertuples():
        assert row.cosine == pytest.approx(space.similarity(key[planted[0].id], key[row.id]), abs=1e-5)


def test_mistakes_are_explained(demo):
    desk, _ = demo
    with pytest.raises(InputError, match="Did you mean history"):
        desk.query("histroy")
    with pytest.raises(InputError, match="needs --param work"):
        desk.query("history")
    with pytest.raises(InputError, match="limit"):
        desk.query("trends", limit="many")


def test_every_query_of_the_package_is_valid_in_both_versions_of_cypher(demo):
    with demo[0].workspace.db.session() as session:
        for path in cypher.FOLDER.rglob("*.cypher"):
            for statement in filter(str.strip, path.read_text().split(";\n")):
                for version in (5, 25):
                    assert session.run(f"CYPHER {version} EXPLAIN {statement}").consume().query_type, path
