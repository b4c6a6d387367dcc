"""Runs Neo4j's admin tool in a scratch folder, beside a server that may be running."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citeshift_graph.errors import StoreError
from citeshift_graph.progress import Progress
from citeshift_graph.server import jars, java, process, settings
from citeshift_graph.server.home import Home


class AdminTool:
    """The tool with an empty Neo4j home of its own, `folder`."""

    def __init__(self, folder: Path, mark: str, progress: Progress) -> None:
        self.folder, self._mark, self._progress = folder, mark, progress

    def run(self, arguments: list[str], failure: str) -> None:
        classpath = jars.fetch(jars.pinned("neo4j"), self._progress)
        options = [self._mark, f"-Xmx{settings.share_of_memory(1 / 8, 4096)}", "-XX:TieredStopAtLevel=1"]
        log = self.folder / "admin.log"
        command = java.command(classpath, *options, java.ADMIN_TOOL, "database", *arguments)
        with process.spawn(command, log, NEO4J_HOME=str(self.folder)) as tool:
            try:
                tool.wait()
            finally:
                tool.kill()
        if tool.returncode:
            raise StoreError(f"{failure} Neo4j said: {log.read_text(errors='replace')[-1500:]}")


@contextmanager
def admin_tool(home: Home, progress: Progress) -> Iterator[AdminTool]:
    """Call it with the home's write lock held: it clears away what a killed writer left."""
    mark = f"-Dciteshift.admin={home.path}"
    while orphan := process.find(mark):
        process.end(orphan, patience=0)
    for leftover in home.scratch.glob("admin-*"):
        shutil.rmtree(leftover, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="admin-", dir=home.scratch) as folder:
        settings.write(Path(folder), {})
        yield AdminTool(Path(folder), mark, progress)
