import os
import random
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from citeshift_graph.answers import story
from citeshift_graph.change import planted, storing, vectors
from citeshift_graph.change.tokens import key_of
from citeshift_graph.errors import InputError, StoreError
from citeshift_graph.graph import jobs
from citeshift_graph.loaders.records import Context, Descriptor, Document, Heading, Kind, Record, Thesaurus
from citeshift_graph.report import maps
from tests.corpus import load_documents

CHANGED, OWN, WORKS = "pmid:1", "pmid:2", 24
TOOL = "reads were aligned with the software package"
TOPICS = ["wheat", "coral", "moth", "bone"]
MESH = Thesaurus(
    [Descriptor(name, tree_numbers=(f"B0{n + 1}",)) for n, name in enumerate([*TOPICS, "Software Package"])]
)
RESULTS = """
MATCH (w)-[c:CHANGED|TREND {run: $run}]->(t) RETURN w.id AS id, t.name AS at, properties(c) AS found
UNION ALL
MATCH (w)-[:HAS_EMBEDDING]->(e {run: $run}) RETURN w.id AS id, e.period AS at, properties(e) AS found
"""
CENSUS = (
    "MATCH (n) RETURN labels(n)[0] AS label, count(*) AS nodes, sum(COUNT { (n)--() }) AS ends ORDER BY label"
)


def surname(number):
    return "".join("bcdfghjklm"[int(digit)] + "i" for digit in str(number)).title()


