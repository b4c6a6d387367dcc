"""Runs Neo4j's admin tool in a scratch home, beside a server that may be running."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citeshift_graph.errors import StoreError
from citeshift_graph.progress import Progress
from citeshift_graph.server import java, process, settings, space
from citeshift_graph.server.classpath import of_neo4j
from citeshift_graph.server.home import Home


@contextmanager
def scratch_home(home: Home, purpose: str) -> Iterator[Home]:
    """An empty home inside another, for the holder of its write lock."""
    scratch = Home(Path(tempfile.mkdtemp(prefix=f"neo4j-{purpose}-", dir=home.scratch)))
    try:
        scratch.create()
        settings.write(scratch.path, {})
        yield scratch
    finally:
        sweep(home)


def sweep(home: Home, purpose: str = "*") -> None:
    """Removes scratch homes, and ends what a killed writer left running in them."""
    for folder in home.scratch.glob(f"neo4j-{purpose}-*"):
        process.end(process.find("server", folder))
        shutil.rmtree(folder, ignore_errors=True)


def run(
    scratch: Home,
    arguments: list[str],
    *,
    fills: Path,
    failure: str,
    progress: Progress,
    long_run: bool = False,
) -> None:
    """Runs `neo4j-admin database ...`, and gives up before the disk of the folder `fills` is full."""
    classpath = of_neo4j(progress)
    options = [
        process.label("server", scratch.path),
        f"-Xmx{settings.megabytes(1 / 8, at_most=4096)}m",
        "-Xmn64m",  # Its garbage is short-lived, and a small nursery stays in the processor's cache.
        *(java.PATIENT_COMPILERS if long_run else [java.QUICK_COMPILER]),
        *java.quick_start(classpath),
    ]
    command = java.command(classpath, *options, java.ADMIN_TOOL, "database", *arguments)
    log = scratch.path / "admin.log"
    with process.spawn(command, scratch.path, log, detach=False) as tool:
        try:
            while tool.poll() is None:
                space.require(fills, space.RESERVE)
                time.sleep(0.02)
        finally:
            tool.kill()
    if tool.returncode:
        raise StoreError(f"{failure} Neo4j said: {java.last_words(log)}")
