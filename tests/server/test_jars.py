import hashlib
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from citeshift_graph import ServerError
from citeshift_graph.progress import Progress
from citeshift_graph.server import jars

CONTENT = b"classes" * 1000
JAR = jars.Jar("org.example", "part", "1.0", "linux", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


class Repository(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.server.answers.pop(0) if self.server.answers else CONTENT
        self.send_response(200 if body else 404)
        self.send_header("Content-Length", str(len(CONTENT) if body else 0))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def repository(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.asked, server.answers = [], []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("CITESHIFT_CACHE", str(tmp_path))
        monkeypatch.setenv("CITESHIFT_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}/maven/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def test_a_jar_is_downloaded_once_with_progress(repository):
    steps = []

    class Counting(Progress):
        @contextmanager
        def task(self, description, total=None, unit="it"):
            yield steps.append

    for _ in range(2):
        assert jars.fetch([JAR], Counting())[0].read_bytes() == CONTENT
    assert repository.asked == ["/maven/org/example/part/1.0/part-1.0-linux.jar"]
    assert sum(steps) == len(CONTENT)


@pytest.mark.parametrize("damage", [b"", CONTENT[:100], CONTENT.upper()], ids=["empty", "cut", "changed"])
def test_a_damaged_jar_is_replaced(repository, damage):
    [file] = jars.fetch([JAR], Progress())
    file.write_bytes(damage)
    file.with_suffix(".jar.partial").write_bytes(b"from a killed download")
    assert jars.fetch([JAR], Progress())[0].read_bytes() == CONTENT
    assert not list(file.parent.glob("*.partial"))


def test_a_cut_transfer_is_tried_again(repository):
    repository.answers = [CONTENT[:100]]
    assert jars.fetch([JAR], Progress())[0].read_bytes() == CONTENT


@pytest.mark.parametrize(("answers", "cause"), [([CONTENT.upper()], "SHA-256"), ([b""] * 3, "404")])
def test_a_bad_download_is_not_kept(repository, tmp_path, answers, cause):
    repository.answers = answers
    with pytest.raises(ServerError, match=f"{cause}.*CITESHIFT_MAVEN_MIRROR"):
        jars.fetch([JAR], Progress())
    assert not list(tmp_path.rglob("*.jar*"))
    assert jars.fetch([JAR], Progress())[0].read_bytes() == CONTENT


def test_no_two_pinned_jars_share_a_file():
    names = [jar.name for jar in jars.pinned("neo4j") + jars.pinned("browser")]
    assert len(set(names)) == len(names)
