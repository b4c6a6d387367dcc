"""Each file is read back by a library that did not write it."""

import csv
import json

import igraph
import numpy as np
import openpyxl
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from lxml import etree, html

from citeshift_graph.change import vectors
from citeshift_graph.demo_corpus import write_corpus
from citeshift_graph.errors import InputError, StoreError
from citeshift_graph.loaders.records import Record
from citeshift_graph.report import maps
from citeshift_graph.report.table_export import TABLES
from tests.cocitation.papers import field, paper
from tests.corpus import load_documents

TITLE = '=SUM(1,2) & <script>alert("é")</script> \\'
AWKWARD = Record(pmid="1", title=TITLE, authors=('O"Brien <i>, K',), year=2001, venue="A \\ B")
LINKS = {("pmid:1", "pmid:2"): 5, ("pmid:1", "pmid:3"): 4, ("pmid:2", "pmid:3"): 4, ("pmid:8", "pmid:9"): 6}


class TestAwkwardTitles:
    @pytest.fixture(scope="class")
    @classmethod
    def desk(cls, empty_desk):
        desk = empty_desk()
        full_text = paper(100, [AWKWARD, 2, 7], [[[1, 7, 2]]])
        load_documents(desk, [full_text, *field(101, [AWKWARD, 2, 3]), *field(201, [8, 9], citers=6)])
        desk.cocite(min_count=4)
        desk.cluster(min_size=3)
        return desk

    @pytest.fixture
    def exported(self, desk, tmp_path):
        def export(name):
            desk.export(output=tmp_path / name)
            return tmp_path / name

        return export

    def test_a_capped_map_keeps_the_strongest_pairs_whole(self, desk):
        for cap, kept in ((2, "89"), (3, "89"), (4, "1289"), (None, "12389")):
            found = maps.cocitation_map(desk.workspace, max_works=cap)
            assert ("".join(found.works["pmid"]), found.works_left_out) == (kept, 5 - len(kept))

    def test_a_links_sentence_marks_its_two_works(self, desk):
        links = maps.cocitation_map(desk.workspace).links
        [row] = maps.link_sentences(desk.workspace.db, links).to_dict("records")
        assert [row["text"][a:b] for a, b in zip(row["starts"], row["ends"], strict=True)] == ["[1]", "[2]"]

    def test_vosviewer(self, exported):
        network = json.loads(exported("map.json").read_text(), parse_constant=pytest.fail)["network"]
        text = {
            item["id"]: list(html.fromstring(item["description"]).itertext()) for item in network["items"]
        }
        assert text[1] == [TITLE, "pmid:1"]
        links = {(text[k["source_id"]][1], text[k["target_id"]][1]): k["strength"] for k in network["links"]}
        assert links == LINKS
        assert "Claim <b>100.0</b>" in html.fromstring(network["links"][1]["description"]).text_content()
        assert [item["cluster"] for item in network["items"]] == [1, 1, 1, 2, 2]
        assert [cluster["cluster"] for cluster in network["clusters"]] == [1, 2]
        assert [item["weights"]["Citations"] for item in network["items"]] == [5, 5, 4, 6, 6]
        assert len({(item["x"], item["y"]) for item in network["items"]}) == 5

    def test_gexf(self, exported):
        tree = etree.parse(exported("map.gexf"))
        edges = {(e.get("source"), e.get("target")): float(e.get("weight")) for e in tree.iter("{*}edge")}
        assert edges == LINKS
        names = {attribute.get("id"): attribute.get("title") for attribute in tree.iter("{*}attribute")}
        first = {names[v.get("for")]: v.get("value") for v in tree.find(".//{*}node").iter("{*}attvalue")}
        assert (first["title"], first["cluster"], first["citations"]) == (TITLE, "1", "5")
        assert "change" not in first
        assert len(list(tree.iter("{*}position"))) == 5

    def test_graphml(self, exported):
        graph = igraph.Graph.Read_GraphML(str(exported("map.GraphML")))
        assert {tuple(graph.vs[edge.tuple]["id"]): edge["count"] for edge in graph.es} == LINKS
        assert graph.vs[0]["title"] == TITLE
        assert np.array_equal(graph.es["same_sentence"], [1, np.nan, np.nan, np.nan], equal_nan=True)

    def test_pajek(self, exported):
        path = exported("map.net")
        graph = igraph.Graph.Read_Pajek(str(path))
        ids = [name.rpartition("[")[2].rstrip("]") for name in graph.vs["name"]]
        assert {(ids[edge.source], ids[edge.target]): edge["weight"] for edge in graph.es} == LINKS
        assert path.with_suffix(".clu").read_text().split() == ["*Vertices", "5", "1", "1", "1", "0", "0"]

    def test_a_formula_stays_text_in_a_spreadsheet(self, exported):
        title = openpyxl.load_workbook(exported("works.xlsx")).active["C2"]
        assert (title.value, title.data_type) == (TITLE, "s")
        with exported("works.csv").open(encoding="utf-8") as file:
            assert next(csv.DictReader(file))["title"] == "'" + TITLE
        assert pd.read_parquet(exported("works.parquet"))["title"][0] == TITLE

    def test_chunks_join_up_when_one_has_no_value(self, exported, monkeypatch):
        monkeypatch.setattr("citeshift_graph.report.table_export._CHUNK_ROWS", 1)
        rows = [line.split(",")[2:5] for line in exported("pairs.csv").read_text().splitlines()[1:]]
        assert rows == [["6", "", ""], ["5", "1", "1"], ["4", "", ""], ["4", "", ""]]
        assert pd.read_parquet(exported("pairs.parquet"))["same_sentence"].fillna(-1).tolist() == [
            -1,
            1,
            -1,
            -1,
        ]

    @pytest.mark.parametrize(
        ("what", "name", "options", "error", "remedy"),
        [
            (None, "x.csv", {}, InputError, "Name the table"),
            (None, "x.doc", {}, InputError, ".gexf"),
            ("pairs", "x.gexf", {}, InputError, ".parquet"),
            ("people", "x.csv", {}, InputError, "works"),
            ("works", "x.csv", {"relation": "alike"}, InputError, "Leave it out"),
            ("changes", "x.csv", {}, StoreError, "`change`"),
            (None, "x.vec", {}, StoreError, "citeshift change"),
            (None, "x.net", {"relation": "alike"}, StoreError, "citeshift titles"),
            (None, "x.json", {"max_works": 2}, StoreError, "three works"),
        ],
    )
    def test_what_cannot_be_written_leaves_no_file(self, desk, tmp_path, what, name, options, error, remedy):
        with pytest.raises(error, match=remedy):
            desk.export(what, output=tmp_path / name, **options)
        assert not list(tmp_path.iterdir())


