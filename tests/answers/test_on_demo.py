"""The answers on the invented corpus, whose changes are known."""

import json

import pandas as pd
import pytest

from citeshift_graph import demo_corpus
from citeshift_graph.answers import dossier, runs, story
from citeshift_graph.answers.timeline import Timeline
from citeshift_graph.errors import InputError

EARLIER, LATER = demo_corpus.PERIODS.split(",")


@pytest.fixture(scope="module")
def corpus(empty_desk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    planted = demo_corpus.write_corpus(folder)
    desk = empty_desk(workers=1)
    desk.load(folder)
    desk.change(periods=demo_corpus.PERIODS)
    desk.change(periods=demo_corpus.PERIODS, run="bare", contexts="citation-only")
    desk.change(periods=2, run="narrow", exclude_self_citations=True)
    return desk, planted


@pytest.fixture
def demo(corpus):
    corpus[0].progress.said = ""
    return corpus[0]


@pytest.fixture
def planted(corpus):
    return [work.id for work in corpus[1]]


def test_the_planted_works_lead_the_ranking(demo, planted):
    rows = demo.top(limit=30)
    assert set(rows["id"][:4]) == set(planted)
    assert list(rows["verdict"] == "changed") == list(rows["q"] < 0.05)
    assert rows["p"].is_monotonic_increasing
    assert (rows["topic_change"] - rows["topic_chance"]).idxmax() == list(rows["id"]).index(planted[3])
    assert "The other rows are only candidates" in demo.progress.said


def test_the_papers_ranking_and_the_trend(demo, planted):
    means = "MATCH (w)-[c:CHANGED {run: 'narrow'}]->() RETURN w.id AS id, avg(c.score) AS s ORDER BY s DESC"
    expected = demo.query(means).dropna().head(5)
    assert list(demo.top(by="score", run="narrow", limit=5)["id"]) == list(expected["id"])
    table = demo.roles_most_changed(run="narrow")
    assert list(table["mean_score"]) == pytest.approx(list(expected["s"]))
    assert list(table[["2017-2018", "2019-2020", "2021-2022"]].mean(axis=1)) == pytest.approx(
        list(expected["s"])
    )
    assert set(demo.top(by="trend", limit=4)["id"]) == set(planted)


def test_filters(demo, planted):
    everything = demo.top(limit=1000)
    assert set(demo.top(min_drift=0.2)["id"]) == set(everything["id"][everything["drift"] >= 0.2])
    assert set(demo.top(run="narrow", period="2019–2020")["period"]) == {"2019-2020"}
    marine = demo.top(mesh="marine  life", limit=1000)
    assert set(marine["id"]) & set(planted) == {planted[0]}
    assert marine.equals(demo.top(mesh="b01.100", limit=1000))
    assert set(marine["id"]) < set(demo.top(mesh="B", limit=1000)["id"])
    assert demo.top(min_drift=50).empty
    assert "No work passes the filters" in demo.progress.said


def test_when_nothing_passes_the_rows_are_candidates(demo):
    assert set(demo.top(mesh="Skeleton")["verdict"]) == {"candidate"}
    assert "None of" in demo.progress.said
    assert "wider --periods" in demo.progress.said


@pytest.mark.parametrize(
    "options, message",
    [
        ({"run": "absent"}, "bare, default, narrow"),
        ({"period": EARLIER}, LATER),
        ({"period": "2019,2022"}, "names 2 periods"),
        ({"mesh": "Marine Lfie"}, "Did you mean: Marine Life"),
        ({"by": "fame"}, "evidence"),
        ({"by": "cited", "min_drift": 0.1}, "--min-drift"),
        ({"limit": 0}, "--limit"),
    ],
)
def test_a_bad_option_names_its_remedy(demo, options, message):
    with pytest.raises(InputError, match=message):
        demo.top(**options)


def test_a_finding_that_became_a_tool(demo, planted, tmp_path):
    told = demo.explain(planted[0], output=tmp_path)
    said = dict(told[story.SUMMARY].to_numpy())
    assert said["Role"].startswith("Changed")
    assert "Less in Introduction" in said["Sections"]
    assert "More in Methods" in said["Sections"]
    typical = told[story.SENTENCES]
    assert list(typical["period"]) == [EARLIER] * 3 + [LATER] * 3
    assert list(typical["section"]) == ["Introduction"] * 3 + ["Methods"] * 3
    words = told[story.WORDS]
    assert list(words["share_after"] > words["share_before"]) == list(words["change"] == "gained")

    stored = demo.query(
        "MATCH (p)-[:HAS_CONTEXT]->(c)-[:MENTIONS]->({id: $id}) RETURN p.doi, c.year, c.section, c.text",
        id=planted[0],
    )
    written = pd.read_csv(tmp_path / "sentences.csv")[["doi", "year", "section", "sentence"]]
    assert sorted(written.to_numpy().tolist()) == sorted(stored.to_numpy().tolist())
    assert "Sections that cite it" in (tmp_path / "story.svg").read_text(encoding="utf-8")


def test_a_work_that_changed_field_gains_topics_and_partners(demo, planted):
    told = demo.explain(planted[3])
    moves = set(zip(told[story.TOPICS]["change"], told[story.TOPICS]["topic"], strict=True))
    assert {("gained", "Crops"), ("lost", "Immune System")} <= moves
    assert set(told[story.PARTNERS]["change"]) == {"gained", "lost"}


def test_the_story_turns_where_the_evidence_is(demo, planted):
    found = demo.explain(planted[0], run="narrow")[story.SENTENCES]
    assert list(found["period"].unique()) == ["2017-2018", "2019-2020"]
    asked = demo.explain(planted[0], run="narrow", period="2021-2022")[story.SENTENCES]
    assert list(asked["period"].unique()) == ["2019-2020", "2021-2022"]


def test_every_work_has_a_story_and_pulling_together_changes_none(demo, planted):
    db, run = demo.workspace.db, runs.find(demo.workspace, None)
    ids = list(demo.query("MATCH (w:Publication) RETURN w.id AS id ORDER BY id LIMIT 120")["id"])
    dossiers, timeline = dossier.pull(db, [*ids, "pmid:1"], run), Timeline.pull(db, run)
    told = {work: story.tell(facts, timeline).tables for work, facts in dossiers.items()}
    assert list(told) == ids
    assert sum("Retracted" in set(tables[story.SUMMARY]["about"]) for tables in told.values()) == 1
    assert all(table.equals(told[planted[1]][title]) for title, table in demo.explain(planted[1]).items())


def test_similar_agrees_with_the_stored_embeddings(demo, planted):
    near = demo.similar(planted[0], period=LATER, limit=3)
    assert list(near["kind"]) == ["work"] * 3 + ["word"] * 3
    vectors = demo.query(
        "MATCH (w)-[:HAS_EMBEDDING]->(e {run: 'default', period: $period}) RETURN w.id AS id, e.vector AS v",
        period=LATER,
    )
    unit = pd.DataFrame(list(vectors["v"]), vectors["id"]).apply(lambda v: v / (v @ v) ** 0.5, axis=1)
    cosines = (unit @ unit.loc[planted[0]]).drop(planted[0])
    assert near["similarity"][0] >= cosines.max() - 1e-4
    shared = near[near["id"].isin(cosines.index)]
    assert list(shared["similarity"]) == pytest.approx(list(cosines[shared["id"]]), abs=1e-4)
    history = demo.roles_history(planted[0], limit=3)
    assert list(history["score"].isna()) == [True, False]
    assert history["nearest_id"][1] == near["id"][0]
    assert history["nearest_words"][1] == list(near["neighbour"][3:])


def test_runs_with_the_same_periods_stand_side_by_side(demo):
    table = demo.evaluate_mesh().query("measure == 'score'").set_index("run")
    assert table["n"]["bare"] == table["n"]["default"] != table["n"]["narrow"]
    assert table["contexts"]["bare"] == "citation-only"
    pairs = demo.query("MATCH ()-[c:CHANGED {run: 'default'}]->() RETURN c.score, c.topic_change").dropna()
    assert demo.evaluate_mesh(run="default")["spearman"][0] == pytest.approx(
        pairs.corr("spearman").iloc[0, 1]
    )


@pytest.mark.parametrize(
    "words",
    ["top --by Trend", "top --by falling", "explain W", "similar W", "evaluate mesh"]
    + [f"roles {name}" for name in ("corpus", "scores", "distribution", "most-changed", "history W")],
)
def test_each_command_prints_rows(planted, cli, words):
    result = cli(*words.replace("W", planted[0]).split(), "--format", "json")
    assert result.exit_code == 0
    assert json.loads(result.stdout)


def test_figure_4_is_drawn(demo, tmp_path):
    bins = demo.roles_distribution(figure=tmp_path / "figure.svg")
    drawn = (tmp_path / "figure.svg").read_text(encoding="utf-8")
    assert all(band in drawn for band in bins["times_cited"])
    assert bins["n"].sum() == demo.roles_scores()["n"].sum()


@pytest.mark.parametrize("by", ["evidence", "score", "trend"])
def test_the_screen_shows_the_numbers_of_the_rows(demo, cli, by):
    first = demo.top(by=by, run="narrow").iloc[0]
    line = cli("top", "--by", by, "--run", "narrow").stdout.splitlines()[1]
    assert line.startswith(first["id"])
    assert f"{first['drift']:.3f} ({first['drift_low']:.3f} to {first['drift_high']:.3f})" in line
    assert f"{first['citers_before']} to {first['citers_after']}" in line
    assert f"(chance {first['topic_chance']:.2f})" in line
    assert cli("top", "--by", by, "--min-drift", 50).stdout == ""


def test_the_screen_shows_the_whole_story(demo, planted, cli):
    shown = cli("explain", planted[3]).stdout
    told = demo.explain(planted[3])
    assert all(f"\n{title}\n" in shown for title in told)
    assert all(sentence in shown for sentence in told[story.SENTENCES]["sentence"])
