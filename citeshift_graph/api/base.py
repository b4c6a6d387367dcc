"""The connection that every verb shares."""

import os
from concurrent.futures import Executor
from functools import cached_property
from pathlib import Path
from typing import Self

from citeshift_graph import parallel
from citeshift_graph.graph import store
from citeshift_graph.graph.database import Database
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.progress import Progress, ShownProgress
from citeshift_graph.server.address import Address
from citeshift_graph.server.home import Home
from citeshift_graph.server.own import OwnServer

PathLike = str | os.PathLike[str]


class Connected:
    def __init__(
        self,
        home: PathLike | None = None,
        *,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
        workers: int | None = None,
        executor: Executor | None = None,
        cluster: str | None = None,
        shared: PathLike | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Nothing is started or connected until a verb needs it.

        `home`, `uri`, `username`, `password` and `database` default to CITESHIFT_HOME and the NEO4J_*
        variables; `uri=""` means our own server whatever they say. Parallel work goes to `executor`, else to
        the Dask scheduler at `cluster`, else to `workers` local processes. `shared` is a folder that every
        worker can reach.
        """
        self.home = Home.locate(Path(home) if home else None)
        self.progress = progress or ShownProgress()
        if uri is None:
            uri = os.environ.get("NEO4J_URI")
        self.remote = None
        if uri:
            self.remote = Address(
                uri,
                username or os.environ.get("NEO4J_USERNAME", "neo4j"),
                password or os.environ.get("NEO4J_PASSWORD", ""),
                database or os.environ.get("NEO4J_DATABASE") or None,
            )
        self._workers, self._given_executor, self._cluster = workers, executor, cluster
        self._shared = Path(shared).resolve() if shared else None
        self._workspace: Workspace | None = None

    @cached_property
    def server(self) -> OwnServer | None:
        """Our own Neo4j, or None when another was named."""
        return None if self.remote else OwnServer(self.home, self.progress)

    @property
    def workspace(self) -> Workspace:
        """Connects, and first starts our own server if it is not running."""
        if self._workspace and self.server and self.server.pid != self.server.pid_at_start:
            self.close()  # It has stopped, or another process has restarted it, perhaps on another store.
        if self._workspace is None:
            self._workspace = self._connect()
        return self._workspace

    def _connect(self) -> Workspace:
        if self.server:
            db = Database(self.server.start(), self.server.require_space)
        else:
            assert self.remote
            db = Database(self.remote)
        try:
            if paths := store.state(db).loading:
                self.progress.say(
                    "Incomplete: a load was interrupted or is still running, so the graph holds only part of "
                    f"{paths[0]}{' and others' * (len(paths) > 1)}. Running the same load again finishes it."
                )
        except BaseException:
            db.close()
            raise
        return Workspace(db, self.progress, self._shared or self.home.scratch, self._executor, self.server)

    def _executor(self) -> Executor:
        if self._given_executor is None and self._cluster:
            self._given_executor = parallel.cluster_executor(self._cluster)
        return self._given_executor or parallel.local_executor(self._workers)

    def close(self) -> None:
        """Closes the connection. Our own server stays up."""
        if self._workspace:
            self._workspace.db.close()
            self._workspace = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
