"""A real Neo4j for the tests. They only ever empty a database that they started themselves."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from neo4j import GraphDatabase

from citeshift_graph.progress import Progress

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith("NEO4J_") or name == "CITESHIFT_HOME"]:
    del os.environ[name]

IMAGE = "neo4j:2026.08.1-community"
QUIET = {
    "NEO4J_dbms_usage__report_enabled": "false",
    "NEO4J_server_fleet__discovery_enabled": "false",
    "NEO4J_dbms_fleet__manager_enabled": "false",
    "NEO4J_client_allow__telemetry": "false",
}


class Remarks(Progress):
    """Keeps what the library says, in `said`."""

    def __init__(self):
        self.said = ""

    def say(self, message):
        self.said += message + "\n"


@pytest.fixture(scope="session")
def data():
    """The folder of real data that CITESHIFT_TEST_DATA names."""
    folder = os.environ.get("CITESHIFT_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("CITESHIFT_TEST_DATA names no folder")
    return Path(folder).resolve()


def docker_runs():
    return (
        bool(shutil.which("docker"))
        and subprocess.run(["docker", "info"], capture_output=True).returncode == 0
    )


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    from citeshift_graph.server.address import Address
    from citeshift_graph.server.home import Home
    from citeshift_graph.server.own import OwnServer

    if docker_runs():
        from testcontainers.community.neo4j import Neo4jContainer

        container = Neo4jContainer(IMAGE, password=os.urandom(12).hex()).with_envs(**QUIET)
        container.ports = {"7687/tcp": ("127.0.0.1", None)}
        with container:
            yield Address(container.get_connection_url(), container.username, container.password, None)
    else:
        server = OwnServer(Home.locate(tmp_path_factory.mktemp("neo4j")), Progress())
        try:
            yield server.start()
        finally:
            server.stop()


@pytest.fixture(scope="session")
def empty_desk(address, tmp_path_factory):
    """Empties the tests' database and returns a CiteShift on it. For fixtures of any scope."""
    from citeshift_graph import CiteShift

    desks = []

    def make(**options):
        while desks:
            desks.pop().close()
        home = tmp_path_factory.mktemp("home")
        desk = CiteShift(
            home,
            uri=address.uri,
            username=address.username,
            password=address.password,
            progress=Remarks(),
            **options,
        )
        auth = (address.username, address.password)
        with GraphDatabase.driver(address.uri, auth=auth) as driver, driver.session() as session:
            session.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 20000 ROWS").consume()
        desks.append(desk)
        return desk

    yield make
    for desk in desks:
        desk.close()


@pytest.fixture
def desk(empty_desk):
    """A CiteShift on an empty graph. What it has said is in `desk.progress.said`."""
    return empty_desk()


@pytest.fixture(scope="session")
def cli(address, tmp_path_factory):
    """Runs a command in this process, on the tests' database as it stands. Gives Typer's result."""
    from typer.testing import CliRunner

    from citeshift_graph.cli import app

    env = {
        "NEO4J_URI": address.uri,
        "NEO4J_PASSWORD": address.password,
        "CITESHIFT_HOME": str(tmp_path_factory.mktemp("cli")),
    }
    return lambda *words: CliRunner().invoke(app, list(map(str, words)), env=env, catch_exceptions=False)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        yield browser
