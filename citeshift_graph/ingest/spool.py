"""Parsed documents on disk, in parts of bounded size, so that a load never holds a corpus's sentences."""

import os
import uuid
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from msgspec import Raw, Struct, msgpack

from citeshift_graph.identity.entries import Entry, Text
from citeshift_graph.identity.keys import Slot
from citeshift_graph.server import space

PART_ENTRIES = 20_000
PART_TEXT_BYTES = 16 << 20
INDEX = np.dtype([("hash", "i8"), ("keys", "i8", len(Slot)), ("offset", "i8"), ("size", "i4")])

_encode = msgpack.Encoder().encode
_decode_entry = msgpack.Decoder(Entry).decode
_decode_text = msgpack.Decoder(Text).decode


class Spooled(Struct, array_like=True, gc=False):
    """A document's own entry, with its sentences still packed."""

    entry: Entry
    packed: Raw

    @property
    def text(self) -> Text:
        return _decode_text(self.packed)


class Part(Struct, frozen=True):
    """Three files: the entries end to end, an index of them, and the documents."""

    stem: str
    size: int  # entries

    def index(self) -> np.ndarray:
        return np.fromfile(f"{self.stem}.index", dtype=INDEX)

    def entries(self, places: Iterable[tuple[int, int]] | None = None) -> list[Entry]:
        """All of them, or those at the given offsets and sizes."""
        if places is None:
            places = self.index()[["offset", "size"]].tolist()
        packed = np.memmap(f"{self.stem}.entries", mode="r").data
        return [_decode_entry(packed[offset : offset + size]) for offset, size in places]

    def documents(self) -> list[Spooled]:
        return msgpack.decode(Path(f"{self.stem}.documents").read_bytes(), type=list[Spooled])

    def files(self) -> Iterator[Path]:
        return (Path(f"{self.stem}.{suffix}") for suffix in ("index", "entries", "documents"))


def pack(own: Entry, text: Text) -> Spooled:
    return Spooled(own, Raw(_encode(text)))


class Writer:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._parts: list[Part] = []
        self._entries: dict[int, Entry] = {}
        self._documents: list[Spooled] = []
        self._text_bytes = 0

    def add(self, document: Spooled, references: Iterable[Entry]) -> None:
        self._entries[document.entry.hash] = document.entry
        self._entries.update((entry.hash, entry) for entry in references)
        self._documents.append(document)
        self._text_bytes += len(document.packed)
        if len(self._entries) >= PART_ENTRIES or self._text_bytes >= PART_TEXT_BYTES:
            self._flush()

    def finish(self) -> list[Part]:
        self._flush()
        return self._parts

    def _flush(self) -> None:
        if not self._entries:
            return
        space.require(self._folder, space.RESERVE + 2 * self._text_bytes)
        entries = list(self._entries.values())
        packed = list(map(_encode, entries))
        index = np.empty(len(entries), dtype=INDEX)
        index["hash"] = list(self._entries)
        index["keys"] = [entry.keys for entry in entries]
        index["size"] = list(map(len, packed))
        index["offset"] = np.cumsum(index["size"]) - index["size"]
        part = Part(os.fspath(self._folder / uuid.uuid4().hex), len(entries))
        for path, content in zip(
            part.files(), (index.tobytes(), b"".join(packed), _encode(self._documents)), strict=True
        ):
            path.write_bytes(content)
        self._parts.append(part)
        self._entries, self._documents, self._text_bytes = {}, [], 0
