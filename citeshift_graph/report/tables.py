"""A DataFrame as a file or as text."""

import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from citeshift_graph.errors import InputError

SUFFIXES = (".csv", ".json", ".tex", ".xlsx", ".parquet")
_EXCEL_ROWS = 1_048_575
_FORMULA = re.compile(r"^(?=[=+\-@\t\r])")
_LATEX = {character: "\\" + character for character in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "[": "{[}",
}


def suffix_of(path: Path) -> str:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a table's file name must end in one of {', '.join(SUFFIXES)}.")
    return path.suffix.lower()


def write(frame: pd.DataFrame, path: Path) -> None:
    """Writes the format that the file's suffix names."""
    suffix = suffix_of(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if suffix == ".parquet":
        _one_type_a_column(frame).to_parquet(path, index=False)
    elif suffix == ".xlsx":
        if len(frame) > _EXCEL_ROWS:
            raise InputError(f"{path}: {len(frame):,} rows do not fit in Excel. Use .csv or .parquet.")
        as_text = {"options": {"strings_to_formulas": False, "strings_to_urls": False}}
        _flattened(frame).to_excel(path, index=False, engine="xlsxwriter", engine_kwargs=as_text)
    elif suffix == ".json":
        path.write_text(json.dumps(records(frame), ensure_ascii=False, indent=1), encoding="utf-8")
    else:
        path.write_text(csv(frame) if suffix == ".csv" else latex(frame), encoding="utf-8")


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows of plain values, with None for what is unknown."""
    plain = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return json.loads(json.dumps(plain, default=_plain))


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def csv(frame: pd.DataFrame) -> str:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    cells = _flattened(frame)
    for name in cells.select_dtypes(exclude=["number", "bool"]):
        inert = [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in cells[name]]
        cells[name] = pd.Series(inert, index=cells.index, dtype=object)
    return cells.to_csv(index=False, lineterminator="\n")


def latex(frame: pd.DataFrame) -> str:
    """A `tabular` for the booktabs package."""
    escapes = str.maketrans(_LATEX)

    def line(cells: Any) -> str:
        texts = (number(cell) if isinstance(cell, float) else flat(cell).translate(escapes) for cell in cells)
        return " & ".join(texts) + r" \\"

    def column(name: Any) -> str:
        if pd.api.types.is_numeric_dtype(frame[name]):
            return "r"
        return r"p{0.3\linewidth}" if any(len(flat(cell)) > 40 for cell in frame[name].dropna()) else "l"

    body = [line(row.values()) for row in records(frame)]
    head = [
        rf"\begin{{tabular}}{{{''.join(map(column, frame))}}}",
        r"\toprule",
        line(frame.columns),
        r"\midrule",
    ]
    return "\n".join([*head, *body, r"\bottomrule", r"\end{tabular}", ""])


def number(value: float) -> str:
    """Three decimals, but a small p never reads as zero."""
    return f"{value:.1e}" if 0 < abs(value) < 0.001 else f"{value:.3f}"


def flat(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, list | tuple):
        return "; ".join(map(flat, value))
    return json.dumps(value, ensure_ascii=False, default=_plain) if isinstance(value, dict) else str(value)


def _flattened(frame: pd.DataFrame) -> pd.DataFrame:
    cells = frame.copy()
    for name in frame.columns[frame.dtypes == "object"]:
        texts = [flat(cell) if isinstance(cell, list | tuple | dict) else cell for cell in frame[name]]
        cells[name] = pd.Series(texts, index=frame.index, dtype=object)
    return cells


def _one_type_a_column(frame: pd.DataFrame) -> pd.DataFrame:
    """Parquet takes nothing else, so a mixed column becomes text."""
    import pyarrow as pa

    cells = frame.copy()
    for name in frame.columns[frame.dtypes == "object"]:
        try:
            plain = not pa.types.is_struct(pa.array(frame[name], from_pandas=True).type)
        except pa.ArrowException:
            plain = False
        if not plain:
            cells[name] = frame[name].map(flat, na_action="ignore")
    return cells
