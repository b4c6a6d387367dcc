"""Tables, works and sentences as the page stores them: each once, and within a number of bytes."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import pandas as pd

from citeshift_graph.graph.database import Database

Key = TypeVar("Key")
Table = dict[str, list[Any]]

_WORK_BYTES, _QUOTE_BYTES = 200, 40  # about what a work's names take, and a quote without its text
_EXACT = ("p", "q", "trend_p", "trend_q")  # rounding could carry them across the level
_IDS = ("id", "first", "second")


class Quote(NamedTuple):
    """A citing paper, with one of its sentences if it has any."""

    paper: str
    text: str | None = None
    spans: Sequence[tuple[int, int]] = ()  # to highlight, in code points
    section: str | None = None
    self_citation: bool = False


class Pack:
    """Numbers works and sentences as they are first used."""

    def __init__(self) -> None:
        self._works: dict[str, int] = {}
        self._texts: dict[str, int] = {}

    def work(self, work_id: str) -> int:
        return self._works.setdefault(work_id, len(self._works))

    def table(self, frame: pd.DataFrame) -> Table:
        """Ids become the works' numbers, so the names beside them are dropped."""
        columns = {}
        for name, cells in zip(frame.columns, frame.to_numpy(object).T.tolist(), strict=True):
            if name in _IDS:
                columns[name] = list(map(self.work, cells))
            elif name not in ("label", "title", "doi"):
                columns[name] = [_plain(cell, exact=name in _EXACT) for cell in cells]
        return {name: cells for name, cells in columns.items() if any(cell is not None for cell in cells)}

    def quote(self, quote: Quote) -> list[Any]:
        if quote.text is None:
            return [self.work(quote.paper), int(quote.self_citation)]
        text = self._texts.setdefault(quote.text, len(self._texts))
        return [self.work(quote.paper), int(quote.self_citation), text, quote.spans, quote.section]

    def share(self, wishes: Mapping[Key, Sequence[Quote]], room: int) -> dict[Key, list[list[Any]]]:
        """Grants every list its first quote, then its second, and so on while `room` bytes last."""
        granted: dict[Key, list[list[Any]]] = {key: [] for key in wishes}
        waiting, turn = list(wishes), 0
        while waiting := [key for key in waiting if len(granted[key]) == turn < len(wishes[key])]:
            for key in waiting:
                quote = wishes[key][turn]
                if (cost := self._cost(quote)) <= room:
                    room -= cost
                    granted[key].append(self.quote(quote))
            turn += 1
        return granted

    def _cost(self, quote: Quote) -> int:
        new_text = len(quote.text.encode()) if quote.text and quote.text not in self._texts else 0
        return _QUOTE_BYTES + new_text + _WORK_BYTES * (quote.paper not in self._works)

    def size(self) -> int:
        """About the bytes that the works and sentences will take."""
        return _WORK_BYTES * len(self._works) + sum(len(text.encode()) for text in self._texts)

    def texts(self) -> list[str]:
        return list(self._texts)

    def works(self, db: Database) -> Table:
        """By number. A work that a load has removed in the meantime has only its id."""
        ids = list(self._works)
        found = {row["id"]: row for row in db.read("report/works", ids=ids)}
        names = ("label", "title", "year", "doi", "citers", "retracted")
        return {"id": ids} | {name: [found.get(work, {}).get(name) for work in ids] for name in names}


def _plain(cell: Any, exact: bool) -> Any:
    if isinstance(cell, list):
        return cell
    if pd.isna(cell):
        return None
    return float(f"{cell:.5g}") if isinstance(cell, float) and not exact else cell
