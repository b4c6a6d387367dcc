"""The `titles` job on six small fields whose works are only ever cited within the field."""

import json

import numpy as np
import pytest
from scipy import stats

from citeshift_graph.demo_corpus import write_corpus
from citeshift_graph.errors import InputError, StoreError
from citeshift_graph.graph import jobs
from citeshift_graph.loaders.records import Context, Document, Kind, Record
from citeshift_graph.titles import catalogue
from tests.corpus import load_documents

FIELDS = [
    ("yeast", "budding", "microscope"),
    ("whale", "song", "hydrophone"),
    ("wheat", "harvest", "tractor"),
    ("glacier", "retreat", "radar"),
    ("comet", "orbit", "telescope"),
    ("parser", "grammar", "treebank"),
]
FINDING, SEQUEL, TOOL, UNTITLED = range(4)


def sentence(position, words, *refs):
    text = f"{words} (Lee)."
    starts, ends = [len(text) - 5] * len(refs), [len(text) - 2] * len(refs)
    return Context(text, "Results", position, position, starts, ends, list(refs))


def corpus(fields=FIELDS, full_text=True):
    for field, (subject, trait, tool) in enumerate(fields, 1):
        titles = [f"The {subject} {trait}", f"The {trait} of the {subject} revisited", f"A {tool}", ""]
        works = [Record(pmid=f"{field}{at}", title=title) for at, title in enumerate(titles)]
        for citer in range(4 + field % 2):
            contexts = [
                sentence(0, f"Both concern the {subject} and the {tool}", FINDING, TOOL),
                sentence(1, f"The {trait} varies", FINDING),
                sentence(2, f"The {trait} varies", SEQUEL),
                sentence(3, f"We bought a {tool}", TOOL),
                sentence(4, f"We bought a {tool}", UNTITLED),
            ]
            own = Record(pmid=f"9{field}{citer}", title=f"Paper {field} {citer}", year=2020)
            yield Document(Kind.JATS, own, references=works, contexts=contexts if full_text else [])


def stored(desk):
    with desk.workspace.db.session() as session:
        rows = session.run("MATCH (a)-[pair:CO_CITED]->(b) RETURN a.pmid, b.pmid, properties(pair)")
        return {(int(a), int(b)): properties for a, b, properties in rows}


def measures_on(pair):
    return {name.removeprefix("sim_") for name in pair if name.startswith("sim_")}


def prepared(desk, documents):
    load_documents(desk, documents)
    desk.cocite(min_count=4)
    return desk


@pytest.fixture
def fields(desk):
    return prepared(desk, corpus())


def test_every_pair_gets_its_measures_and_relation(fields):
    summary = fields.titles().set_index("measure")
    pairs = stored(fields)
    alike, complementary, apart, untitled = pairs[10, 11], pairs[10, 12], pairs[11, 12], pairs[12, 13]
    assert [pair["relation"] for pair in (alike, complementary, apart, untitled)] == [
        "alike",
        "complementary",
        "unknown",
        "unknown",
    ]
    assert measures_on(alike) == set(catalogue.DEFAULT)
    assert measures_on(untitled) == {"context"}
    steps = fields.compare("The yeast budding", "A microscope")["Similarity"]
    assert [complementary[f"sim_{name}"] for name in catalogue.WORDNET] == list(steps["similarity"])
    assert complementary["sim_context"] == 0  # all that they have in common is the sentence they share
    assert untitled["sim_context"] > 0.5
    assert (summary.loc["WP", "pairs"], summary.loc["Context", "pairs"]) == (18, 36)
    assert "18 of 36 pairs: a work has no title" in fields.progress.said
    assert "by sim_tfidf: 6 alike" in fields.progress.said


def test_settings_are_remembered_and_explain_every_value(fields):
    fields.titles(measure=["li", "gao"], li_alpha=0.5)
    tuned = stored(fields)[10, 12]
    assert measures_on(tuned) == {"li", "gao"}
    fields.cocite()
    fields.titles(measure="tfidf")
    assert measures_on(stored(fields)[10, 12]) == {"li", "gao", "tfidf"}
    assert stored(fields)[10, 12]["sim_li"] == tuned["sim_li"]
    fields.titles(measure="li", only=True, li_alpha=0.2)
    assert measures_on(stored(fields)[10, 12]) == {"li"}
    assert stored(fields)[10, 12]["sim_li"] > tuned["sim_li"]
    assert [row["measure"] for row in fields.workspace.db.read("jobs/titles/baseline")] == ["li"]
    with pytest.raises(InputError, match="--li-beta"):
        fields.titles(li_beta=7)
    job = jobs.find(fields.workspace.db, "titles")
    assert (job.status, job.settings["measures"], job.settings["li_alpha"]) == ("complete", ["li"], 0.2)


