import json

import pytest

from benchmarks.rows.cocitation import in_plain_cypher
from citeshift_graph import cypher
from citeshift_graph.errors import InputError, StoreError
from tests.cocitation.papers import field, paper
from tests.corpus import load_documents

# Works 9 and 10 meet in 5 papers, in a paragraph in 3 and in a sentence in 2. Works 3 and 4 have no full text.
PAPERS = [
    paper(101, [9, 10, 5], [[[9, 10], [10, 9, 9]], [[9, 10, 5]]], year=2018),
    paper(102, [9, 10], [[[9, 10]]], year=2019),
    paper(103, [9, 10, 5], [[[9], [5], [10]], [[9]]]),
    paper(104, [9, 10, 5], [[[9]], [[10]], [[9]]]),
    paper(105, [9, 10, 5]),
    *field(201, [3, 4]),
    paper(301, [3, 9]),
]
EXPECTED = {
    ("pmid:10", "pmid:9", 5, 3, 2),
    ("pmid:10", "pmid:5", 4, 2, 1),
    ("pmid:5", "pmid:9", 4, 2, 1),
    ("pmid:3", "pmid:4", 4, None, None),
}


def edges(desk):
    with desk.workspace.db.session() as session:
        query = "MATCH (a)-[r:CO_CITED]->(b) RETURN a.id, b.id, r.count, r.same_paragraph, r.same_sentence"
        rows = [tuple(row) for row in session.run(query)]
    assert len(rows) == len(set(rows))
    return set(rows)


