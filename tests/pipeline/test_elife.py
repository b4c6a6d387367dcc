"""The whole pipeline on real articles, as a new user would run it."""

import json
import os
import subprocess
import sys

import pytest
from neo4j import GraphDatabase

from citeshift_graph import CiteShift
from citeshift_graph.graph.free_queries import library


@pytest.fixture(scope="module")
def elife(data, tmp_path_factory):
    """A function that runs a command, and a session of the official driver."""
    home = tmp_path_factory.mktemp("elife")

    def command(*words):
        line = [sys.executable, "-m", "citeshift_graph", *map(str, words), "--format", "json"]
        done = subprocess.run(
            line, env=os.environ | {"CITESHIFT_HOME": str(home)}, stdout=subprocess.PIPE, check=True
        )
        return json.loads(done.stdout)

    try:
        command("run", data / "elife", "--periods", "2012-2016,2017-2020")
        (server,) = command("server", "status")
        auth = server["username"], (home / "password").read_text().strip()
        with GraphDatabase.driver(server["uri"], auth=auth) as driver, driver.session() as session:
            yield command, session
    finally:
        CiteShift(home).server_stop()


def test_top_shows_titles_and_the_numbers_of_plain_cypher(elife):
    command, session = elife
    rows = command("top", "--by", "score", "--limit", 10)
    plain = session.run(
        "MATCH (w)-[c:CHANGED]->() RETURN w.id, w.title, c.score, w.change ORDER BY c.score DESC LIMIT 10"
    )
    assert [[row["id"], row["title"], row["score"], row["score"]] for row in rows] == plain.values()


def test_pairs_has_the_counts_of_plain_cypher(elife):
    command, session = elife
    for row in command("pairs", "--limit", 5):
        counted = session.run(
            """MATCH (a:Publication {id: $a})<-[:CITES]-(p)-[:CITES]->(b:Publication {id: $b})
               RETURN count(p), sum(toInteger(EXISTS {
                 (p)-[:HAS_CONTEXT]->(c)-[:MENTIONS]->(a) WHERE EXISTS { (c)-[:MENTIONS]->(b) } }))""",
            a=row["first_id"],
            b=row["second_id"],
        )
        assert counted.values() == [[row["count"], row["same_sentence"]]]


def hits(session, text, parameters=None):
    def total(step):
        return step["dbHits"] + sum(map(total, step.get("children", [])))

    return total(session.run(f"PROFILE {text}", parameters).consume().profile)


def test_queries_about_one_work_read_little(elife):
    command, session = elife
    work = command("query", "most-cited")[0]["id"]
    known = {
        "work": work,
        "other": command("query", "partners", "--param", f"work={work}")[0]["id"],
        "year": 2017,
    }
    everything = hits(session, "MATCH (c:Context) RETURN count(c.text)")
    for query in library().values():
        if "work" in query.parameters and query.name != "nearest-works":
            given = {
                name: known[name] if default is None else int(default) if kind == "int" else default
                for name, (kind, default) in query.parameters.items()
            }
            assert hits(session, query.text, given) < everything / 10, query.name
