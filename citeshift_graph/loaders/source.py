"""What every loader is given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import BinaryIO


@dataclass(frozen=True)
class Source:
    """One file, or one member of an archive, already decompressed."""

    name: str  # as messages should show it, such as "2019.tar.xz/a.xml"
    stream: BinaryIO  # at its start; not always seekable
    head: bytes  # its first bytes, by which formats are recognised
    remark: Callable[[str], None]  # tells the user of something that does not stop the file from loading
    own_ids: Callable[[], str]  # the data set that a plain table's own ids belong to
    dataset: str | None = None  # the data set's name, if the user gave one
    all_sentences: bool = False
