"""Tables on stdout."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from citeshift_graph.errors import InputError
from citeshift_graph.report import tables

_NARROWEST_TEXT = 14


def show(result: pd.DataFrame | Mapping[str, pd.DataFrame], style: str | None, output: Path | None) -> None:
    if output:
        if not isinstance(result, pd.DataFrame):
            raise InputError("This answer has several tables. Use --format json in place of --output.")
        tables.write(result, output)
        return
    parts = {"": result} if isinstance(result, pd.DataFrame) else result
    if style == "json":
        rows = [
            ({"table": title} if title else {}) | row
            for title in parts
            for row in tables.records(parts[title])
        ]
        print(json.dumps(rows, ensure_ascii=False, indent=1))
    elif style == "csv":
        whole = result if isinstance(result, pd.DataFrame) else _stacked(parts)
        sys.stdout.write(tables.csv(whole))
    else:
        for title, frame in parts.items():
            if title and not frame.empty:
                print(f"\n{title}")
            if not frame.empty:
                _print_table(frame)


def _stacked(parts: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    exact = {title: frame.astype(object) for title, frame in parts.items()}
    return pd.concat(exact, names=["table"]).reset_index(level="table")


def _print_table(frame: pd.DataFrame) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    names = [str(name) for name in frame.columns]
    cells = [[_cell(value) for value in row.values()] for row in tables.records(frame)]
    numeric = [pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes]
    widths = [max(len(row[column]) for row in [names, *cells]) for column in range(len(names))]
    if not sys.stdout.isatty():
        for row in [names, *cells]:
            aligned = (c.rjust(w) if n else c.ljust(w) for c, w, n in zip(row, widths, numeric, strict=True))
            print("  ".join(aligned).rstrip())
        return
    console = Console()
    whole = [number or name == "id" for number, name in zip(numeric, names, strict=True)]
    least = sum((w if keep else min(w, _NARROWEST_TEXT)) + 2 for w, keep in zip(widths, whole, strict=True))
    if least > console.width:
        # Too many columns for this terminal: one card a row, so that no number is cut.
        for row in cells:
            card = Table.grid(padding=(0, 2))
            card.add_column(style="bold", no_wrap=True)
            card.add_column(overflow="fold")
            for name, cell in zip(names, row, strict=True):
                if cell:
                    card.add_row(Text(name), Text(cell))
            console.print(card, "")
        return
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, padding=(0, 1, 0, 0))
    for name, number, keep in zip(names, numeric, whole, strict=True):
        table.add_column(Text(name), justify="right" if number else "left", no_wrap=keep, overflow="fold")
    for row in cells:
        table.add_row(*map(Text, row))
    console.print(table)


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return tables.number(value)
    return "".join(letter if letter.isprintable() else " " for letter in tables.flat(value))