def test_the_model_is_remembered_and_decides_the_relation(fields, encoder):
    fields.titles(measure=["default", "neural"])
    fields.cocite()
    fields.titles()
    first, second = encoder.vectors(["The yeast budding", "A microscope"])
    assert stored(fields)[10, 12]["sim_neural"] == pytest.approx(first @ second, abs=1e-6)
    assert fields.progress.said.count("by sim_neural") == 2


def test_the_order_of_loading_changes_nothing(empty_desk):
    results = []
    for step in (1, -1):
        desk = prepared(empty_desk(), list(corpus())[::step])
        results.append((desk.titles().to_dict(), stored(desk)))
    assert results[0] == results[1]


def test_figure_8_and_the_correlations(fields, cli, tmp_path):
    with pytest.raises(StoreError, match="Run `citeshift titles`"):
        fields.cocitations_similarity()
    assert cli("titles").exit_code == 0
    pairs = [pair for pair in stored(fields).values() if "sim_zhou" in pair]
    zhou = np.array([pair["sim_zhou"] for pair in pairs])

    figure = tmp_path / "figure8.svg"
    shares = json.loads(cli("cocitations", "similarity", "--figure", figure, "--format", "json").stdout)
    shares = {(row["measure"], row["threshold"]): row for row in shares}
    assert shares["Zhou", 0.5]["co_cited"] == pytest.approx((zhou >= 0.5).mean())
    assert shares["TF-IDF", 0.5]["co_cited"] == pytest.approx(1 / 3)
    assert (shares["TF-IDF", 0]["never_co_cited"], shares["TF-IDF", 0.5]["never_co_cited"]) == (1, 0)
    assert "never co-cited" in figure.read_text(encoding="utf-8")

    [row] = json.loads(cli("cocitations", "correlations", "--measure", "zhou", "--format", "json").stdout)
    for column in ("count", "same_sentence"):
        assert row[column] == pytest.approx(stats.spearmanr(zhou, [pair[column] for pair in pairs])[0])
    with pytest.raises(StoreError, match="--measure neural"):
        fields.cocitations_correlations(measure="neural")
    fields.cocite()
    with pytest.raises(StoreError, match="Run `citeshift titles`"):
        fields.cocitations_correlations()


def test_the_demo_has_pairs_of_every_relation(desk, tmp_path):
    write_corpus(tmp_path)
    desk.load(tmp_path)
    desk.cocite()
    summary = desk.titles()
    assert (summary["mean"] > summary["baseline_mean"]).all()
    assert {pair["relation"] for pair in stored(desk).values()} == {"alike", "complementary", "unknown"}


def test_what_cannot_be_had_says_why(desk, tmp_path):
    with pytest.raises(StoreError, match="citeshift cocite"):
        desk.titles()
    prepared(desk, corpus(FIELDS[:1], full_text=False)).titles()
    assert {pair["relation"] for pair in stored(desk).values()} == {"unknown"}
    assert "Every relation is unknown" in desk.progress.said
    assert "No sim_context" in desk.progress.said
    assert desk.cocitations_similarity(figure=tmp_path / "alone.png")["never_co_cited"].isna().all()
    assert desk.cocitations_correlations()["same_sentence"].isna().all()
    desk.cocite(min_count=99)
    assert not desk.titles()["pairs"].any()
    assert "no co-cited pairs" in desk.progress.said


@pytest.mark.parametrize("command", ["titles", "cluster"])
def test_a_job_is_no_more_current_than_the_pairs_under_it(desk, command):
    *earlier, last = corpus()
    load_documents(prepared(desk, earlier), [last])
    getattr(desk, command)()
    job = jobs.find(desk.workspace.db, command)
    assert job.status == "stale"
    assert "`citeshift cocite` again, then" in job.caveat
    desk.query("MATCH (j:Job {name: 'cocite'}) SET j.status = 'incomplete'", write=True)
    with pytest.raises(StoreError, match="pairs are incomplete"):
        getattr(desk, command)()


def test_a_baseline_pair_that_is_drawn_again_counts_once(fields):
    # Three fields are cited four times and three five times. Each has three titled works.
    possible = 2 * 3 * (3 * 3)
    assert list(fields.titles(measure="tfidf")["baseline_pairs"]) == [possible]
    assert set(fields.cocitations_similarity()["baseline_pairs"]) == {possible}