def article(number, year, leader=None, style=""):
    """Cites six works, each with words of its own. Work 1 becomes a tool in 2014."""
    dice, topic = random.Random(number), number % len(TOPICS)
    works = range(topic + 1, WORKS + 1, len(TOPICS))
    contexts = []
    for position, work in enumerate(works):
        own = [f"{TOPICS[topic]}{letter}" for letter in "abcdefgh"] + [
            f"w{work}{letter}" for letter in "abcdef"
        ]
        words = TOOL if work == 1 and year >= 2014 else " ".join(dice.sample(own, 8))
        text = f"{words} {style} [1]."
        contexts.append(
            Context(text, "Results", position // 3, position, [len(text) - 4], [len(text) - 1], [position])
        )
    record = Record(pmid=str(1000 + number), year=year, authors=(f"{leader or surname(number)}, Ann",))
    references = [Record(pmid=str(work), authors=("Owner, Ann",) if work == 2 else ()) for work in works]
    sentences, headings = ["Nothing is cited here."], [Heading(TOPICS[topic])]
    return Document(Kind.JATS, record, 0, references, contexts, sentences, headings)


def articles(years=(2012, 2013, 2014, 2015), **options):
    return [article(n, years[n * len(years) // 120], **options) for n in range(120)]


def results(desk, run="default"):
    return sorted(
        desk.query(RESULTS, run=run).to_dict("records"),
        key=lambda row: (row["id"], row["at"], len(row["found"])),
    )


def changes(desk, run="default"):
    return {row["id"]: row["found"] for row in results(desk, run) if "score" in row["found"]}


@pytest.fixture
def desk(empty_desk):
    with ThreadPoolExecutor(1) as executor:
        yield empty_desk(executor=executor)


def test_a_run_writes_everything_and_finds_the_one_change(desk):
    load_documents(desk, [*articles(), article(500, 2016), MESH])
    table = desk.change()
    assert table[["period", "articles", "thin", "partial", "scored"]].to_numpy().tolist() == [
        ["2012-2013", 60, False, False, 0],
        ["2014-2015", 60, False, False, WORKS],
        ["2016-2017", 1, True, True, 0],
    ]
    assert "Too thin to train on, and not scored: 2016-2017" in desk.progress.said
    assert "2012-2013 to 2014-2015: 24 works can be scored" in desk.progress.said
    found = changes(desk)
    assert [work for work in found if found[work]["q"] < 0.05] == [CHANGED]
    change = found[CHANGED]
    assert [
        change[f"{n}_{side}"] for n in ("citers", "mentions", "groups") for side in ("before", "after")
    ] == [15] * 6
    assert 0.5 < change["drift_low"] < change["drift"] < change["drift_high"]
    assert set(change["gained"]) == {"reads", "aligned", "Software Package"}
    assert change["lost"] and all(word.startswith(("wheat", "w1")) for word in change["lost"])
    assert (change["topic_change"], change["topic_chance"]) == (0, 0)
    assert desk.query("MATCH (w)-[t:TREND]->(:Run) WHERE t.q < 0.05 RETURN w.id AS id")["id"].tolist() == [
        CHANGED
    ]

    by_cypher = desk.query("""
        MATCH (a {period: '2012-2013'})<-[:HAS_EMBEDDING]-(w)-[:HAS_EMBEDDING]->(b {period: '2014-2015'})
        RETURN w.id AS id, w.change AS mean, 2 * (1 - vector.similarity.cosine(a.vector, b.vector)) AS score""")
    spaces = [vectors.load(desk.workspace.db, "default", period) for period in ("2012-2013", "2014-2015")]
    assert len(by_cypher) == WORKS
    for work, mean, score in by_cypher.to_numpy():
        before, after = (space.get_vector(key_of(work), norm=True) for space in spaces)
        assert [mean, score, 1 - before @ after] == pytest.approx([found[work]["score"]] * 3, abs=1e-5)
    assert spaces[1].get_vecattr("Software_Package", "count") == 15
    with pytest.raises(StoreError, match="too thin"):
        vectors.load(desk.workspace.db, "default", "2016-2017")


def test_results_do_not_depend_on_load_order_or_workers(desk, empty_desk):
    load_documents(desk, articles())
    desk.change(periods=1)
    expected = results(desk)
    other = empty_desk(workers=2)
    load_documents(other, articles()[:50:-1])
    load_documents(other, articles()[:51])
    other.change(periods=1)
    assert results(other) == expected
    assert Counter(row["at"] for row in expected if "score" in row["found"]) == dict.fromkeys(
        ["2013", "2014", "2015"], WORKS
    )


def test_runs_stand_side_by_side_keep_their_settings_and_replace_themselves(desk):
    load_documents(desk, articles())
    desk.change(periods="2012,2013-2015", min_citers=8)
    default = results(desk)
    assert len(changes(desk)) == 12  # thirty articles in 2012: two topics have eight, two have seven
    for contexts in ("citation-only", "full-set"):
        desk.change(run=contexts, contexts=contexts, trainer="gensim" if contexts == "full-set" else None)
        assert changes(desk, contexts)[CHANGED]["q"] < 0.05
    assert "cited" in vectors.load(desk.workspace.db, "full-set", "2012-2013")
    assert len(vectors.load(desk.workspace.db, "citation-only", "2012-2013")) == WORKS
    census = desk.query(CENSUS)
    desk.change(min_citers=5)
    assert len(changes(desk)) == WORKS
    desk.change(min_citers=8)
    assert results(desk) == default
    assert desk.query(CENSUS).equals(census)
    assert desk.query("MATCH (w) WHERE w.change IS NOT NULL RETURN count(w) AS n")["n"][0] == 12


def test_a_house_style_changes_no_work(desk):
    style = "as the editors ask us to note in each sentence"
    load_documents(desk, articles()[:60] + articles(style=style)[60:])
    desk.change()
    found = changes(desk)
    assert [work for work in found if found[work]["q"] < 0.05] == [CHANGED]
    assert not any("editors" in change["gained"] for change in found.values())


def test_bare_citations_in_tables_are_no_change_of_role(desk):
    documents = articles()
    for number, document in enumerate(documents):
        if number >= 90 or number % 4 == 3:
            document.contexts[-1] = Context("Kit [1]", "Methods", 9, 5, [4], [7], [5])
    load_documents(desk, documents)
    desk.change()
    found = changes(desk)
    assert (found["pmid:21"]["citers_after"], found["pmid:21"]["groups_after"]) == (15, 8)
    assert [work for work in found if found[work].get("q", 1) < 0.05] == [CHANGED]
    assert "drift" not in found["pmid:24"]


def test_one_group_is_one_voice_and_its_self_citations_can_be_left_out(desk):
    load_documents(desk, articles()[:60] + articles(leader="Owner")[60:])
    desk.change()
    change = changes(desk)[CHANGED]
    assert (change["citers_after"], change["groups_after"]) == (15, 1)
    assert not change.keys() & {"drift", "p", "q"}
    assert "No drift, p or q for 24 of 24" in desk.progress.said
    assert OWN in changes(desk)
    desk.change(exclude_self_citations=True)
    assert len(changes(desk)) == WORKS - 1
    assert OWN not in changes(desk)


def test_what_cannot_be_scored_says_what_would_help(desk):
    with pytest.raises(StoreError, match="Load full texts"):
        desk.change()
    documents = articles(years=(2010, 2016))
    documents[0].sentences = None
    load_documents(desk, documents)
    with pytest.raises(StoreError, match=r"1 of 120 articles.*--all-sentences"):
        desk.change(contexts="full-set")
    with pytest.raises(StoreError, match="`--periods 2010-2015,2016` gives 24 scores"):
        desk.change(periods=2)
    assert jobs.every(desk.workspace.db) == []
    assert desk.change()["scored"].sum() == WORKS
    assert "Using --periods 2010-2015,2016 instead" in desk.progress.said
    whole = results(desk)
    with pytest.raises(StoreError, match=r"No work has 50 citing articles.*--min-citers 5` gives 24"):
        desk.change(min_citers=50)
    assert results(desk) == whole


@pytest.mark.parametrize(
    "options",
    [
        {"contexts": "all"},
        {"trainer": "x"},
        {"seed": -1},
        {"min_citers": 0},
        {"min_citers": 2.5},
        {"run": " "},
    ],
)
def test_a_bad_option_is_named(desk, options):
    with pytest.raises(InputError, match="--" + next(iter(options)).replace("_", "-")):
        desk.change(**options)


# A real process that dies without a word in the middle of the switch, after the old run has been unhooked.
DYING = """
import os
from concurrent.futures import ThreadPoolExecutor
from citeshift_graph import CiteShift
from citeshift_graph.graph.database import Transaction
run = Transaction.run
Transaction.run = lambda tx, query, **p: os._exit(9) if query.endswith("/trends") else run(tx, query, **p)
CiteShift(executor=ThreadPoolExecutor(1)).change(seed=2)
"""


def test_a_killed_run_shows_nothing_and_harms_nothing(desk, address, tmp_path):
    def kill():
        server = {
            "NEO4J_URI": address.uri,
            "NEO4J_PASSWORD": address.password,
            "CITESHIFT_HOME": str(tmp_path),
        }
        assert subprocess.run([sys.executable, "-c", DYING], env=os.environ | server).returncode == 9

    load_documents(desk, articles())
    kill()
    assert jobs.find(desk.workspace.db, "change", "default").status == "incomplete"
    assert not {"Embedding", "Period", "Vectors"} & set(desk.query(CENSUS)["label"])
    desk.change(seed=1)
    whole, census = results(desk), desk.query(CENSUS)
    assert not {"Staged", "Discarded"} & set(census["label"])
    kill()
    run = jobs.find(desk.workspace.db, "change", "default")
    assert (run.status, run.settings["seed"], results(desk)) == ("complete", 1, whole)
    desk.change()
    assert desk.query(CENSUS).equals(census)


def test_a_switch_that_the_driver_repeats_loses_nothing(desk, monkeypatch):
    publish = storing.Staging.publish
    monkeypatch.setattr(storing.Staging, "publish", lambda *given: [publish(*given), publish(*given)])
    load_documents(desk, articles())
    desk.change()
    assert len(results(desk)) == WORKS * 4  # a change, a trend and two embeddings


@pytest.mark.parametrize("deal", planted.DEALS)
def test_planted_changes_are_found_and_the_graph_is_left_alone(desk, deal):
    load_documents(desk, articles())
    census = desk.query(CENSUS)
    table = desk.evaluate_planted(seeds=4, deal=deal).set_index("measure")
    assert desk.query(CENSUS).equals(census)
    assert table.loc["mean with no change", "n"] == 4 * WORKS
    assert abs(table.loc["mean with no change", "drift"]) < 0.02
    assert table.loc["false alarms: p < 0.05, no change", "p"] < 0.12
    assert table.loc["AUC, far changes", "drift"] > 0.9


def test_auc_counts_a_tie_as_half():
    assert planted.auc(np.array([2, 4]), np.array([1, 2, 3])) == (1.5 + 3) / 6


def test_the_commands(desk, cli):
    load_documents(desk, articles())
    printed = cli(
        "change", "--periods", "2", "--exclude-self-citations", "--workers", 1, "--format", "csv"
    ).stdout
    assert printed.splitlines()[2].startswith("2014-2015,60,")
    assert "recall at 5% false alarms, far changes" in cli("evaluate", "planted", "--workers", 1).stdout


def test_periods_that_nobody_asked_for_grow_with_the_corpus(desk):
    load_documents(desk, articles(years=(2010, 2016)))
    assert list(desk.change()["period"]) == ["2010-2015", "2016"]
    load_documents(desk, [article(500, 2017)])
    assert desk.change()["articles"].sum() == 121


def test_vectors_are_found_after_their_works_got_better_ids(desk):
    documents = articles()
    for document in documents:
        document.references = [Record(doi=f"10.1000/w{work.pmid}") for work in document.references]
    load_documents(desk, documents)
    desk.change()
    before = desk.similar("10.1000/w1")
    records = [Record(pmid=str(work), doi=f"10.1000/w{work}") for work in range(1, WORKS + 1)]
    load_documents(desk, [Document(Kind.PUBMED, record) for record in records])
    after = desk.similar(CHANGED)
    assert list(after["similarity"]) == list(before["similarity"])
    assert list(after["id"].dropna()) == [
        work.replace("doi:10.1000/w", "pmid:") for work in before["id"].dropna()
    ]
    assert desk.roles_history(CHANGED)["nearest_id"].count() == 2


def test_the_only_run_serves_every_command_whatever_its_name(desk, tmp_path):
    load_documents(desk, articles(years=(2012, 2013, 2014)))
    desk.change(run="mine")
    assert list(desk.run()["step"]) == ["change --run mine", "cocite", "titles", "cluster"]
    assert key_of(CHANGED) in desk.vectors("2012-2013")
    assert maps.cocitation_map(desk.workspace).works["change"].count() == WORKS
    assert desk.export(output=tmp_path / "changes.csv")["holds"][0] == f"{WORKS} changes"
    desk.progress.said = ""
    desk.top()
    assert "Not yet full: 2014-2015" in desk.progress.said
    desk.change(run="other")
    with pytest.raises(InputError, match="--run: mine, other"):
        desk.export(output=tmp_path / "works.csv")


def test_a_word_in_other_capitals_is_neither_gained_nor_lost(desk):
    documents = articles()
    for number in range(0, 120, 4):
        text = f"{'COOT' if number < 60 else 'Coot'} {documents[number].contexts[0].text}"
        documents[number].contexts[0] = Context(text, "Results", 0, 0, [len(text) - 4], [len(text) - 1], [0])
    load_documents(desk, documents)
    untested = desk.explain(CHANGED)[story.WORDS]
    desk.change()
    for words in (untested, desk.explain(CHANGED)[story.WORDS]):
        assert set(words["change"]) == {"gained", "lost"}
        assert "coot" not in set(words["word"].str.lower())


def test_a_step_with_a_score_but_no_test_still_has_words_and_says_what_was_counted(desk):
    load_documents(desk, articles(style="staining")[:60] + articles(leader="Owner")[60:])
    desk.change()
    told = desk.explain(CHANGED)
    assert ["lost", "staining", 15, 0, 1, 0] in told[story.WORDS].to_numpy().tolist()
    assert "compared 15 and 1 author groups" in dict(told[story.SUMMARY].to_numpy())["Basis"]


def test_equal_p_are_ordered_alike_everywhere(desk, tmp_path):
    load_documents(desk, [*articles(), MESH])
    desk.change(periods=1)
    desk.cocite()
    ties = "{`2013`: [0.9, null], `2014`: [0.5, 0.1], `2015`: [0.3, 0.2]}[t.name]"
    desk.query(
        f"MATCH (w)-[c:CHANGED]->(t) WITH w, c, {ties} AS own SET c.drift = own[0], c.drift_low = own[1], "
        "c.p = CASE w.id WHEN 'pmid:1' THEN 0.001 WHEN 'pmid:5' THEN null ELSE 0.5 END",
        write=True,
    )
    desk.export(output=tmp_path / "changes.csv")
    in_mesh = desk.query("most-changed-in-mesh", mesh="b01", limit=99)
    for rows in (
        desk.top(),
        desk.query("most-changed"),
        desk.query("two-runs", other_run="default"),
        in_mesh,
        pd.read_csv(tmp_path / "changes.csv", dtype=str),
    ):
        assert list(rows["period"][:3]) == ["2015", "2014", "2013"]
    assert list(in_mesh["id"]) == list(desk.top(mesh="b01", limit=99)["id"])
    assert maps.cocitation_map(desk.workspace).works.set_index("id")["period"][CHANGED] == "2015"
    assert desk.explain(CHANGED)[story.SENTENCES]["period"].iloc[-1] == "2015"


def test_two_descriptors_of_one_name_are_one_topic(desk):
    load_documents(desk, articles())
    twin = (
        "CREATE (d:MeshDescriptor {key: 'twin', name: 'wheat'}) WITH d MATCH (a)-[:CITES]->({id: 'pmid:1'})"
    )
    desk.query(f"{twin} CREATE (a)-[:INDEXED_WITH]->(d)", write=True)
    assert desk.query("citing-topics", work=CHANGED).to_numpy().tolist() == [["wheat", 30]]
