"""What a load or a job works with."""

import os
import platform
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from shutil import rmtree

import psutil

from citeshift_graph.graph import store
from citeshift_graph.graph.database import Database
from citeshift_graph.progress import Progress
from citeshift_graph.server.own import OwnServer


class Workspace:
    def __init__(
        self,
        db: Database,
        progress: Progress,
        scratch: Path,
        executor: Callable[[], Executor],
        server: OwnServer | None,
    ) -> None:
        self.db = db
        self.progress = progress
        self.scratch = scratch  # disposable files, which the executor's workers can reach too
        self.server = server  # None when the server is not ours
        self._executor = executor
        self._writing = False
        self._database_lock = ExitStack()

    @property
    def executor(self) -> Executor:
        return self._executor()

    @contextmanager
    def writing(self, *, any_node: bool = False) -> Iterator[None]:
        """Makes this the graph's only writer. May be nested.

        A query that may touch `any_node` would wait for ever on the locked one, so that lock is only tried.
        """
        if self._writing:
            yield
            return
        with ExitStack() as locks:
            if self.server:
                # The bulk importer restarts the server, which a lock in the database does not outlive.
                locks.enter_context(self.server.write_lock())
            store.claim(self.db)
            locks.enter_context(self._database_lock).enter_context(store.write_lock(self.db))
            if any_node:
                self._database_lock.close()
            self._writing = True
            try:
                yield
            finally:
                self._writing = False

    def replace_store(self, arguments: list[str], input_bytes: int) -> None:
        """Bulk-imports into our own server, for the writer."""
        assert self.server
        self._database_lock.close()  # The server would not stop while its transaction is open.
        self.server.replace_store(arguments, input_bytes)
        self.db.close()  # Connections and bookmarks are the old store's.
        self.db.open(self.server.start())
        self._database_lock.enter_context(store.write_lock(self.db))

    @contextmanager
    def temporary_folder(self) -> Iterator[Path]:
        """Also removes those that killed processes of this machine left behind."""
        self.scratch.mkdir(parents=True, exist_ok=True)
        prefix = f"job-{platform.node()}-"
        for left in self.scratch.glob(f"{prefix}*"):
            owner = left.name.removeprefix(prefix).partition(".")[0]
            if owner.isdigit() and not psutil.pid_exists(int(owner)):
                rmtree(left, ignore_errors=True)
        folder = Path(tempfile.mkdtemp(dir=self.scratch, prefix=f"{prefix}{os.getpid()}."))
        try:
            yield folder
        finally:
            rmtree(folder, ignore_errors=True)
