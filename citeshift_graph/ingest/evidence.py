"""Reads stored entries, a whole block at a time."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from citeshift_graph.graph.database import Row
from citeshift_graph.identity.entries import Entry
from citeshift_graph.identity.keys import Slot
from citeshift_graph.identity.names import HASH, Name, Ruling, name_of
from citeshift_graph.ingest import rows

Run = Callable[..., list[Row]]  # `Transaction.run` or `Database.read`


class Evidence:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._asked: dict[int, set[int]] = {slot: {0} for slot in (HASH, *Slot)}
        self.entries: dict[int, Entry] = {}
        self.verdicts: dict[int, rows.Verdict] = {}

    def gather(self, names: Iterable[tuple[int, int]]) -> None:
        """Adds every stored entry that these names lead to, through any chain of shared keys."""
        while found := self._fetch(names):
            names = [name for entry in found for name in enumerate(entry.keys)]

    def named(self, name: Name) -> list[Entry]:
        self.gather([name])
        return [entry for entry in self.entries.values() if name.fits(entry)]

    def _fetch(self, names: Iterable[tuple[int, int]]) -> list[Entry]:
        wanted: dict[int, list[int]] = {slot: [] for slot in self._asked}
        for slot, key in names:
            if key not in self._asked[slot]:
                self._asked[slot].add(key)
                wanted[slot].append(key)
        if not any(wanted.values()):
            return []
        parameters: dict[str, Any] = dict(zip(("hash", *rows.KEY_COLUMNS), wanted.values(), strict=True))
        found = []
        for stored in self._run("load/records", **parameters)[0]["records"]:
            if stored["hash"] not in self.entries:
                entry, self.verdicts[stored["hash"]] = rows.stored_entry(stored)
                self.entries[entry.hash] = entry
                self._asked[HASH].add(entry.hash)
                found.append(entry)
        return found


def names_of(entries: Iterable[Entry]) -> list[tuple[int, int]]:
    """An entry with a key is found by it, so only the others are asked for by hash."""
    return [
        name
        for entry in entries
        for name in (enumerate(entry.keys) if any(entry.keys) else [(HASH, entry.hash)])
    ]


def stored_rulings(run: Run) -> list[Ruling]:
    return [
        Ruling(name_of(row["first"]), name_of(row["second"]), row["same"]) for row in run("load/corrections")
    ]


def ruled_names(rulings: Sequence[Ruling]) -> list[Name]:
    return [name for ruling in rulings for name in (ruling.first, ruling.second)]
