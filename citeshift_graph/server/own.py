"""The Neo4j server of one home."""

import secrets
import shlex
import shutil
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from citeshift_graph.errors import ServerError, StoreError
from citeshift_graph.progress import Progress
from citeshift_graph.server import jars, java, process, settings, swap
from citeshift_graph.server.address import Address
from citeshift_graph.server.admin import admin_tool
from citeshift_graph.server.home import Home, writing_to
from citeshift_graph.server.settings import DATABASE, LOOPBACK, MB, USERNAME

# Room for a transaction's log, the store's growth and a checkpoint.
RESERVE = 256 * MB


class OwnServer:
    def __init__(self, home: Home, progress: Progress) -> None:
        self.home = home
        self.progress = progress
        self._mark = f"-Dciteshift.server={home.path}"
        self._log = home.path / "logs" / "console.log"
        self._writers = FileLock(home.path / "write.lock", timeout=0)
        self._control = FileLock(home.path / "server.lock")

    @property
    def running(self) -> bool:
        return process.find(self._mark) is not None

    def start(self) -> Address:
        with self._controlling():
            server = process.find(self._mark)
            if server:
                return self._await(server)
            address = self._await(self._launch())
        self.progress.say(
            f"Started Neo4j at {address.uri}. It stays up for the next command; "
            f"stop it with: citeshift server stop --home {shlex.quote(str(self.home.path))}"
        )
        return address

    def stop(self) -> bool:
        if not self.home.exists:
            return False
        with self._controlling():
            server = process.find(self._mark)
            if server:
                process.end(server, patience=120)
            return server is not None

    def status(self) -> dict[str, object]:
        server = process.find(self._mark)
        return {
            "running": server is not None,
            "uri": self._address(server).uri if server else None,
            "username": USERNAME,
            "password_file": str(self.home.password_file),
            "home": str(self.home.path),
        }

    def replace_store(self, arguments: list[str]) -> None:
        with self.write_lock(), admin_tool(self.home, self.progress) as tool:
            memory = f"--max-off-heap-memory={settings.share_of_memory(1 / 4, 16384)}"
            tool.run(["import", "full", DATABASE, memory, *arguments], "The bulk import failed.")
            self.swap_in(tool.folder / "data")

    def swap_in(self, data: Path) -> None:
        with self._controlling():
            self.stop()
            swap.decide(self.home, data)
            self._await(self._launch())

    def require_space(self, needed_bytes: int = 0) -> None:
        free = shutil.disk_usage(self.home.path).free
        if free < needed_bytes + RESERVE:
            raise StoreError(
                f"The disk of {self.home.path} is nearly full: {free // MB} MB are free, and writing needs "
                f"{(needed_bytes + RESERVE) // MB} MB. Nothing is lost. Free some space and run the same "
                "command again."
            )

    @contextmanager
    def write_lock(self) -> Iterator[None]:
        self.home.create()
        try:
            lock = self._writers.acquire()
        except Timeout:
            raise StoreError(
                f"Another citeshift command is writing to {self.home.path}. "
                "Run this one when it has finished, or give it another --home."
            ) from None
        with lock:
            yield

    @contextmanager
    def _controlling(self) -> Iterator[None]:
        self.home.create()
        with writing_to(self.home.path, "--home"), self._control:
            yield

    def _launch(self) -> psutil.Process:
        classpath = jars.fetch(jars.pinned("neo4j"), self.progress)
        swap.finish(self.home)
        home = self.home.path
        if not self.home.password_file.exists():
            password = secrets.token_hex(16)
            settings.set_initial_password(self.home.data, password, secrets.token_bytes(32))
            self.home.password_file.touch(0o600)
            self.home.password_file.write_text(password + "\n")
        port = settings.free_port(home, "bolt")
        pages = {"server.memory.pagecache.size": settings.share_of_memory(1 / 4, 65536)}
        settings.write(home, settings.connector("bolt", port) | pages)
        self._log.parent.mkdir(exist_ok=True)
        options = [self._mark, f"-Dciteshift.bolt={port}", f"-Xmx{settings.share_of_memory(1 / 4, 16384)}"]
        folders = [f"--home-dir={home}", f"--config-dir={home / 'conf'}", "--console-mode"]
        command = java.command(classpath, *options, java.SERVER, *folders)
        with warnings.catch_warnings(action="ignore", category=ResourceWarning):
            return psutil.Process(process.spawn(command, self._log).pid)

    def _address(self, server: psutil.Process) -> Address:
        port = next(a.split("=")[1] for a in server.cmdline() if a.startswith("-Dciteshift.bolt="))
        password = self.home.password_file.read_text().strip()
        return Address(f"bolt://{LOOPBACK}:{port}", USERNAME, password, DATABASE)

    def _await(self, server: psutil.Process) -> Address:
        import neo4j

        while "Started." not in (log := self._log.read_text(errors="replace")):
            if not process.alive(server):
                raise ServerError(f"Neo4j did not start: {log[-1500:]}")
            time.sleep(0.02)
        address = self._address(server)
        with neo4j.GraphDatabase.driver(address.uri, auth=(USERNAME, address.password)) as driver:
            driver.execute_query("RETURN 1", database_=DATABASE)
        return address
