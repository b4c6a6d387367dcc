"""`run` and `demo`, end to end."""

import json

from citeshift_graph import CiteShift, demo_corpus


def test_the_demo_finds_what_was_planted_in_a_home_of_its_own(desk, cli, tmp_path):
    try:
        result = cli("demo", "--home", tmp_path, "--format", "json")
    finally:
        CiteShift(tmp_path / "demo").server_stop()
    found = [row["planted"] for row in json.loads(result.stdout) if row["q"] < 0.05]
    assert found == [True] * len(demo_corpus.write_corpus(tmp_path / "again"))
    assert "invented" in result.stderr
    assert desk.query("MATCH (n) RETURN n").empty


def test_next_years_articles_repeat_the_saved_jobs(desk, tmp_path):
    demo_corpus.write_corpus(tmp_path)
    latest = sorted(tmp_path.glob("article-2022-*"))
    desk.run(*(set(tmp_path.iterdir()) - set(latest)), periods=4, min_count=3, seed=5)
    desk.change(run="bare", periods=4, contexts="citation-only")
    clusters = desk.query("MATCH (w) WHERE w.cluster > 0 RETURN w.id AS id, w.cluster AS cluster")
    assert desk.runs().set_index("name").loc["default", "periods"] == [
        "2015-2018",
        "2019-2022 (not yet full)",
    ]

    steps = desk.run(*latest).set_index("step")["outcome"]
    assert list(steps.index) == ["load", "change", "change --run bare", "cocite", "titles", "cluster"]
    assert f"(+{len(latest)})" in steps["load"]
    assert "count of 3 or more" in steps["cocite"]
    runs = desk.runs().set_index("name")
    assert set(runs["status"]) == {"complete"}
    assert (runs.loc["default", "settings"]["seed"], runs.loc["default", "periods"][-1]) == (5, "2019-2022")
    now = desk.query("MATCH (w) WHERE w.cluster > 0 RETURN w.id AS id, w.cluster AS cluster")
    both = clusters.merge(now, on="id")
    assert (both["cluster_x"] == both["cluster_y"]).mean() > 0.9
    assert set(desk.run(tmp_path)["outcome"][1:]) == {"up to date"}


def test_a_file_without_references_says_why_no_job_ran(desk, tmp_path):
    (tmp_path / "papers.csv").write_text("pmid,title,year\n1,Seed caching in finches,2001\n")
    assert "no citations" in desk.run(tmp_path)["outcome"].iloc[-1]
