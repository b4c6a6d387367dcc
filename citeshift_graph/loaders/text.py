"""Bytes to text."""

import codecs
import io
from collections.abc import Iterator
from functools import lru_cache

import chardet

from citeshift_graph.errors import InputError
from citeshift_graph.loaders.source import Source

BLOCK = 1 << 22
LONGEST_LINE = 1 << 25
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def _encoding(sample: bytes, among: tuple[str, ...] | None = None) -> str:
    found = chardet.detect(sample, max_bytes=BLOCK, include_encodings=among, no_match_encoding="utf-8-sig")
    # A file that begins as ASCII may go on as UTF-8, of which ASCII is a part.
    return (found["encoding"] or "ascii").replace("ascii", "utf-8")


def _decoder(encoding: str) -> io.IncrementalNewlineDecoder:
    return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), translate=True)


@lru_cache(maxsize=2)  # Every text format asks about the same bytes in turn.
def head_text(head: bytes, among: tuple[str, ...] | None = None) -> str:
    """A file's first bytes as text, with "\\n" for every kind of line end."""
    return _decoder(_encoding(head, among)).decode(head)


def blocks(source: Source, among: tuple[str, ...] | None = None) -> Iterator[str]:
    """The text in pieces of any length, with "\\n" for every kind of line end."""
    data = source.stream.read(BLOCK)
    encoding = _encoding(data, among)
    if encoding.lower() not in UNICODE:
        source.remark(f"{source.name} is not valid UTF-8 and was read as {encoding}. Check its accents.")
    decoder = _decoder(encoding)
    unreadable = 0
    while True:
        text = decoder.decode(data, final=not data)
        unreadable += text.count("\ufffd") - data.count("\ufffd".encode())
        yield text
        if not data:
            break
        data = source.stream.read(BLOCK)
    if unreadable > 0:
        source.remark(f"{source.name}: unreadable characters, left as \ufffd: {unreadable:,}.")


def lines(source: Source, among: tuple[str, ...] | None = None) -> Iterator[str]:
    """The lines, without their ends. `among` names the encodings that the format allows."""
    rest = ""
    for text in blocks(source, among):
        *whole, rest = (rest + text).split("\n")
        yield from whole
        if len(rest) > LONGEST_LINE:
            raise InputError(
                f"{source.name}: a line is longer than {LONGEST_LINE:,} characters, so the file is "
                "probably damaged. Export it again."
            )
    if rest:
        yield rest
