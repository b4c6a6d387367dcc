"""A home's graph as one file, in Neo4j's own dump format. The caller holds the write lock."""

import shutil
from collections.abc import Callable
from pathlib import Path

from citeshift_graph.errors import StoreError
from citeshift_graph.progress import Progress
from citeshift_graph.server import admin, jars
from citeshift_graph.server.address import Address
from citeshift_graph.server.own import OwnServer
from citeshift_graph.server.readiness import Unusable
from citeshift_graph.server.settings import DATABASE


def write(server: OwnServer, file: Path) -> None:
    """The file appears only once it is whole."""
    partial = file.with_name(f".{file.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        with server.paused(), admin.scratch_home(server.home, "dump") as scratch:
            scratch.data.symlink_to(server.home.data)
            admin.run(
                scratch,
                ["dump", DATABASE, f"--to-path={partial}"],
                fills=partial,
                failure=f"No backup was written to {file}.",
                progress=server.progress,
            )
            (partial / f"{DATABASE}.dump").replace(file)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def restore(server: OwnServer, file: Path, check: Callable[[Address], None]) -> None:
    """Replaces the store, but only after the backup has been unpacked, opened and passed by `check`."""
    with admin.scratch_home(server.home, "restore") as scratch:
        (scratch.scratch / f"{DATABASE}.dump").symlink_to(file)
        admin.run(
            scratch,
            ["load", DATABASE, f"--from-path={scratch.scratch.name}"],
            fills=server.home.path,
            failure=f"{file} is damaged or was not written by `citeshift backup`, so nothing was changed.",
            progress=server.progress,
        )
        trial = OwnServer(scratch, Progress())
        try:
            address = trial.start()
        except Unusable as error:
            raise StoreError(
                f"Neo4j {jars.neo4j_version()} cannot open the store in {file}, so nothing was changed. "
                "If a newer citeshift wrote it, upgrade this one."
            ) from error
        check(address)
        trial.stop()
        server.swap_in(scratch.data)
