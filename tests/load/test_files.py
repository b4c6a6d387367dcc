"""`load` on files: the account, bad files, repeats, data sets, MeSH and corrections."""

import gzip
import json
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest

from citeshift_graph import InputError
from tests.load import facts

CASES = Path(__file__).parents[1] / "fulltext" / "cases"
PAPERS = "id,title,year\n1,{0} in the island finches,2001\n2,{0} among deep water corals,2002\n"


def write(folder, **texts):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name.replace("_", ".")).write_text(text)
    return folder


def test_every_case_comes_out_of_the_graph_as_its_answer_says(desk):
    account = desk.load(CASES).iloc[0]
    answers = [json.loads(path.read_text()) for path in sorted(CASES.glob("*.json"))]
    stored = desk.query(
        "MATCH (c:Context) RETURN c.text AS text, c.year AS year, [(c)-[:MENTIONS]->(w) | w.id] AS ids"
    )
    for answer in answers:
        for context in answer["contexts"]:
            (found,) = stored[stored["text"].str.contains(context["contains"], regex=False)].itertuples()
            assert {work for work in found.ids if not work.startswith("ref:")} == set(context["cites"])
            assert found.year == answer["year"]
    assert account["articles"] == len(answers)
    assert account["citations"] == sum(answer["references"] for answer in answers)
    assert account["files_skipped"] == 0


def test_loading_again_in_any_wrapping_changes_nothing(desk, tmp_path):
    articles = sorted(CASES.glob("*.xml"))[:4]
    desk.load(*articles)
    before = facts.read(desk)
    assert desk.load(*articles)["files_unchanged"].item() == 4
    with (
        tarfile.open(tmp_path / "a.tar.xz", "w:xz") as tar,
        zipfile.ZipFile(tmp_path / "b.zip", "w") as zipped,
    ):
        for path in articles:
            tar.add(path, path.name)
            zipped.write(path, f"../{path.name}")
    (tmp_path / "c.xml.gz").write_bytes(gzip.compress(articles[0].read_bytes()))
    desk.cocite(min_count=1)
    assert desk.load(tmp_path)["new_articles"].item() == 0
    assert facts.read(desk) == before
    assert desk.runs()["status"].tolist() == ["complete"]
    desk.load(sorted(CASES.glob("*.xml"))[5])
    assert desk.runs()["status"].tolist() == ["stale"]


def test_a_bad_file_is_skipped_named_and_counted_every_time(desk, cli, tmp_path):
    good = sorted(CASES.glob("*.xml"))[0]
    shutil.copy(good, tmp_path)
    (tmp_path / "cut.xml").write_bytes(good.read_bytes()[:900])
    for _ in range(2):
        result = cli("load", tmp_path, "--format", "json")
        assert result.exit_code == 3
        assert "cut.xml" in result.stderr
        (account,) = json.loads(result.stdout)
        assert (account["articles"], account["files_skipped"]) == (1, 1)


def test_a_path_that_is_not_there_is_refused(desk, tmp_path):
    with pytest.raises(InputError, match="nowhere"):
        desk.load(tmp_path / "nowhere")


def test_two_data_sets_with_the_same_ids_stay_apart(desk, tmp_path):
    for name, subject in [("birds", "Caching"), ("reefs", "Sleep")]:
        folder = write(
            tmp_path / name, papers_csv=PAPERS.format(subject), citations_csv="citing,cited\n2,1\n"
        )
        desk.load(folder / "citations.csv")
        desk.load(folder / "papers.csv")
    assert [row[:2] for row in facts.read(desk)["cites"]] == [("birds:2", "birds:1"), ("reefs:2", "reefs:1")]
    with pytest.raises(InputError, match=r"(?s)Several works.*birds:1.*reefs:1"):
        desk.merges("1")
    namesake = write(tmp_path / "older" / "birds", papers_csv=PAPERS.format("Flight"))
    with pytest.raises(InputError, match="--dataset"):
        desk.load(namesake)
    assert desk.load(namesake, dataset="older")["articles"].item() == 6


def test_another_mesh_year_replaces_the_tree_and_keeps_the_headings(desk, tmp_path):
    write(
        tmp_path,
        headings_csv="pmid,descriptor,major\n1,Mice,Y\n9,Mice,N\n",
        papers_csv="pmid,title,year\n1,Caching in mice,2001\n",
        mtrees2001_bin="Animals;B01\nMice;B01.050\nRats;B01.060\n",
        mtrees2002_bin="Animals;B02\nMice;B02.070\n",
    )
    tree = "MATCH (p)-[:INDEXED_WITH]->()-[:HAS_CONCEPT]->(c)-[:BROADER]->(b) RETURN p.id, c.tree_number, b.tree_number"
    assert desk.load(tmp_path / "headings.csv")["works"].item() == 0
    desk.load(tmp_path / "papers.csv")
    for year, concept, names in [(2001, "B01.050", 3), (2002, "B02.070", 2), (2001, "B01.050", 3)]:
        desk.load(tmp_path / f"mtrees{year}.bin")
        assert desk.query(tree).to_numpy().tolist() == [["pmid:1", concept, concept[:3]]]
        assert len(desk.query("MATCH (d:MeshDescriptor) RETURN d")) == names


def test_corrections_merge_and_can_be_reversed(desk, tmp_path):
    folder = write(
        tmp_path / "set", papers_csv=PAPERS.format("Sleep"), citations_csv="citing,cited\n3,1\n4,2\n"
    )
    desk.load(folder)
    before = facts.read(desk)
    write(
        tmp_path,
        same_csv="first,second,verdict\n1,2,same\n",
        different_csv="first,second,verdict\nset:2,1,different\n",
    )
    desk.load(corrections=tmp_path / "same.csv")
    assert len({work for _, work, *_ in facts.read(desk)["cites"]}) == 1
    assert "correction" in desk.merges()["joined_by"].iloc[0]
    desk.load(corrections=tmp_path / "different.csv")
    assert facts.read(desk) == before


def test_a_work_is_found_by_words_or_gets_suggestions(desk, tmp_path):
    desk.load(write(tmp_path / "set", papers_csv=PAPERS.format("Sleep")))
    assert desk.merges("ISLAND finches")["source_id"].tolist() == ["set:1"]
    with pytest.raises(InputError, match=r"(?s)Several works.*set:1.*set:2"):
        desk.merges("sleep")
    with pytest.raises(InputError, match=r"nearest are:\n  set:2"):
        desk.merges("deep watter corrals")


def test_the_three_web_of_science_files_give_one_graph(data, empty_desk):
    graphs = []
    for path in sorted((data / "exports").glob("wos_*")):
        desk = empty_desk()
        desk.load(path)
        graphs.append(facts.whole(desk)["relationships"])
    assert len(graphs) == 3
    assert graphs[0] == graphs[1] == graphs[2] != []
