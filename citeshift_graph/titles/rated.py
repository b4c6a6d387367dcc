"""Files of word pairs or title pairs that people have rated."""

import csv
import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import table
from citeshift_graph.progress import Progress
from citeshift_graph.titles.words import LONGEST_TEXT

_ITEMS = ("word", "w", "term", "title", "sentence", "sent", "s", "text")
_PAIR_COLUMNS = [(item + one, item + other) for item in _ITEMS for one, other in ("12", "ab")]
_RATING = re.compile(
    r"score|rating|similarity|sim|relatedness(score)?|humanmean|human|mean|gold|label|simlex\d*"
)
_WANTED = "two columns such as word1 and word2 (or title1, sentence1), and one named score"
_UNRATED = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_FEWEST_PAIRS = 3
_HEAD_BYTES = 1 << 16


@dataclass(frozen=True)
class Benchmark:
    name: str
    first: list[str]
    second: list[str]
    ratings: np.ndarray


def _named_columns(columns: Collection[str]) -> list[str] | None:
    """The pair's columns and the rating's, which may have any name if there is no other."""
    pair = next((pair for pair in _PAIR_COLUMNS if set(pair) <= set(columns)), None)
    others = [name for name in columns if name and name not in (pair or ())]
    ratings = ["score"] if "score" in others else list(filter(_RATING.fullmatch, others)) or others
    return [*pair, *ratings] if pair and len(ratings) == 1 else None


def _is_named(columns: Collection[str]) -> bool:
    return _named_columns(columns) is not None


def _is_bare_row(columns: Collection[str]) -> bool:
    """The classic benchmarks have no header: two words and a number."""
    return [cell.isdigit() for cell in columns] == [False, False, True]


def _unquoted(cell: str) -> str:
    """Published TSV files have stray quotation marks, so only a spreadsheet's quoting of a cell is undone."""
    return match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell


def _rows(path: Path) -> Iterator[tuple[table.Table, list[str]]]:
    source = table.open_source(path)
    with source.stream:
        source = replace(source, head=source.stream.read(_HEAD_BYTES))
        source.stream.seek(0)
        bare = None if table.header_of(source, _is_named) else table.header_of(source, _is_bare_row)
        rows = table.Table(source, _is_bare_row if bare else _is_named, _WANTED, quoted=False)
        places = [rows.columns.index(name) for name in _named_columns(rows.columns) or ()] or range(3)
        first_row = csv.reader([bare.line], delimiter=bare.separator, skipinitialspace=True) if bare else ()
        for row in chain(first_row, rows):
            yield rows, [_unquoted(row[place].strip()) for place in places]


def _rating(cell: str) -> float:
    try:
        return float(cell.replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        return math.nan


def read(path: Path, progress: Progress) -> Benchmark:
    firsts, seconds, ratings, unrated = [], [], [], 0
    for rows, (first, second, cell) in _rows(path):
        if not cell and any(text.startswith('"') and text.count('"') % 2 for text in (first, second)):
            raise rows.error("a text runs over several lines. Put it on one.")
        if cell.lower() in _UNRATED:
            unrated += 1
        elif not math.isfinite(rating := _rating(cell)):
            raise rows.error(
                f"the rating {cell[:40]!r} is not a number. Correct it, or leave the cell empty."
            )
        elif not (first and second):
            raise rows.error("one half of the pair is empty. Fill it in, or remove the row.")
        elif max(len(first), len(second)) > LONGEST_TEXT:
            raise rows.error(f"a text is longer than {LONGEST_TEXT:,} characters. Give titles or sentences.")
        else:
            firsts.append(first)
            seconds.append(second)
            ratings.append(rating)
    if unrated:
        progress.say(f"{path}: rows with no rating, left out: {unrated:,}.")
    if len(ratings) < _FEWEST_PAIRS or len(set(ratings)) == 1:
        raise InputError(
            f"{path}: a correlation needs {_FEWEST_PAIRS} or more rated pairs, not all rated the same, and "
            f"this file has {len(ratings):,}. Add pairs."
        )
    return Benchmark(path.stem, firsts, seconds, np.array(ratings))


def read_all(paths: Sequence[Path], progress: Progress) -> list[Benchmark]:
    """Each is named after its file, or by its whole path where two files have one name."""
    if not paths:
        raise InputError("Name at least one file of rated pairs.")
    benchmarks = {path: read(path, progress) for path in dict.fromkeys(paths)}
    names = Counter(benchmark.name for benchmark in benchmarks.values())
    return [b if names[b.name] == 1 else replace(b, name=str(path)) for path, b in benchmarks.items()]
