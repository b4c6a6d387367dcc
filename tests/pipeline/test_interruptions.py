"""Real processes, killed in the middle of their work."""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from citeshift_graph import CiteShift, demo_corpus
from tests.conftest import Remarks
from tests.load import facts

RESULTS = facts.PUBLIC | {
    "changed": "MATCH (w)-[c:CHANGED]->(t) RETURN w.id, w.change, t.name, properties(c)",
    "pairs": "MATCH (a)-[c:CO_CITED]->(b) RETURN a.id, a.cluster, b.id, properties(c)",
    "labels": "MATCH (n) RETURN labels(n), count(*)",
}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    demo_corpus.write_corpus(folder)
    return folder


@pytest.fixture(scope="module")
def undisturbed(corpus, empty_desk):
    desk = empty_desk()
    desk.run(corpus, periods=demo_corpus.PERIODS)
    return facts.read(desk, RESULTS)


@pytest.fixture
def own(tmp_path):
    with CiteShift(tmp_path / "home", progress=Remarks()) as desk:
        yield desk
        desk.server_stop()


def strike(desk, query, nth, signal, target, *command):
    return subprocess.run(
        [sys.executable, "-m", "tests.pipeline.victim", query, str(nth), signal, target, *map(str, command)],
        env=os.environ | {"CITESHIFT_HOME": str(desk.home.path)},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=600,
    )


def statuses(desk):
    return dict(desk.status().to_numpy())


def mentions_by_article(found):
    return set(Counter(article for article, *_ in found["mentions"]).items())


def test_a_run_struck_at_every_stage_ends_as_an_undisturbed_one(own, corpus, undisturbed):
    command = ("run", corpus, "--periods", demo_corpus.PERIODS)
    articles = 0
    for query, nth, signal, target, code in [
        ("load/create_articles", 2, "SIGKILL", "self", -9),
        ("load/create_publications", 2, "SIGINT", "self", 130),
        ("load/create_articles", 2, "SIGKILL", "server", 1),
    ]:
        result = strike(own, query, nth, signal, target, *command)
        assert (result.returncode, "Traceback" in result.stderr) == (code, False), result.stderr
        now = statuses(own)
        assert now["load"] == "incomplete"
        assert now["articles"] > articles
        articles = now["articles"]
        assert mentions_by_article(facts.read(own)) < mentions_by_article(undisturbed)
    assert "Incomplete: a load was interrupted" in own.progress.said
    own.load(corpus / "headings.csv")
    assert statuses(own)["load"] == "incomplete"

    account = json.loads(
        strike(own, "none", 1, "SIGKILL", "self", "load", corpus, "--format", "json").stdout
    )[0]
    assert account["files_unchanged"] >= articles

    assert strike(own, "jobs/change/trends", 1, "SIGKILL", "self", *command).returncode == -9
    assert statuses(own)["change --run default"] == "incomplete"
    assert facts.read(own, RESULTS)["changed"] == []

    assert strike(own, "jobs/cocite/write_frequencies", 1, "SIGKILL", "self", *command).returncode == -9
    own.progress.said = ""
    own.pairs()
    assert "Incomplete" in own.progress.said

    # A completed run outlives an interrupted attempt to replace it.
    assert strike(own, "jobs/change/trends", 1, "SIGINT", "self", "change", "--seed", "7").returncode == 130
    assert facts.read(own, RESULTS)["changed"] == undisturbed["changed"]

    own.change()
    own.run(corpus, periods=demo_corpus.PERIODS)
    assert facts.read(own, RESULTS) == undisturbed


def test_a_bulk_load_killed_after_its_import_is_finished_by_the_next(own, corpus, undisturbed):
    script = (
        "import os, sys; from citeshift_graph import CiteShift; from citeshift_graph.ingest import bulk;"
        "from citeshift_graph.graph.database import Database; bulk.LEAST_ENTRIES = 1;"
        "Database.close = lambda _: os.kill(os.getpid(), 9); CiteShift(sys.argv[1]).load(sys.argv[2])"
    )
    assert subprocess.run([sys.executable, "-c", script, own.home.path, corpus], timeout=600).returncode == -9
    assert statuses(own)["load"] == "incomplete"
    own.run(corpus, periods=demo_corpus.PERIODS)
    assert facts.read(own, RESULTS) == undisturbed


def test_a_dask_cluster_that_loses_a_worker_gives_the_same_results(corpus, undisturbed, empty_desk, tmp_path):
    from distributed import Client, LocalCluster, WorkerPlugin

    marker = tmp_path / "killed"

    class DieOnce(WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if finish == "executing" and "parse" in str(key) and not marker.exists():
                marker.touch()
                os.kill(os.getpid(), 9)

    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        client.register_plugin(DieOnce())
        desk = empty_desk(cluster=cluster.scheduler_address, shared=tmp_path / "shared")
        desk.run(corpus, periods=demo_corpus.PERIODS)
        desk.close()
    assert marker.exists()
    assert facts.read(desk, RESULTS) == undisturbed
