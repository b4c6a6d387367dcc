"""A worker's task: a few files in, spool parts and an account of them out."""

import io
import re
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct, msgpack

from citeshift_graph.errors import InputError
from citeshift_graph.identity.entries import Entry, Text, entries_of
from citeshift_graph.identity.keys import ID_SLOTS
from citeshift_graph.identity.names import RESERVED_PREFIXES
from citeshift_graph.ingest import spool
from citeshift_graph.loaders import files, formats
from citeshift_graph.loaders.records import Thesaurus


class Options(Struct, frozen=True):
    all_sentences: bool = False
    dataset: str | None = None


class Item(Struct, frozen=True):
    """A file or an archive's member."""

    name: str
    origin: int  # the digest of the file on disk that it is, or is in
    content: bytes | str  # the path of what is too large to send


class Task(Struct, frozen=True):
    name: str  # follows from the content, so that a load that was interrupted finds its finished tasks
    folder: str
    items: list[Item]
    options: Options


class Outcome(Struct):
    """What came of one item."""

    name: str
    origin: int
    refusal: str = ""
    not_data: bool = False
    remarks: list[str] = []
    thesaurus: Thesaurus | None = None
    table_set: str = ""  # the data set of a plain table's own ids, if it has any
    sources: set[str] = set()  # the prefixes of source ids
    headings: int = 0
    references: int = 0
    with_id: int = 0
    identified: int = 0


class Parsed(Struct):
    outcomes: list[Outcome]
    parts: list[spool.Part]


def parse(task: Task) -> Parsed:
    parsed = _parsed(task, Path(task.folder, f"{task.name}.done"))
    for item in task.items:
        if isinstance(item.content, str) and Path(item.content).parent == Path(task.folder):
            Path(item.content).unlink(missing_ok=True)  # a copy of a large member of an archive
    return parsed


def _parsed(task: Task, done: Path) -> Parsed:
    if done.exists():
        parsed = msgpack.decode(done.read_bytes(), type=Parsed)
        if all(path.exists() for part in parsed.parts for path in part.files()):
            return parsed
    together = spool.Writer(done.parent)
    parsed = Parsed([], [])
    for item in task.items:
        outcome = Outcome(item.name, item.origin)
        try:
            # A bad file adds nothing: a small one is read whole first, and a large one has parts of its own.
            if isinstance(item.content, bytes):
                for document in list(_documents(io.BytesIO(item.content), task.options, outcome)):
                    together.add(*document)
            else:
                alone = spool.Writer(done.parent)
                for member in files.members(Path(item.content)):
                    for document in _documents(member.stream, task.options, outcome):
                        alone.add(*document)
                parsed.parts += alone.finish()
        except InputError as error:
            outcome = Outcome(item.name, item.origin, str(error), isinstance(error, formats.NotData))
        parsed.outcomes.append(outcome)
    parsed.parts += together.finish()
    draft = done.with_name(uuid.uuid4().hex)
    draft.write_bytes(msgpack.encode(parsed))
    draft.replace(done)
    return parsed


def dataset_name(text: str) -> str:
    name = re.sub(r"[\W_]+", "-", text.lower()).strip("-") or "table"
    return f"{name}-table" if name in RESERVED_PREFIXES else name


def _documents(
    stream: BinaryIO, options: Options, outcome: Outcome
) -> Iterator[tuple[spool.Spooled, list[Entry]]]:
    def own_ids() -> str:
        outcome.table_set = options.dataset or dataset_name(Path(outcome.name).parent.name)
        return outcome.table_set

    for found in formats.read(
        outcome.name,
        stream,
        remark=outcome.remarks.append,
        own_ids=own_ids,
        dataset=options.dataset,
        all_sentences=options.all_sentences,
    ):
        if isinstance(found, Thesaurus):
            outcome.thesaurus = found
            continue
        own, references = entries_of(found)
        if own.record.source_id:
            outcome.sources.add(own.record.source_id.partition(":")[0])
        outcome.headings += len(found.headings)
        outcome.references += len(references)
        outcome.with_id += sum(any(entry.keys[: len(ID_SLOTS)]) for entry in references)
        outcome.identified += sum(any(entry.keys) for entry in references)
        yield spool.pack(own, Text(found.contexts, found.sentences)), references
