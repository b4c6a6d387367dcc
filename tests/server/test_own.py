import json
import os
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
from neo4j.exceptions import Neo4jError

from citeshift_graph import ServerError, StoreError
from citeshift_graph.progress import Progress
from citeshift_graph.server import java, process, settings, training
from citeshift_graph.server.classpath import of_neo4j
from citeshift_graph.server.home import Home
from citeshift_graph.server.own import OwnServer

PYTHON = [sys.executable, "-c"]


def test_racing_commands_start_one_server_that_outlives_them_beside_a_taken_port(own):
    own.stop()
    taken = settings.free_port(own.home.path)
    command = [*PYTHON, "from citeshift_graph.cli import main; main()", "server", "start", "--format=json"]
    options = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
        "env": os.environ | {"CITESHIFT_HOME": str(own.home.path)},
        "text": True,
    }
    with socket.create_server(("127.0.0.1", taken)):
        racers = [subprocess.Popen(command, **options) for _ in range(2)]
        rows, remarks = zip(*(racer.communicate() for racer in racers), strict=True)
    assert "".join(remarks).count("`citeshift server stop` stops it") == 1
    assert rows[0] == rows[1]
    [status] = json.loads(rows[0])
    address = own.start()
    assert status["uri"] == address.uri != f"bolt://127.0.0.1:{taken}"
    assert address.password not in rows[0]
    assert os.getsid(status["pid"]) != os.getsid(0)


def test_it_is_private(own, ask, tmp_path):
    address = own.start()
    sockets = psutil.Process(own.status()["pid"]).net_connections()
    assert {s.laddr.ip.removeprefix("::ffff:") for s in sockets} == {"127.0.0.1"}
    assert {s.type for s in sockets} == {socket.SOCK_STREAM}
    assert own.home.password_file.stat().st_mode & 0o777 == 0o600
    assert len(address.password) >= 32
    (tmp_path / "private.csv").write_text("a\n")
    with pytest.raises(Neo4jError):
        ask(own, f"LOAD CSV FROM '{(tmp_path / 'private.csv').as_uri()}' AS line RETURN line")


def test_a_killed_server_and_a_lost_password_cost_no_data(own, ask):
    ask(own, "CREATE (:Acknowledged)")
    old = own.start().password
    own.home.password_file.write_text("mistyped")
    with pytest.raises(ServerError, match="delete that file"):
        own.start()
    own.home.password_file.unlink()
    os.kill(own.status()["pid"], signal.SIGKILL)
    assert ask(own, "MATCH (n:Acknowledged) DELETE n RETURN count(n)") == [(1,)]
    assert own.start().password != old


def test_a_copy_of_a_running_home_is_not_taken_for_it(own, tmp_path):
    own.start()
    other = OwnServer(Home.locate(tmp_path), Progress())
    other.home.create()
    (other.home.password_file).write_text(own.start().password)
    assert not other.running
    assert not other.stop()
    assert own.running


def test_another_path_to_a_home_finds_its_server(own, tmp_path):
    own.start()
    (tmp_path / "alias").symlink_to(own.home.path)
    pid, other = own.pid, OwnServer(Home(tmp_path / "alias"), Progress())
    assert other.start() == own.start()
    assert other.pid == own.pid == pid


def test_a_bad_import_keeps_the_store(own, ask):
    ask(own, "MERGE (:Old)")
    nodes = own.home.scratch / "bad.csv"
    nodes.write_text(":ID,year:int\n1,soon\n")
    with pytest.raises(StoreError, match=r"store is as it was.*soon"):
        own.replace_store([f"--nodes={nodes}"])
    assert ask(own, "MATCH (n:Old) RETURN count(n)") == [(1,)]


def test_an_import_replaces_the_store_though_a_killed_one_left_its_importer(own, ask):
    ask(own, "MERGE (:Old)")
    nodes, links = own.home.scratch / "nodes.csv", own.home.scratch / "links.csv"
    nodes.write_text(":ID,name\n0,Müller\n1,Chen\n", encoding="utf-8")
    links.write_text(":START_ID,:END_ID\n0,1\n")
    arguments = [f"--nodes=Work={nodes}", f"--relationships=CITES={links}", "--id-type=actual"]
    script = (
        "import sys; from citeshift_graph.server.own import *;"
        "OwnServer(Home.locate(sys.argv[1]), Progress()).replace_store(sys.argv[2:])"
    )
    with subprocess.Popen([*PYTHON, script, own.home.path, *arguments]) as writer:
        while not (importers := [p for p in psutil.Process(writer.pid).children() if process.labels(p)]):
            assert writer.poll() is None
            time.sleep(0.02)
        importers[0].suspend()
        writer.kill()
    assert ask(own, "MATCH (n:Old) RETURN count(n)") == [(1,)]

    before = own.start()
    own.replace_store(arguments)
    assert own.running
    assert own.start().password == before.password
    assert ask(own, "MATCH (a:Work)-[:CITES]->(b) RETURN a.name, b.name") == [("Müller", "Chen")]
    assert ask(own, "MATCH (n) RETURN count(n)") == [(2,)]
    assert not process.alive(importers[0])
    assert not list(own.home.scratch.glob("neo4j-*"))


@pytest.mark.skipif(sys.platform != "linux", reason="psutil lists mapped files on Linux only")
def test_java_accepts_the_start_up_cache(own):
    own.stop()
    cache = java.aot_cache(of_neo4j(Progress()))
    with training._lock(cache, timeout=600):  # An earlier test's start may be writing it.
        pass
    training.train()
    own.start()
    assert str(cache) in {mapped.path for mapped in process.find("server", own.home.path).memory_maps()}
