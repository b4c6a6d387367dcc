"""The Neo4j server of one home."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from citeshift_graph.errors import StoreError
from citeshift_graph.progress import Progress
from citeshift_graph.server import (
    admin,
    jars,
    java,
    password,
    process,
    readiness,
    settings,
    space,
    swap,
    training,
)
from citeshift_graph.server.address import Address
from citeshift_graph.server.classpath import of_neo4j
from citeshift_graph.server.home import Home
from citeshift_graph.server.launch import identity, launch
from citeshift_graph.server.settings import DATABASE, LOOPBACK, MB, USERNAME

STOP_SECONDS = 120  # for the last checkpoint; after a kill the next start recovers from the log
QUIET_WAIT_SECONDS = 10
ROOM_TO_START = 32 * MB
LONG_IMPORT = 200 * MB  # from here on Java's optimising compiler pays


class OwnServer:
    def __init__(self, home: Home, progress: Progress) -> None:
        self.home = home
        self.progress = progress
        self._known: psutil.Process | None = None
        self.pid_at_start: int | None = None  # of the server that `start` last returned the address of
        self._writers = FileLock(home.path / "write.lock", timeout=0)
        self._control = FileLock(home.path / "server.lock")
        self._browser_wanted = home.scratch / "browser-wanted"

    @property
    def running(self) -> bool:
        return self._process() is not None

    @property
    def pid(self) -> int | None:
        server = self._process()
        return server.pid if server else None

    @property
    def has_store(self) -> bool:
        return (self.home.data / "databases" / DATABASE).exists() or swap.pending(self.home)

    @property
    def how_to_stop(self) -> str:
        return f"The server stays up for the next command; `{self.home.command('server stop')}` stops it."

    def start(self, *, repair: bool = False) -> Address:
        """Starts the server unless it is running, and returns once its database answers.

        `repair` drops the half-written end of a transaction log, which a full disk can leave.
        """
        with self._controlling():
            address = self._address_if_usable()
            if address is None:
                address = self._launch(repair=repair)
                self.progress.say(f"Started Neo4j at {address.uri}. {self.how_to_stop}")
            self.pid_at_start = self.pid
        return address

    def _address_if_usable(self) -> Address | None:
        """Stops a server that is not."""
        if server := self._process():
            try:
                if self.home.password_file.exists():
                    return readiness.wait_for(server, self.home, found_running=True)
            except readiness.Unusable:
                process.end(server)
            self._halt()
        return None

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        if not self.home.exists:
            orphan = process.find("server", self.home.path)  # Its home was deleted under it.
            process.end(orphan)
            return orphan is not None
        with suppress(StoreError), self.write_lock():
            pass  # Taking the lock ends whatever a killed writer left running.
        with self._controlling():
            self._browser_wanted.unlink(missing_ok=True)
            return self._halt()

    def status(self) -> dict[str, object]:
        """How an analyst connects. What a stopped server does not have is None."""
        server = self._process()
        return {
            "running": server is not None,
            "uri": readiness.uri(server) if server else None,
            "username": USERNAME,
            "password_file": str(self.home.password_file) if self.home.password_file.exists() else None,
            "database": DATABASE,
            "browser": self._browser_url(),
            "neo4j": jars.neo4j_version(),
            "pid": self.pid,
            "home": str(self.home.path),
        }

    def serve_browser(self) -> str:
        """The URL of Neo4j Browser, which is served from now until `stop`. May restart the server."""
        if self._browser_url() is None:
            jars.fetch(jars.pinned("browser"), self.progress)
            with self.write_lock(), self.paused():
                self._browser_wanted.touch()
        self.start()
        return str(self._browser_url())

    def replace_store(self, arguments: list[str], input_bytes: int = 0) -> None:
        """Bulk-imports CSV files, named by absolute paths, and puts the result in place of the store."""
        defaults = {
            "--max-off-heap-memory": f"{settings.megabytes(1 / 4, at_most=16384)}m",
            "--high-parallel-io": "on",
            "--path-pattern-style": "none",
            "--threads": str((psutil.cpu_count() or 1) + 2),  # With one a core, cores stand idle.
        }
        given = {argument.partition("=")[0] for argument in arguments}
        options = [f"{name}={value}" for name, value in defaults.items() if name not in given]
        # The importer splits its arguments at "," and "=", which the path of a home may hold.
        options += [argument.replace(f"{self.home.scratch}/", "../") for argument in arguments]
        with self.write_lock(), admin.scratch_home(self.home, "import") as new:
            admin.run(
                new,
                ["import", "full", DATABASE, *options],
                fills=self.home.path,
                failure="The bulk import failed, and the store is as it was.",
                progress=self.progress,
                long_run=input_bytes > LONG_IMPORT,
            )
            self.swap_in(new.data)

    def swap_in(self, data: Path) -> None:
        """Restarts the server on the store in another data folder, which is on the same disk."""
        swap.require_one_disk(self.home)
        with self._controlling():
            self._halt()
            swap.decide(self.home, data)
            self._launch()

    def require_space(self, needed_bytes: int = 0) -> None:
        space.require(self.home.path, needed_bytes + space.RESERVE)

    @contextmanager
    def write_lock(self) -> Iterator[None]:
        """Refuses a second writer at once. May be nested; the system frees it when its holder dies."""
        self.home.create()
        try:
            self._writers.acquire()
        except Timeout:
            raise StoreError(
                f"Another citeshift is writing to {self.home.path}. "
                "Wait until it ends, then run the command again."
            ) from None
        try:
            if self._writers.lock_counter == 1:
                admin.sweep(self.home)  # What a killed writer left must not count against the free space.
            yield
        finally:
            self._writers.release()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Keeps the server stopped, whoever asks for it, and starts it again if it was running."""
        with self._controlling():
            was_running = self._halt()
            try:
                yield
            finally:
                if was_running:
                    self._launch()

    @contextmanager
    def _controlling(self) -> Iterator[None]:
        """Lets one process at a time start or stop the server."""
        self.home.create()
        try:
            held = self._control.acquire(timeout=QUIET_WAIT_SECONDS)
        except Timeout:
            self.progress.say(
                f"Waiting for another citeshift, which is starting or backing up {self.home.path}."
            )
            held = self._control.acquire()
        with held:
            if self._process() is None:
                # The folder was moved or replaced under its server, which must write no more.
                process.end(process.find("server", self.home.path))
                process.end(process.find("folder", identity(self.home)))
            yield

    def _process(self) -> psutil.Process | None:
        if not (self._known and process.alive(self._known)):
            self._known = process.find("folder", identity(self.home)) if self.home.exists else None
        if self._known and self.home.exists:
            labels = process.labels(self._known)
            # One folder can have two paths, through a mount or in another letter case.
            started_in = Home(Path(labels.get("server", "")))
            if started_in.exists and labels.get("folder") == identity(started_in) == identity(self.home):
                return self._known
        return None

    def _browser_url(self) -> str | None:
        server = self._process()
        if server and (port := process.labels(server).get("http")):
            target = readiness.uri(server).replace("//", f"//{USERNAME}@")
            return f"http://{LOOPBACK}:{port}/browser/?dbms={target}"
        return None

    def _halt(self) -> bool:
        server = self._process()
        process.end(server, STOP_SECONDS)
        return server is not None

    def _launch(self, *, repair: bool = False) -> Address:
        if self._known and process.alive(self._known):  # Killed a moment ago, and not yet gone.
            process.end(self._known)
        admin.sweep(self.home, "dump")  # A killed backup's tool would still hold the store.
        swap.finish(self.home)
        space.require(self.home.path, ROOM_TO_START)
        classpath = of_neo4j(self.progress)
        browser = jars.fetch(jars.pinned("browser"), self.progress) if self._browser_wanted.exists() else []
        if not self.home.password_file.exists():
            password.renew(self.home)
        with self.progress.task("Starting Neo4j"):
            options = java.quick_start(classpath)
            self._known = launch(
                self.home, classpath + browser, options, browser=bool(browser), repair=repair
            )
            address = readiness.wait_for(self._known, self.home)
        training.begin_if_needed(classpath)
        return address
