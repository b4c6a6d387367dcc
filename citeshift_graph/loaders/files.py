"""Finds input files and streams what they hold. Nothing is ever extracted to disk."""

import bz2
import gzip
import io
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Self, cast

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import fields
from citeshift_graph.paths import expanded

# A file may expand to FREE_BYTES plus MAX_RATIO times what has been read of it. XML shrinks far less.
FREE_BYTES = 256 << 20
MAX_RATIO = 100
_MAX_TAR_HEADER_BYTES = 1 << 20
_BUFFER_BYTES = 1 << 16
_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}
_DAMAGE = (
    *(OSError, EOFError, ValueError, OverflowError, RuntimeError),
    *(lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile),
)


class Member(NamedTuple):
    """A file, or a file inside an archive. Its stream is good until the next member is asked for."""

    name: str
    stream: BinaryIO
    size: int | None  # of the decompressed content, where that is known beforehand


def discover(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """The named files and those in the named folders, each once, in sorted order."""
    found: dict[Path, Path] = {}
    entered: set[Path] = set()
    pending = sorted((expanded(path) for path in paths), reverse=True)
    for path in pending:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise InputError(f"{path} does not exist. Check the spelling of the path.")
        if not (path.is_file() or path.is_dir()):
            raise InputError(f"{path} is a pipe or a device. Save its content as a file and load that.")
    while pending:
        path = pending.pop()
        with _reading(str(path)):
            if path.is_file():
                found.setdefault(path.resolve(), path)
            elif path.is_dir() and path.resolve() not in entered:
                entered.add(path.resolve())
                pending += sorted((item for item in path.iterdir() if not _hidden(item.name)), reverse=True)
    return sorted(found.values())


def is_archive(path: Path) -> bool:
    """Whether this is a tar, however compressed, or a zip. A file that cannot be read is neither."""
    try:
        with _reading(str(path)), path.open("rb") as file:
            return _is_zip(file) or _is_tar(_Expansion(str(path), file).decompressed(str(path), file))
    except InputError:
        return False


def members(path: Path) -> Iterator[Member]:
    """The file itself, or each file of an archive in order, decompressed."""
    name = str(path)
    with _reading(name), path.open("rb") as file:
        expansion = _Expansion(name, file)
        if _is_zip(file):
            yield from _zip_members(name, file, expansion)
            return
        stream = expansion.decompressed(name, file)
        if _is_tar(stream):
            yield from _tar_members(name, stream, expansion)
        elif stream is file:
            yield Member(name, _guarded(name, file), path.stat().st_size)
        else:
            yield Member(name, stream, None)


def prefixed(head: bytes, rest: BinaryIO) -> BinaryIO:
    """A stream that gives bytes already taken from `rest`, and then the remainder."""
    start = io.BytesIO(head)
    return io.BufferedReader(_Reader(lambda size: start.read(size) or rest.read(size)), _BUFFER_BYTES)


class _Reader(io.RawIOBase):
    """A stream made of a read function."""

    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class _Expansion:
    """Counts the bytes that one file on disk expands to, and refuses a bomb."""

    def __init__(self, name: str, file: BinaryIO) -> None:
        self._name = name
        self._file = file
        self._bytes = 0

    def count(self, size: int) -> None:
        self._bytes += size
        if self._bytes > FREE_BYTES and self._bytes > FREE_BYTES + MAX_RATIO * self._file.tell():
            raise InputError(
                f"{self._name} expands to more than {MAX_RATIO} times its size, the limit for compressed "
                "files. If you trust it, unpack it yourself and load the result."
            )

    def decompressed(self, name: str, stream: BinaryIO) -> BinaryIO:
        start = _peek(stream)[:10]
        for magic, decompressor in _DECOMPRESSORS.items():
            if start.startswith(magic):
                return _guarded(name, decompressor(stream), self)
        return stream


def _guarded(name: str, stream: Any, expansion: _Expansion | None = None) -> BinaryIO:
    """The same bytes, with damage raised as InputError."""

    def read(size: int) -> bytes:
        try:
            data: bytes = stream.read(min(size, 1 << 20))
        except _DAMAGE as error:
            raise _unreadable(name, error) from None
        if expansion:
            expansion.count(len(data))
        return data

    return io.BufferedReader(_Reader(read), _BUFFER_BYTES)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise _unreadable(name, error) from None


def _unreadable(name: str, error: Exception) -> InputError:
    if isinstance(error, PermissionError | FileNotFoundError | IsADirectoryError):
        return InputError(f"{name} cannot be opened: {error.strerror}. Check the path and its permissions.")
    return InputError(f"{name} is cut short or damaged ({error}). Download or copy it again.")


def _peek(stream: BinaryIO) -> bytes:
    return cast(io.BufferedReader, stream).peek(tarfile.BLOCKSIZE)


def _hidden(name: str) -> bool:
    return any(
        part == "__MACOSX" or (part.startswith(".") and part not in (".", "..")) for part in name.split("/")
    )


def _is_tar(stream: BinaryIO) -> bool:
    try:
        tarfile.TarInfo.frombuf(_peek(stream)[: tarfile.BLOCKSIZE], "utf-8", "replace")
    except tarfile.HeaderError:
        return False
    return True


def _is_zip(file: BinaryIO) -> bool:
    """Office documents are zips too, but to their users they are one file."""
    if not _peek(file).startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return False
    with zipfile.ZipFile(file) as archive:
        office = {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist())
    file.seek(0)
    return not office


def _member(archive: str, name: str, stream: BinaryIO, size: int, expansion: _Expansion) -> Member:
    """Damage to one member is raised when that member is read, so the others can still be loaded."""
    name = f"{archive}/{fields.clean(name).removeprefix('./')}"
    try:
        content = expansion.decompressed(name, stream)
    except InputError as error:
        return Member(name, _failing(error), None)
    return Member(name, content, size if content is stream else None)


def _failing(error: InputError) -> BinaryIO:
    def read(size: int) -> bytes:
        raise error

    return io.BufferedReader(_Reader(read))


def _zip_members(name: str, file: BinaryIO, expansion: _Expansion) -> Iterator[Member]:
    with zipfile.ZipFile(file) as archive:
        for entry in sorted(archive.infolist(), key=lambda entry: entry.header_offset):
            if entry.filename.endswith("/") or _hidden(entry.filename):
                continue
            if entry.flag_bits & 1:
                raise InputError(f"{name} is protected by a password. Unpack it and load the folder.")
            with archive.open(entry) as packed:
                stream = _guarded(f"{name}/{entry.filename}", packed, expansion)
                yield _member(name, entry.filename, stream, entry.file_size, expansion)
            expansion.count(0)


class _CheckedHeader(tarfile.TarInfo):
    """tarfile takes a damaged or missing header for the archive's end, and would lose the rest unseen."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Self:
        try:
            header = super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError as error:
            if buf == bytes(tarfile.BLOCKSIZE):
                raise
            raise tarfile.ReadError(str(error)) from None
        if header.size < 0 or (not header.isreg() and header.size > _MAX_TAR_HEADER_BYTES):
            raise tarfile.ReadError("a header of impossible size")
        return header


def _tar_members(name: str, stream: BinaryIO, expansion: _Expansion) -> Iterator[Member]:
    with tarfile.open(
        fileobj=stream, mode="r|", bufsize=_BUFFER_BYTES, tarinfo=_CheckedHeader, errors="replace"
    ) as archive:
        while entry := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # It would grow with the archive.
            if entry.issparse():
                expansion.count(entry.size)
            if entry.isreg() and not _hidden(entry.name):
                content = _guarded(f"{name}/{entry.name}", archive.extractfile(entry))
                yield _member(name, entry.name, content, entry.size, expansion)
    while rest := stream.read(_BUFFER_BYTES):  # The compressor's checksum comes last.
        if rest.strip(b"\0"):
            raise tarfile.ReadError("data follows its end")
