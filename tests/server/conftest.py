import pytest
from neo4j import GraphDatabase

from citeshift_graph.progress import Progress
from citeshift_graph.server.home import Home
from citeshift_graph.server.own import OwnServer


@pytest.fixture(scope="package")
def own(tmp_path_factory):
    """One server for all these tests, in a folder whose name trips up careless code. Not yet started."""
    server = OwnServer(Home.locate(tmp_path_factory.mktemp("homes") / "Pröjekt (2), a=b"), Progress())
    yield server
    server.stop()


@pytest.fixture
def ask():
    """Runs Cypher as an analyst would, through the official driver, and gives rows as tuples."""

    def run(server, query):
        address = server.start()
        with (
            GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver,
            driver.session(database=address.database) as session,
        ):
            return [tuple(record) for record in session.run(query)]

    return run