class TestDemoCorpus:
    @pytest.fixture(scope="class")
    @classmethod
    def desk(cls, empty_desk, tmp_path_factory):
        desk, folder = empty_desk(), tmp_path_factory.mktemp("demo")
        write_corpus(folder)
        desk.load(folder)
        desk.change(periods="2015-2018,2019-2022")
        desk.cocite()
        desk.titles(measure=["tfidf"])
        desk.cluster()
        return desk

    @pytest.mark.parametrize("table", TABLES)
    def test_every_table_reads_the_same_in_every_format(self, desk, tmp_path, table):
        readers = {"csv": pd.read_csv, "xlsx": pd.read_excel, "parquet": pd.read_parquet}
        for suffix in readers:
            desk.export(table, output=tmp_path / f"x.{suffix}")
        text, sheet, typed = (read(tmp_path / f"x.{suffix}") for suffix, read in readers.items())
        pd.testing.assert_frame_equal(text, sheet, check_dtype=False)
        assert typed.shape == text.shape
        numbers = typed.select_dtypes("number")
        pd.testing.assert_frame_equal(numbers, text[numbers.columns], check_dtype=False)

    def test_the_map_carries_the_scores(self, desk, tmp_path):
        desk.export(output=tmp_path / "changes.parquet")
        changes = pd.read_parquet(tmp_path / "changes.parquet").set_index("id")
        found = maps.cocitation_map(desk.workspace)
        scored = found.works.dropna(subset="change").set_index("id")
        assert len(scored) > 10 and found.links["sim_tfidf"].notna().all()
        assert np.allclose(
            scored[["change", "drift", "q"]], changes.loc[scored.index, ["score", "drift", "q"]]
        )

    def test_word2vec(self, desk, cli, tmp_path):
        assert cli("export", "--output", tmp_path / "v.txt", "--period", "2015-2018").exit_code == 0
        read = KeyedVectors.load_word2vec_format(tmp_path / "v.txt")
        stored = vectors.load(desk.workspace.db, "default", "2015-2018")
        assert read.index_to_key == stored.index_to_key
        assert np.array_equal(read.vectors, stored.vectors)