class TestOneCorpus:
    @pytest.fixture(scope="class")
    @classmethod
    def loaded(cls, empty_desk):
        desk = empty_desk()
        load_documents(desk, PAPERS)
        return desk

    @pytest.fixture
    def desk(self, loaded):
        loaded.cocite(min_count=4)
        loaded.progress.said = ""
        return loaded

    def test_each_count_is_of_citing_papers(self, desk):
        assert edges(desk) == EXPECTED

    def test_plain_cypher_gives_the_same(self, desk):
        desk.workspace.db.drain("jobs/cocite/delete_pairs")
        in_plain_cypher(desk)
        assert edges(desk) == EXPECTED

    def test_the_server_pages_the_citations_without_sorting_them(self, desk):
        def operators(plan):
            return " ".join([plan["operatorType"], *map(operators, plan.get("children", []))])

        with desk.workspace.db.session() as session:
            explained = session.run(f"EXPLAIN {cypher.text('jobs/cocite/citations')}", skip=1, limit=2)
            steps = operators(explained.consume().plan)
        assert "RelationshipTypeScan" in steps and "Sort" not in steps and "Top" not in steps

    def test_a_batch_that_is_sent_twice_is_written_once(self, desk, monkeypatch):
        write = desk.workspace.db.write
        monkeypatch.setattr(desk.workspace.db, "write", lambda q, **p: (write(q, **p), write(q, **p))[0])
        monkeypatch.setattr("citeshift_graph.cocitation.cocite._PAIRS_A_TRANSACTION", 3)
        desk.cocite()
        assert edges(desk) == EXPECTED

    def test_a_given_threshold_is_kept_and_an_empty_result_explained(self, desk):
        desk.cocite(min_count=6)
        assert desk.cocite().loc[0, ["min_count", "pairs", "all_pairs"]].tolist() == [6, 0, 5]
        assert "highest count is 5" in desk.progress.said
        assert desk.pairs().empty and desk.cluster().empty
        assert "No pair reached the threshold" in desk.progress.said

    def test_the_distribution_includes_pairs_below_the_threshold(self, desk):
        rows = desk.cocitations_frequencies().to_numpy().tolist()
        assert rows == [[1, 1, 20, 5, False], [4, 3, 60, 4, True], [5, 1, 20, 1, True]]

    def test_papers_per_year(self, desk):
        rows = desk.cocitations_years().to_numpy().tolist()
        assert rows == [[2000, 0, 0, 5], [2018, 1, 1, 0], [2019, 1, 1, 0], [2020, 8, 8, 0]]

    @pytest.mark.parametrize(("name", "words"), [("years", "Loaded papers"), ("frequencies", "All 5 pairs")])
    def test_figures(self, desk, cli, tmp_path, name, words):
        assert cli("cocitations", name, "--figure", tmp_path / "figure.svg").exit_code == 0
        assert words in (tmp_path / "figure.svg").read_text()

    def test_top_pairs_are_shown_by_title(self, desk, cli):
        [top] = json.loads(cli("pairs", "--limit", 1, "--format", "json").stdout)
        assert list(top.values()) == [5, 3, 2, "Work number 10", "Work number 9", "pmid:10", "pmid:9"]
        assert desk.cocitations_top()["count"].tolist() == [5, 4, 4, 4]

    def test_one_works_pairs_in_either_direction(self, desk):
        found = desk.pairs("5")
        assert found[["first_id", "second_id"]].to_numpy().tolist() == [
            ["pmid:5", "pmid:10"],
            ["pmid:5", "pmid:9"],
        ]

    def test_sorting_leaves_out_what_is_unknown(self, desk):
        assert desk.pairs(sort="same-sentence")["same_sentence"].tolist() == [2, 1, 1]
        assert desk.pairs("3", sort="sentence").empty
        assert "needs the full text" in desk.progress.said

    def test_pairs_by_relation_and_similarity(self, desk):
        desk.titles(measure=["tfidf"])
        with desk.workspace.db.session() as session:
            session.run(
                "MATCH (a)-[r:CO_CITED]->() SET r.sim_tfidf = 1.0 / r.count, "
                "r.relation = CASE a.pmid WHEN '10' THEN 'complementary' ELSE 'alike' END"
            )
        assert desk.pairs(relation="Complementary", sort="tfidf")["sim_tfidf"].tolist() == [0.25, 0.2]
        desk.cocite()
        assert desk.pairs(relation="alike").empty
        assert "Run `citeshift titles` again" in desk.progress.said

    def test_the_sentences_behind_a_pair(self, desk):
        found = desk.pairs("9", "10").fillna({"cites": "", "sentence": ""})
        assert found[["together_in", "citing_id", "cites", "sentence"]].to_numpy().tolist() == [
            ["sentence", "pmid:102", "both", "Claim <b>102.0</b> [9] [10]"],
            ["sentence", "pmid:101", "both", "Claim <b>101.0</b> [9] [10]"],
            ["sentence", "pmid:101", "both", "Claim <b>101.1</b> [10] [9] [9]"],
            ["sentence", "pmid:101", "both", "Claim <b>101.2</b> [9] [10] [5]"],
            ["paragraph", "pmid:103", "first", "Claim <b>103.0</b> [9]"],
            ["paragraph", "pmid:103", "second", "Claim <b>103.2</b> [10]"],
            ["paper", "pmid:104", "first", "Claim <b>104.0</b> [9]"],
            ["paper", "pmid:104", "second", "Claim <b>104.1</b> [10]"],
            ["reference list", "pmid:105", "", ""],
        ]
        assert "5. With full text: 4; in one paragraph: 3; in one sentence: 2." in desk.progress.said

    def test_a_pair_below_the_threshold_still_has_its_papers(self, desk):
        assert desk.pairs("3", "9")["citing_id"].tolist() == ["pmid:301"]
        assert desk.pairs("4", "9").empty
        assert "No loaded paper cites both" in desk.progress.said

    @pytest.mark.parametrize(
        "options", [{"sort": "size"}, {"relation": "same"}, {"limit": -1}, {"work": "9", "other": "pmid:9"}]
    )
    def test_bad_options_are_refused(self, desk, options):
        with pytest.raises(InputError):
            desk.pairs(**options)


def test_an_empty_graph(desk):
    with pytest.raises(StoreError, match="citeshift cocite"):
        desk.pairs()
    assert desk.cocite().loc[0, "pairs"] == 0
    assert desk.cocitations_frequencies().empty and desk.cocitations_years().empty
    assert "no loaded paper cites two works" in desk.progress.said


def test_a_lowered_threshold_is_said_and_rises_as_the_corpus_grows(desk):
    load_documents(desk, field(101, range(1, 13), citers=2))
    assert desk.cocite().loc[0, ["min_count", "pairs"]].tolist() == [2, 66]
    assert "Lowered --min-count from 4 to 2" in desk.progress.said
    load_documents(desk, field(201, range(1, 51)))
    assert desk.cocite().loc[0, "min_count"] == 4


def test_the_acl_anthology(desk, data):
    desk.load(data / "acl")
    assert desk.cocite().loc[0, ["all_pairs", "pairs"]].tolist() == [240_068, 15_773]
    top = desk.pairs().iloc[0]
    assert (top["count"], top["first_id"][-8:].upper(), top["second_id"][-8:].upper()) == (
        252,
        "P02-1040",
        "P03-1021",
    )
