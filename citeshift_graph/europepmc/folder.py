"""The folder that a download fills. Every file that `load` sees in it is whole."""

import csv
import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from citeshift_graph.errors import InputError
from citeshift_graph.europepmc.service import Hit
from citeshift_graph.loaders import table

_ID_COLUMNS = ("pmid", "pmcid", "doi")


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._headings = path / "mesh-headings"
        self._asked = path / ".asked"
        parts = list(self._headings.glob("part-*.csv"))
        self._last_part = max((int(part.stem[5:]) for part in parts if part.stem[5:].isdecimal()), default=0)
        self.with_headings = {
            id_
            for part in parts
            for row in table.read_rows(part, _ID_COLUMNS)
            for id_ in map(row.get, _ID_COLUMNS)
            if id_
        }

    def has_article(self, pmcid: str) -> bool:
        return (self._path / f"{pmcid}.xml").exists()

    def add_article(self, pmcid: str, jats: bytes) -> None:
        _write_whole(self._path / f"{pmcid}.xml", jats)

    def add_headings(self, hits: Iterable[Hit]) -> None:
        """One more table, so that no file is ever rewritten or left half appended to."""
        rows = []
        for hit in hits:
            ids = hit.pmid, hit.pmcid, hit.doi
            if hit.headings and any(ids) and not self.with_headings.issuperset(filter(None, ids)):
                self.with_headings.update(filter(None, ids))
                rows += [(*ids, heading.name, "Y" if heading.major else "N") for heading in hit.headings]
        if rows:
            text = io.StringIO()
            csv.writer(text, lineterminator="\n").writerows([(*_ID_COLUMNS, "descriptor", "major"), *rows])
            self._headings.mkdir(exist_ok=True)
            self._last_part += 1
            _write_whole(self._headings / f"part-{self._last_part:05}.csv", text.getvalue().encode())

    def asked(self) -> set[str]:
        """The ids that an interrupted run has already asked about."""
        return (
            set(self._asked.read_text("utf-8", "replace").split("\n")[:-1]) if self._asked.exists() else set()
        )

    def note_asked(self, ids: Iterable[str]) -> None:
        with self._asked.open("a", encoding="utf-8") as log:
            log.writelines(f"{id_}\n" for id_ in ids)

    def forget_asked(self) -> None:
        """NLM goes on indexing, so the next run asks again about articles that had no headings."""
        self._asked.unlink(missing_ok=True)


@contextmanager
def opened(path: Path) -> Iterator[Folder]:
    try:
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path / ".lock", timeout=0):
            yield Folder(path)
    except Timeout:
        raise InputError(
            f"Another fetch is writing to {path}. Wait for it, or choose another folder."
        ) from None
    except OSError as error:
        raise InputError(
            f"{path} cannot be written as a folder ({error.strerror}). Check the path, its permissions and "
            "the free space, then run the same command: what has been downloaded is kept."
        ) from None


def _write_whole(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.part")  # `load` skips hidden files.
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
