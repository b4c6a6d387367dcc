"""Neo4j's jars: downloaded once from a Maven repository and checked against pinned SHA-256 sums."""

import hashlib
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from citeshift_graph.errors import ServerError
from citeshift_graph.progress import Advance, Progress
from citeshift_graph.server.home import cache_folder, writing_to

REMEDY = "Run the command again to resume, or set CITESHIFT_MAVEN_MIRROR to the URL of a Maven repository."


class Jar(NamedTuple):
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return "-".join(filter(None, (self.artifact, self.version, self.classifier))) + ".jar"

    def matches(self, file: Path) -> bool:
        return file.is_file() and sha256_of(file) == self.sha256


def sha256_of(file: Path) -> str:
    status = file.stat()
    return _sha256(file, (status.st_ino, status.st_size, status.st_ctime_ns))


@cache
def _sha256(file: Path, _version: object) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def pinned(name: str) -> list[Jar]:
    """The jars of "neo4j" or of "browser", as scripts/pin_jars.py listed them."""
    rows = [line.split("\t") for line in Path(__file__).with_name(f"{name}.tsv").read_text().splitlines()]
    return [Jar(g, a, v, classifier, int(size), sha256) for g, a, v, classifier, size, sha256 in rows]


def neo4j_version() -> str:
    return pinned("neo4j")[0].version


def fetch(jars: list[Jar], progress: Progress) -> list[Path]:
    """The jars' files, after downloading any that is missing or damaged."""
    folder = cache_folder() / "jars"
    with writing_to(folder, "CITESHIFT_CACHE"):
        if wanted := [jar for jar in jars if not jar.matches(folder / jar.name)]:
            size = sum(jar.size for jar in wanted)
            progress.say(f"Downloading {size / 1e6:.1f} MB of Neo4j into {folder}, once for all projects.")
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "download.lock"), progress.task("Downloading", size, "B") as advance:
                _download(wanted, folder, advance)
    return [folder / jar.name for jar in jars]


def _download(jars: list[Jar], folder: Path, advance: Advance) -> None:
    import httpx
    from jgo.constants import MAVEN_CENTRAL_URL

    repository = (os.environ.get("CITESHIFT_MAVEN_MIRROR") or MAVEN_CENTRAL_URL).rstrip("/")
    abandoned = threading.Event()

    def transfer(jar: Jar, partial: Path) -> None:
        url = "/".join((repository, *jar.group.split("."), jar.artifact, jar.version, jar.name))
        with client.stream("GET", url) as response, partial.open("wb") as file:
            if response.is_error:
                raise httpx.HTTPError(f"the repository answered {response.status_code}")
            for chunk in response.iter_bytes():
                advance(file.write(chunk))
                if abandoned.is_set() or file.tell() > jar.size:
                    return

    def obtain(jar: Jar) -> None:
        if jar.matches(folder / jar.name):  # Another process fetched it while this one waited for the lock.
            advance(jar.size)
            return
        partial = folder / f"{jar.name}.partial"
        patiently = Retrying(
            retry=retry_if_exception_type(httpx.HTTPError),
            stop=stop_after_attempt(3),
            wait=wait_exponential(0.25),
            reraise=True,
        )
        try:
            patiently(transfer, jar, partial)
            if not jar.matches(partial):
                raise ServerError(f"The download of {jar.name} does not have its pinned SHA-256. {REMEDY}")
            partial.replace(folder / jar.name)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise ServerError(f"Cannot download {jar.name}: {str(error).rstrip('.')}. {REMEDY}") from error
        finally:
            partial.unlink(missing_ok=True)

    with httpx.Client(follow_redirects=True, timeout=30) as client, ThreadPoolExecutor(6) as pool:
        try:
            list(pool.map(obtain, jars))
        finally:
            abandoned.set()
