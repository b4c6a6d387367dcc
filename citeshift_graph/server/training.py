"""Writes Java's ahead-of-time cache by putting a throwaway server through typical work.

That takes several times as long as the start that it halves. So it is done once for all homes, in the
background, on processor time that nothing else wants, and no command ever waits for it.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import neo4j
import psutil
from filelock import FileLock

from citeshift_graph.progress import Progress
from citeshift_graph.server import java, password, process, readiness
from citeshift_graph.server.classpath import of_neo4j
from citeshift_graph.server.home import Home
from citeshift_graph.server.launch import launch

SPARE_BYTES = 2 * 2**30  # of both memory and disk
RETRY_SECONDS = 3600


def begin_if_needed(classpath: list[Path]) -> None:
    cache = java.aot_cache(classpath)
    failed = cache.with_suffix(".failed")
    if cache.exists() or (failed.exists() and time.time() - failed.stat().st_mtime < RETRY_SECONDS):
        return
    # A read-only cache folder, or a training under way, only means that starts stay slower for now.
    with suppress(OSError):
        cache.parent.mkdir(exist_ok=True)
        if min(shutil.disk_usage(cache.parent).free, psutil.virtual_memory().available) > SPARE_BYTES:
            with _lock(cache, timeout=0):
                command = [sys.executable, "-m", __name__, str(cache.parent.parent)]
                process.leave_running(command, cache.parent, cache.with_name("training.log"))


def _lock(cache: Path, timeout: float) -> FileLock:
    return FileLock(cache.with_name("training.lock"), timeout=timeout)


def train() -> None:
    classpath = of_neo4j(Progress())
    cache = java.aot_cache(classpath)
    home = Home(cache.with_name("training"))
    with _lock(cache, timeout=5):
        if cache.exists():
            return
        _remove(home)
        try:
            written = _write_cache(home, classpath)
            for outdated in cache.parent.glob("*.aot"):
                outdated.unlink()
            written.replace(cache)
        except Exception:
            cache.with_suffix(".failed").touch()
            raise
        finally:
            _remove(home)


def _remove(home: Home) -> None:
    process.end(process.find("server", home.path))
    shutil.rmtree(home.path, ignore_errors=True)


def _write_cache(home: Home, classpath: list[Path]) -> Path:
    home.create()
    password.renew(home)
    cache = home.path / "cache"
    options = [java.QUICK_COMPILER, "-XX:-AOTRecordTraining", f"-XX:AOTConfiguration={home.path / 'profile'}"]
    server = launch(home, classpath, ["-XX:AOTMode=record", *options], detach=False)
    address = readiness.wait_for(server, home)
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
        rows = [{"id": str(n), "text": f"word {n}", "numbers": [n, n + 1]} for n in range(50)]
        for query in Path(__file__).with_suffix(".cypher").read_text().split(";"):
            driver.execute_query(query, rows=rows, database_=address.database)
    process.end(server, patience=3600)  # Java writes the profile as it exits.
    create = java.command(classpath, "-Xmx1g", "-XX:AOTMode=create", *options, f"-XX:AOTCache={cache}")
    subprocess.run(create, check=True, stdout=subprocess.DEVNULL)
    return cache


def _yield_to_everything() -> None:
    os.nice(19)
    with suppress(OSError):  # Linux shares the processor between sessions before it looks at a process.
        Path("/proc/self/autogroup").write_text("19")


if __name__ == "__main__":
    os.environ["CITESHIFT_CACHE"] = sys.argv[1]
    _yield_to_everything()
    train()
