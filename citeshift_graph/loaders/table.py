"""Delimited tables, however they were saved.

The header is the first line that names the wanted columns, and it shows the separator.
"""

import csv
import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from citeshift_graph.errors import InputError
from citeshift_graph.loaders import text
from citeshift_graph.loaders.source import Source

SEPARATORS = "\t,;|"
LINES_ABOVE_HEADER = 30
HeaderTest = Callable[[Collection[str]], bool]

csv.field_size_limit(text.LONGEST_LINE)
_NOT_IN_NAME = re.compile(r"[\W_]+")
_FORMATTED_NUMBER = re.compile(r"(\d{1,20}|\d{1,3}(?:[,.'\s]\d{3}){1,5})(?:[.,]00?)?")
_EXPONENT = re.compile(r"(\d)(?:[.,]|(?=E))(\d{0,20})E\+(\d\d)", re.IGNORECASE)


class Header(NamedTuple):
    columns: list[str]  # as `column_name` spells them
    separator: str
    line: str
    line_number: int


def column_name(cell: str) -> str:
    """Lower-case letters and digits only: "PubMed ID" is "pubmedid"."""
    return _NOT_IN_NAME.sub("", cell).lower()


def whole(cell: str) -> str:
    """Undoes a spreadsheet's formats for 1234, such as 1234.0, 1,234 and 1.234E+03, if no digit is lost."""
    if not cell[:1].isdecimal() or (cell.isascii() and cell.isdecimal()):
        return cell
    if found := _FORMATTED_NUMBER.fullmatch(cell):
        return "".join(str(int(digit)) for digit in found[1] if digit.isdecimal())
    if (found := _EXPONENT.fullmatch(cell)) and len(found[2]) == int(found[3]):
        return found[1] + found[2]
    return cell


def _find_header(lines: Iterable[str], is_header: HeaderTest) -> Header | None:
    for number, line in enumerate(islice(lines, LINES_ABOVE_HEADER), 1):
        for separator in sorted(SEPARATORS, key=line.count, reverse=True):
            columns = [column_name(cell) for cell in _cells(line, separator)]
            if is_header(columns):
                return Header(columns, separator, line, number)
    return None


def header_of(source: Source, is_header: HeaderTest) -> Header | None:
    """Looks for the header in the source's first bytes, and leaves its stream alone."""
    return _find_header(text.head_text(source.head).split("\n", LINES_ABOVE_HEADER), is_header)


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


class Table:
    """The rows under a header, read once and in order.

    Cells are stripped, short rows are filled with "", and empty rows are skipped. A row that is wider
    than the header is refused, since its cells may have slipped, unless the caller takes `wide_rows`.
    `quoted=False` says that quotation marks between tabs are text, unless the header itself is quoted.
    `stray_quotes` says that a line with all its cells is a row, even if it leaves a quotation mark open.
    """

    def __init__(
        self,
        source: Source,
        is_header: HeaderTest,
        wanted: str,
        quoted: bool = True,
        wide_rows: bool = False,
        stray_quotes: bool = False,
    ) -> None:
        self._lines = text.lines(source)
        header = _find_header(self._lines, is_header)
        if header is None:
            raise InputError(
                f"{source.name}: none of the first {LINES_ABOVE_HEADER} lines is a header with {wanted}. "
                "Put those names above the columns, and save the table as CSV or TSV."
            )
        self.columns = header.columns
        self.line_number = header.line_number  # where the latest row starts
        self._name = source.name
        self._header = header
        self._quoted = quoted or header.separator != "\t" or '"' in header.line
        self._wide_rows = wide_rows
        self._stray_quotes = stray_quotes
        self._put_back: deque[str] = deque()
        self._further_lines = 0

    def named(self) -> Iterator[dict[str, str]]:
        """The rows by column name. Of two columns with one name, the first counts."""
        places = {name: self.columns.index(name) for name in self.columns}.items()
        return ({name: row[at] for name, at in places} for row in self)

    def index(self, *names: str) -> int | None:
        """The position of the first of these columns that the table has."""
        return next((self.columns.index(name) for name in names if name in self.columns), None)

    def error(self, problem: str) -> InputError:
        return InputError(f"{self._name}, line {self.line_number:,}: {problem}")

    def __iter__(self) -> Iterator[list[str]]:
        separator, width = self._header.separator, len(self.columns)
        header_line = self._header.line
        while (line := self._next_line()) is not None:
            self.line_number += 1 + self._further_lines
            self._further_lines = 0
            # Files that were joined repeat their header; text copied from a page keeps its fence.
            if line.lstrip("\ufeff") == header_line or line == "```":
                continue
            cells = self._quoted_row(line) if self._quoted and '"' in line else line.split(separator)
            row = [cell.strip() for cell in cells]
            if not any(row):
                continue
            if len(row) < width:
                row += [""] * (width - len(row))
            elif len(row) > width and any(row[width:]) and not self._wide_rows:
                raise self.error(
                    f"the row has {len(row)} cells and the header has {width}. "
                    f"Put quotation marks around any value that holds {separator!r}."
                )
            yield row

    def _next_line(self) -> str | None:
        return self._put_back.popleft() if self._put_back else next(self._lines, None)

    def _quoted_row(self, line: str) -> list[str]:
        """A row with quotation marks. A stray one is text, and never swallows the rows that follow."""
        separator, width = self._header.separator, len(self.columns)
        further: list[str] = []

        def continued() -> Iterator[str]:
            yield line + "\n"
            while (more := self._next_line()) is not None:
                further.append(more)
                yield more + "\n"

        try:
            row = next(csv.reader(continued(), delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            row = []
        if len(row) != width or (further and self._stray_quotes):
            plain = line.split(separator)
            fits = len(plain) >= width and not any(plain[width:])
            if not row or (fits and (separator == "\t" or further)):
                self._put_back.extendleft(reversed(further))
                return plain if fits else self._loosely_quoted_row(line, left_open=bool(further))
        self._further_lines = len(further)
        return row

    def _loosely_quoted_row(self, line: str, left_open: bool) -> list[str]:
        row = _cells(line, self._header.separator)
        if left_open and len(row) < len(self.columns):
            raise self.error("a quotation mark is never closed. Close it, or remove it.")
        return row


def open_source(path: Path) -> Source:
    """A file that the user named as a table. The caller closes its stream."""
    try:
        stream = path.open("rb")
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None
    return Source(str(path), stream, b"", remark=lambda _: None, own_ids=lambda: path.stem)


def read_rows(
    path: Path, columns: Sequence[str], optional: Sequence[str] = (), quoted: bool = True
) -> list[dict[str, str]]:
    """A small table, as one dict a row, with `columns` and those of `optional` that it has."""
    names = {column_name(name) for name in columns}
    source = open_source(path)
    with source.stream:
        table = Table(source, names.issubset, "the columns " + ", ".join(columns), quoted)
        places = {name: table.index(column_name(name)) for name in (*columns, *optional)}
        return [{name: row[at] for name, at in places.items() if at is not None} for row in table]
