"""The objects of a JSON file of any size: one array, JSON Lines, or objects back to back."""

import json
import re
from collections.abc import Iterator
from typing import Any

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import text
from citeshift_graph.loaders.cells import plain
from citeshift_graph.loaders.source import Source

LARGEST_OBJECT = 1 << 27
Object = dict[str, Any]

_BETWEEN = re.compile(r"[\s,\[\]\ufeff]*")
_MONGO_NUMBER = re.compile(r"NumberInt\((-?\d+)\)")  # AMiner's v13 is a dump from MongoDB's shell.
_LONGEST_TOKEN = 32
_DECODER = json.JSONDecoder(strict=False)


def head(source: Source) -> str:
    """The first of the text if it begins as JSON does, else ""."""
    start = text.head_text(source.head, text.UNICODE)
    return start if start.startswith("{", _skip(start, 0)) else ""


def _skip(buffer: str, position: int) -> int:
    between = _BETWEEN.match(buffer, position)
    return between.end() if between else position


def objects(source: Source) -> Iterator[Object]:
    buffer, count = "", 0
    for block in text.blocks(source, text.UNICODE):
        buffer = _MONGO_NUMBER.sub(r"\1", buffer + block)
        position = 0
        while (position := _skip(buffer, position)) < len(buffer):
            try:
                value, position = _DECODER.raw_decode(buffer, position)
            except json.JSONDecodeError as error:
                if error.pos > len(buffer) - _LONGEST_TOKEN or error.msg.startswith("Unterminated"):
                    break  # The rest of the object is in the next block.
                raise _damaged(source, count, f"is not valid JSON ({error.msg})") from None
            except (RecursionError, ValueError):
                raise _damaged(source, count, "is nested too deeply or holds an endless number") from None
            count += 1
            if isinstance(value, dict):
                yield value
        buffer = buffer[position:]
        if len(buffer) > LARGEST_OBJECT:
            raise InputError(
                f"{source.name}: one JSON object is larger than the limit of {LARGEST_OBJECT >> 20} MB. "
                "Save the records as an array, or one a line."
            )
    if buffer:
        raise _damaged(source, count, "is cut short")


def _damaged(source: Source, count: int, problem: str) -> InputError:
    return InputError(f"{source.name}: record {count + 1:,} {problem}. Download or export the file again.")


def string(value: Any) -> str:
    """A string or a whole number as clean text. Dumps hold nulls and other types in any field."""
    if isinstance(value, str):
        return plain(value)
    whole = type(value) is int or (type(value) is float and value.is_integer())
    return str(int(value)) if whole else ""


def array(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def member(value: Any, *path: str) -> Any:
    """What stands at a path of keys, or None."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value
