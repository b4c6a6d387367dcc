"""Neo4j's jars: downloaded once from a Maven repository and checked against pinned SHA-256 sums."""

import hashlib
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from citeshift_graph.errors import ServerError
from citeshift_graph.progress import Progress
from citeshift_graph.server.home import cache_folder, writing_to


class Jar(NamedTuple):
    group: str
    artifact: str
    version: str
    classifier: str
    size: int
    sha256: str

    @property
    def path(self) -> Path:
        name = "-".join(filter(None, (self.artifact, self.version, self.classifier)))
        return cache_folder() / "jars" / f"{name}.jar"

    def is_at(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned(name: str) -> list[Jar]:
    """The jars of "neo4j" or of "browser", as scripts/pin_jars.py listed them."""
    rows = [line.split("\t") for line in Path(__file__).with_name(f"{name}.tsv").read_text().splitlines()]
    return [Jar(g, a, v, classifier, int(size), sha256) for g, a, v, classifier, size, sha256 in rows]


def fetch(jars: list[Jar], progress: Progress) -> list[Path]:
    """The jars' files, after downloading any that is missing or damaged."""
    if damaged := [jar for jar in jars if not jar.is_at(jar.path)]:
        folder = cache_folder() / "jars"
        with writing_to(folder, "CITESHIFT_CACHE"):
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder / "download.lock"):
                # Another process may have fetched them while this one waited.
                if missing := [jar for jar in damaged if not jar.is_at(jar.path)]:
                    _download_all(missing, folder / "partial", progress)
    return [jar.path for jar in jars]


def _download_all(jars: list[Jar], partial: Path, progress: Progress) -> None:
    size = sum(jar.size for jar in jars)
    progress.say(f"Downloading Neo4j ({size / 1e6:.1f} MB) into {cache_folder()}, once for all projects.")
    shutil.rmtree(partial, ignore_errors=True)
    pool = ThreadPoolExecutor(8)
    try:
        with progress.task("Downloading Neo4j", size, "B") as advance:
            for done in pool.map(lambda jar: _download(jar, partial), jars):
                advance(done)
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(partial, ignore_errors=True)


def _download(jar: Jar, partial: Path) -> int:
    from jgo.maven import MavenContext

    mirror = os.environ.get("CITESHIFT_MAVEN_MIRROR")
    remotes = {"mirror": mirror.rstrip("/")} if mirror else None
    maven = MavenContext(repo_cache=partial, remote_repos=remotes, timeout=30)
    release = maven.project(jar.group, jar.artifact).at_version(jar.version)
    remedy = "Run the command again to resume, or set CITESHIFT_MAVEN_MIRROR to a Maven mirror's URL."
    try:
        file = release.artifact(classifier=jar.classifier, packaging="jar").resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise ServerError(f"Cannot download {jar.path.name}: {error}. {remedy}") from error
    if not jar.is_at(file):
        raise ServerError(f"The download of {jar.path.name} does not have its pinned SHA-256. {remedy}")
    file.replace(jar.path)
    return jar.size
