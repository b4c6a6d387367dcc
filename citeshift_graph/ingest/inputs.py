"""From paths to parsed parts: which files are new, and how they are dealt to the workers."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from msgspec import msgpack
from xxhash import xxh3_64, xxh3_128

from citeshift_graph import parallel
from citeshift_graph.errors import InputError
from citeshift_graph.graph.workspace import Workspace
from citeshift_graph.identity.keys import digest
from citeshift_graph.ingest.parsing import Item, Options, Outcome, Parsed, Task, parse
from citeshift_graph.loaders import files
from citeshift_graph.server import space

TASK_BYTES = 8 << 20
# A larger file is read by the worker itself, and streamed.
SMALL_BYTES = 2 << 20
_VERSION = version("citeshift")  # A later release may read a file better.


@dataclass
class Reading:
    batches: list[Parsed] = field(default_factory=list)
    damaged: list[Outcome] = field(default_factory=list)  # files that could not be opened or unpacked
    unchanged: int = 0

    @property
    def outcomes(self) -> list[Outcome]:
        return [outcome for batch in self.batches for outcome in batch.outcomes] + self.damaged


def read(workspace: Workspace, paths: list[Path], options: Options, folder: Path) -> Reading:
    reading = Reading()
    digests = {}
    with workspace.progress.task("Looking for new files", len(paths), "files") as advance:
        for path in paths:
            try:
                digests[path] = _digest(path, options)
            except OSError as error:
                name = printable(str(path))
                reading.damaged.append(
                    Outcome(name, 0, f"{name} cannot be opened: {error.strerror}. Check its permissions.")
                )
            advance(1)
    finished = workspace.db.read("load/finished_files", digests=list(digests.values()))[0]["digests"]
    known = set(finished)
    new = {path: origin for path, origin in digests.items() if origin not in known}
    reading.unchanged = len(digests) - len(new)
    if not new:
        return reading
    sizes = {origin: path.stat().st_size for path, origin in new.items()}
    with workspace.progress.task("Reading", sum(sizes.values()), "B") as advance:
        tasks = _tasks(_items(new, folder, reading.damaged), folder, options)
        previous = 0
        for parsed in parallel.in_order(
            workspace.executor, parse, tasks, ahead=4 * (os.cpu_count() or 1) + 8
        ):
            reading.batches.append(parsed)
            for outcome in parsed.outcomes:
                if outcome.origin != previous:
                    advance(sizes.get(previous, 0))
                    previous = outcome.origin
    return reading


def _digest(path: Path, options: Options) -> int:
    """Covers all that decides what a file says. A plain table's folder names its data set."""
    with path.open("rb") as file:
        content = hashlib.file_digest(file, xxh3_128).digest()
    return digest(msgpack.encode([content, options, os.fsencode(path.absolute().parent.name), _VERSION]))


def _items(origins: dict[Path, int], folder: Path, damaged: list[Outcome]) -> Iterator[Item]:
    for path, origin in origins.items():
        path = Path(os.path.abspath(path))  # noqa: PTH100 (resolving a link would lose the folder's name)
        if path.stat().st_size > SMALL_BYTES and not files.is_archive(path):
            yield Item(printable(str(path)), origin, str(path))
            continue
        try:
            for member in files.members(path):
                try:
                    yield Item(printable(member.name), origin, _content(member, folder))
                except InputError as error:
                    damaged.append(Outcome(printable(member.name), origin, printable(str(error))))
        except InputError as error:
            damaged.append(Outcome(printable(str(path)), origin, printable(str(error))))


def printable(name: str) -> str:
    return name.encode(errors="replace").decode()


def _content(member: files.Member, folder: Path) -> bytes | str:
    start = member.stream.read(SMALL_BYTES + 1)
    if len(start) <= SMALL_BYTES:
        return start
    spilled = (
        folder
        / f"{xxh3_64(member.name.encode(errors='replace')).hexdigest()}-{xxh3_64(start).hexdigest()}.member"
    )
    with spilled.open("wb") as file:
        while start:
            space.require(folder, space.RESERVE)
            file.write(start)
            start = member.stream.read(SMALL_BYTES)
    return str(spilled)


def _tasks(items: Iterable[Item], folder: Path, options: Options) -> Iterator[Task]:
    def task(batch: list[Item]) -> Task:
        name = xxh3_128(msgpack.encode([(item.name, item.origin) for item in batch]))
        for item in batch:
            name.update(item.content if isinstance(item.content, bytes) else os.fsencode(item.content))
        return Task(name.hexdigest(), str(folder), batch, options)

    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += len(item.content) + 1000 if isinstance(item.content, bytes) else TASK_BYTES
        if size >= TASK_BYTES:
            yield task(batch)
            batch, size = [], 0
    if batch:
        yield task(batch)
