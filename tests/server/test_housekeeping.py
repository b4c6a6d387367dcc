import subprocess
from urllib.parse import urlsplit

import pytest

from citeshift_graph import CiteShift, InputError, StoreError
from citeshift_graph.graph import store
from citeshift_graph.progress import Progress
from citeshift_graph.server import backup, space
from citeshift_graph.server.home import Home
from citeshift_graph.server.own import OwnServer
from citeshift_graph.server.settings import MB

EVERYTHING = "MATCH (n) RETURN labels(n), properties(n) ORDER BY labels(n)"


@pytest.fixture
def project(own, ask):
    """A CiteShift on our own server, whose graph has one vector."""
    ask(own, "MATCH (n) DETACH DELETE n")
    with CiteShift(own.home.path, progress=Progress()) as desk:
        with desk.workspace.writing():
            ask(
                own,
                "CREATE (e:Embedding) WITH e CALL db.create.setNodeVectorProperty(e, 'vector', [0.1, -2])",
            )
        yield desk


def test_a_backup_round_trips_and_no_bad_one_harms_a_graph(project, ask, tmp_path):
    graph = ask(project.server, EVERYTHING)
    file = project.backup(tmp_path / "my project, v1.dump")
    assert list(tmp_path.iterdir()) == [file]
    with pytest.raises(InputError, match="--overwrite"):
        project.backup(file)
    with pytest.raises(StoreError, match="already holds a graph"):
        project.restore(file)

    whole, middle = file.read_bytes(), file.stat().st_size // 2
    for damaged in (b"title,year\n", whole[:-3], whole[:middle] + b"damage" + whole[middle + 6 :]):
        (tmp_path / "damaged").write_bytes(damaged)
        with pytest.raises(StoreError, match="nothing was changed"):
            project.restore(tmp_path / "damaged", overwrite=True)
    assert ask(project.server, EVERYTHING) == graph

    with CiteShift(tmp_path / "copy", progress=Progress()) as copy:
        try:
            copy.restore(file)
            assert ask(copy.server, EVERYTHING) == graph
            assert ask(copy.server, "SHOW CONSTRAINTS") == ask(project.server, "SHOW CONSTRAINTS") != []
        finally:
            assert copy.server_stop()
        assert not copy.server_status().running[0]


def test_an_open_object_follows_a_restore_by_another(project, tmp_path):
    file = project.backup(tmp_path / "earlier.dump")
    for _ in range(5):
        project.query("CREATE (:Later)", write=True)
    with CiteShift(project.home.path, progress=Progress()) as other:
        other.restore(file, overwrite=True)
    assert project.query("MATCH (n:Later) RETURN count(n) AS n")["n"].item() == 0


def test_a_backup_of_a_newer_format_is_refused(project, ask, tmp_path):
    ask(project.server, f"MATCH (s:Store) SET s.format = {store.FORMAT + 1}")
    backup.write(project.server, tmp_path / "newer.dump")
    ask(project.server, f"MATCH (s:Store) SET s.format = {store.FORMAT}")
    with pytest.raises(StoreError, match="Upgrade citeshift"):
        project.restore(tmp_path / "newer.dump", overwrite=True)
    assert ask(project.server, "MATCH (s:Store) RETURN s.format") == [(store.FORMAT,)]


def test_a_backup_waits_for_no_writer_and_needs_a_graph(project, own, tmp_path):
    with own.write_lock(), pytest.raises(StoreError, match="Another citeshift is writing"):
        project.backup(tmp_path / "a.dump")
    with pytest.raises(StoreError, match="no graph to back up"):
        CiteShift(tmp_path / "mistyped").backup(tmp_path / "a.dump")
    assert not list(tmp_path.iterdir())


def test_another_server_has_a_status_and_nothing_else(desk, address, cli, tmp_path):
    [status] = desk.server_status().to_dict("records")
    assert (status["running"], status["uri"], status["database"]) == (True, address.uri, "neo4j")
    file = tmp_path / "a.dump"
    for words in (["server", "start"], ["server", "stop"], ["browse"], ["backup", file], ["restore", file]):
        with pytest.raises(InputError, match=r"own server.*NEO4J_URI"):
            cli(*words)


def test_the_browser_works_and_calls_nobody(project, browser):
    url = project.browse(open_page=False)
    assert project.server_status().browser[0] == url
    requested = []

    def only_loopback(route):
        requested.append(route.request.url)
        return route.continue_() if urlsplit(route.request.url).hostname == "127.0.0.1" else route.abort()

    with browser.new_page() as page:
        page.set_default_timeout(120_000)
        page.route("**/*", only_loopback)
        page.on("websocket", lambda socket: requested.append(socket.url))
        page.goto(url)
        page.get_by_test_id("password").fill(project.home.password_file.read_text().strip())
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected as").wait_for()
        page.locator("#monaco-main-editor").click()
        page.keyboard.insert_text("MATCH (e:Embedding) RETURN size(e.vector) * 21000 AS answer")
        page.get_by_test_id("editor-Run").click()
        page.get_by_text("42000").wait_for()
    assert {urlsplit(request).hostname for request in requested} == {"127.0.0.1"}


@pytest.fixture
def small_disk(tmp_path):
    mount = ["mount", "-t", "tmpfs", "-o", f"size={space.RESERVE + 60 * MB}", "tmpfs", tmp_path]
    if subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("mounting a file system is not permitted")
    yield tmp_path
    subprocess.run(["umount", tmp_path], check=True)


def test_a_store_on_another_disk_than_its_home_is_never_replaced(small_disk, tmp_path_factory):
    server = OwnServer(Home(tmp_path_factory.mktemp("home")), Progress())
    server.home.create()
    server.home.data.symlink_to(small_disk)
    (small_disk / "databases" / "neo4j").mkdir(parents=True)
    with pytest.raises(StoreError, match="on another disk"):
        server.swap_in(server.home.scratch)
    assert (small_disk / "databases" / "neo4j").exists()


def test_writing_stops_before_the_disk_is_full_and_resumes(small_disk, ask):
    ballast = small_disk / "ballast"
    ballast.write_bytes(bytes(40 * MB))
    with CiteShift(small_disk / "home", progress=Progress()) as desk:
        try:
            written, db = 0, desk.workspace.db
            with pytest.raises(StoreError, match=r"nearly full.*Free some space"):
                while True:
                    db.write("store/record_job", job={"name": str(written), "settings": "é" * MB})
                    written += 1
            assert ask(desk.server, "MATCH (n) RETURN count(n)") == [(written,)] != [(0,)]
            with pytest.raises(StoreError, match="nearly full"):
                desk.server.replace_store([f"--nodes={ballast}"])
            ballast.unlink()
            db.write("store/record_job", job={"name": "resumed"})
            assert ask(desk.server, "MATCH (n) RETURN count(n)") == [(written + 1,)]
        finally:
            desk.server_stop()
