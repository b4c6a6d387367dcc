"""What the ids in a plain table stand for."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import fields, openalex, scopus, table, wos
from citeshift_graph.loaders.cells import known
from citeshift_graph.loaders.records import Record
from citeshift_graph.loaders.source import Source

_DECLARED = re.compile(
    r"(?P<doi>(?:doi\W{1,2}|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?10\.\d{4,9}[./%])"
    r"|(?P<pmcid>pmcid\W|pmc\W?\d+(?:\.\d+)?$|https?://\S*/pmc\d)"
    r"|(?P<pmid>pmid\W*\d|pubmed:|https?://\S*pubmed)"
    r"|(?P<openalex>openalex:|https?://openalex\.org/)"
    r"|(?P<wos>(?:wos|isi):\w)"
    r"|(?P<scopus>(?:scopus:)?2-s2\.0-\d)"
    r"|(?P<rounded>\d(?:[.,]\d+)?E\+\d+$)",
    re.IGNORECASE,
)
# Old DOIs hold a semicolon of their own, as in "3.0.CO;2-E", and a spreadsheet's numbers commas.
_BETWEEN_IDS = re.compile(r"(?:[\s|'\"]|,(?!\d{3}\b)|;(?!2-[\w#](?![\w.])))+")
# A column's name may suggest a kind of id that its values do not have.
_SUGGESTED: dict[str, tuple[str, Callable[[str], object]]] = {
    "number": ("pmid", str.isdigit),
    "work": ("openalex", openalex.source_id),
}
_READERS = {
    "pmid": ("pmid", fields.pmid),
    "doi": ("doi", fields.doi),
    "pmcid": ("pmcid", fields.pmcid),
    "openalex": ("source_id", openalex.source_id),
    "wos": ("source_id", wos.source_id),
    "scopus": ("source_id", scopus.source_id),
}


class TableIds:
    """Reads cells as "field=value", with a field of `Record`; "" if the cell holds no id."""

    def __init__(self, source: Source, flaws: Counter[str]) -> None:
        self._source = source
        self._flaws = flaws
        self.own_are_numbers: bool | None = None  # None until an id of the table's own is seen
        self.read = lru_cache(maxsize=1 << 16)(self._read)

    @cached_property
    def _dataset(self) -> str:
        return self._source.own_ids()

    def _read(self, cell: str, declared: str = "") -> str:
        """`declared` is the kind of id that the column's name promises. A cell's own prefix outranks it."""
        cell = table.whole(known(fields.clean(cell)))
        kind = _kind(cell, declared)
        if kind == "rounded":
            raise InputError(
                f"{self._source.name}: a spreadsheet has rounded an id to {cell}. "
                "Go back to the original file, and import its id columns as text."
            )
        if kind:
            field, reader = _READERS[kind]
            if value := reader(cell):
                return f"{field}={value}"
            if cell:
                self._flaws["values ignored because they are not the kind of id that they should be"] += 1
            return ""
        if not cell:
            return ""
        self.own_are_numbers = cell.isdigit() and self.own_are_numbers is not False
        return f"source_id={self._dataset}:{cell}"


def _kind(cell: str, declared: str) -> str:
    kind = (found.lastgroup if (found := _DECLARED.match(cell)) else None) or declared
    if kind in _SUGGESTED:
        kind, fits = _SUGGESTED[kind]
        return kind if fits(cell) else ""
    return kind


def split(cell: str) -> list[str]:
    """The items of a list of ids, with any usual separator or as Python prints it."""
    return [part for part in _BETWEEN_IDS.split(cell[1:-1] if cell.startswith("[") else cell) if part]


def listed(cell: str, declared: str) -> list[str]:
    """The ids of a cell that plainly lists several of one kind; else the cell itself."""
    if cell.isalnum() or not _BETWEEN_IDS.search(cell) or table.whole(cell) != cell:
        return [cell]
    parts = split(cell)
    kind = _kind(parts[0], declared) if parts else ""
    alike = kind in _READERS and all(_kind(p, declared) == kind and _READERS[kind][1](p) for p in parts)
    return parts if alike else [cell]


def record(*ids: str) -> Record:
    """The record of ids that `TableIds` has read. Of two for one field, the first counts."""
    values: dict[str, Any] = {}
    for id_ in ids:
        field, _, value = id_.partition("=")
        values.setdefault(field, value)
    return Record(**values)
