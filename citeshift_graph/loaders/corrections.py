"""The analyst's table of pairs that are, or are not, one work."""

from collections.abc import Collection
from pathlib import Path

from citeshift_graph.loaders import table
from citeshift_graph.loaders.fields import clean
from citeshift_graph.loaders.records import Correction

_PAIRS = (("first", "second"), ("id1", "id2"), ("work1", "work2"), ("a", "b"), ("left", "right"))
_VERDICT = ("verdict", "same", "relation", "decision", "correction", "samedifferent", "action")
_SAME = ("same", "yes", "y", "true", "1", "merge")
_DIFFERENT = ("different", "no", "n", "false", "0", "split")


def is_header(columns: Collection[str]) -> bool:
    return any(a in columns and b in columns for a, b in _PAIRS) and any(v in columns for v in _VERDICT)


def read(path: Path) -> list[Correction]:
    """The ids stay as they were typed."""
    source = table.open_source(path)
    with source.stream:
        rows = table.Table(source, is_header, "the columns first, second and verdict (same or different)")
        pair = next(pair for pair in _PAIRS if set(pair) <= set(rows.columns))
        verdict_column = next(name for name in _VERDICT if name in rows.columns)
        corrections: dict[frozenset[str], Correction] = {}
        for row in rows.named():
            first, second, verdict = (table.whole(clean(row[name])) for name in (*pair, verdict_column))
            if not first or not second:
                raise rows.error("a correction needs two ids. Add the other, or remove the row.")
            if verdict.lower() not in _SAME + _DIFFERENT:
                raise rows.error(f'the verdict is "{verdict}". Write same or different.')
            new = Correction(first, second, verdict.lower() in _SAME)
            if corrections.setdefault(frozenset((first, second)), new).same != new.same:
                raise rows.error(f"{first} and {second} are called both same and different. Keep one row.")
        return list(corrections.values())
