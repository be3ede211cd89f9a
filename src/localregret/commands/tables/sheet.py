"""A table as it was saved: named columns of text, and the line that each row came from."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from localregret.errors import InputError

MAX_ROWS, MAX_COLUMNS, MAX_CELLS, MAX_BYTES = 5_000_000, 1000, 50_000_000, 2**31
SEPARATORS = ";\t,|"
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|average|mean):?")
_HEAD_LINES, _CHUNK_CELLS = 200, 2**18


@dataclass(frozen=True)
class Sheet:
    names: list[str]
    columns: list[pa.ChunkedArray]
    lines: NDArray[np.int64]
    separator: str = ""
    unreadable: dict[int, str] = field(default_factory=dict)
    """By column, a type of Parquet's that is neither numbers nor text. Its cells are empty."""

    def place(self, row: int) -> str:
        return f"{'line' if self.separator else 'row'} {self.lines[row]}"

    def without_totals(self) -> tuple["Sheet", list[str]]:
        """The sheet without a spreadsheet's closing rows of sums, and where those were."""
        rows = len(self.lines)
        # A label that earlier rows use too is a category.
        while rows and any(_is_lone_total(column[:rows]) for column in self.columns):
            rows -= 1
        kept = replace(self, columns=[column[:rows] for column in self.columns], lines=self.lines[:rows])
        return kept, [self.place(row) for row in range(rows, len(self.lines))]


def _is_lone_total(column: pa.ChunkedArray) -> bool:
    return (
        bool(_TOTAL.fullmatch(fold(column[-1].as_py() or ""))) and column.index(column[-1]).as_py() == len(column) - 1
    )


def fold(name: str) -> str:
    return " ".join(name.split()).casefold()


def is_figure(cell: str) -> bool:
    """Digits and no letter, as in a number or a date."""
    return any(map(str.isdigit, cell)) and not any(map(str.isalpha, cell))


def read_sheet(path: Path, target: str, encoding: str) -> Sheet:
    """The target's name tells the header from any title above it."""
    try:
        data = _read_bytes(path)
        if path.suffix.lower() in (".parquet", ".pq"):
            return _read_parquet(data)
        return _read_text(path.name, data, target, encoding)
    except UnicodeError:
        raise InputError(
            f"{path.name} is not {encoding} text. Name its encoding, as in --encoding cp1252, latin-1 or utf-16, "
            "or save it as CSV UTF-8"
        ) from None
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"cannot read {path.name}: {error}") from None


def _read_bytes(path: Path) -> bytes:
    """In one pass, which is all that a pipe allows. Arrow unpacks a file by its suffix, but cannot open a pipe."""
    data = io.BytesIO()
    with pa.input_stream(path if path.is_file() else path.open("rb")) as stream:
        while data.write(stream.read(2**22)):
            if data.tell() > MAX_BYTES:
                raise InputError(f"{path.name} is past the limit of 2 GiB")
    return data.getvalue()


def _require_size(rows: int, columns: int) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"the table has {count:,} {what}, past the limit of {limit:,}")


def _read_parquet(data: bytes) -> Sheet:
    file = pq.ParquetFile(pa.BufferReader(data))
    _require_size(file.metadata.num_rows, file.metadata.num_columns)
    table = file.read()
    described = (table.schema.pandas_metadata or {}).get("columns", [])
    periods = {about.get("field_name") for about in described if str(about["numpy_type"]).startswith("period")}
    columns, unreadable = [], {}
    for index, (name, column) in enumerate(zip(table.column_names, table.columns, strict=True)):
        if name in periods:  # stored as a count of days or months; only the order of dates is used
            column = column.cast(pa.int64()).cast(pa.timestamp("us"))
        try:
            columns.append(column.cast(pa.string()))
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            columns.append(pa.chunked_array([pa.nulls(len(column), pa.string())]))
            unreadable[index] = str(column.type)[:40]
    return Sheet(table.column_names, columns, np.arange(1, table.num_rows + 1), unreadable=unreadable)


class _Row(NamedTuple):
    separator: str
    last_line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def has(self, name: str) -> bool:
        return fold(name) in map(fold, self.cells)

    @property
    def is_data(self) -> bool:
        """Only numbers and dates, which do not count upwards as the names 0, 1, 2 do."""
        cells = list(filter(None, self.cells))
        counts = all(map(str.isdecimal, cells)) and cells == sorted(set(cells), key=float)
        return not counts and all(map(is_figure, cells))


def _find_header(file: str, head: list[str], target: str) -> _Row:
    """The fullest early row that names the target."""
    rows = []
    for separator in SEPARATORS:
        reader = csv.reader(head, delimiter=separator, skipinitialspace=True)
        try:
            rows += [_Row(separator, reader.line_num, [cell.strip() for cell in row]) for row in reader if any(row)]
        except csv.Error as error:
            raise InputError(f"{file}, line {reader.line_num}: {error}") from None
    if not rows:
        raise InputError(f"{file} is empty")
    named = [row for row in rows if row.has(target)]
    # With one column, a title can equal the header, and is then the earlier of the two.
    header = max(named or rows, key=lambda row: (row.filled, row.last_line * bool(named and len(row.cells) == 1)))
    rows = [row for row in rows if row.separator == header.separator]
    if is_figure(target):  # a name such as 3 turns up in the data too, so only the first full row will do
        header = next((row for row in rows if 2 * row.filled > header.filled), header)
    if header.is_data or not header.has(target):
        raise InputError(
            f"{file} has no column called {target!r}. Its header seems to be: {', '.join(header.cells[:20])[:300]}. "
            "Commas, semicolons, tabs or bars must separate the columns. If that is a row of data, add a header"
        )
    body = [row.cells for row in rows if row.last_line > header.last_line and row.filled]
    # R gives no name to its column of row names, which it quotes. A bare decimal comma adds a cell too.
    is_longer = {len(cells) for cells in body} == {len(header.cells) + 1} and any(cells[-1] for cells in body)
    if is_longer and (header.separator != "," or head[header.last_line].startswith('"')):
        return header._replace(cells=["", *header.cells])
    return header


def _read_text(file: str, data: bytes, target: str, encoding: str) -> Sheet:
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding, newline="")
    except LookupError:
        raise InputError(f"--encoding {encoding} is not known. Usual ones are cp1252, latin-1 and utf-16") from None
    head = [line.removeprefix("\ufeff") for line in itertools.islice(text, _HEAD_LINES)]
    if any("\0" in line for line in head):
        raise UnicodeError
    header = _find_header(file, head, target)
    names = header.cells
    _require_size(data.count(b"\n") - header.last_line, len(names))
    chunks: list[list[pa.Array]] = [[] for _ in names]
    numbers: list[int] = []
    records = _records(file, itertools.chain(head[header.last_line :], text), header)
    while batch := list(itertools.islice(records, _CHUNK_CELLS // len(names))):
        found, rows = zip(*batch, strict=True)
        numbers += found
        for chunk, cells in zip(chunks, zip(*rows, strict=True), strict=True):
            chunk.append(pa.array(cells, pa.string()))
    _require_size(len(numbers), len(names))
    columns = [pa.chunked_array(chunk, pa.string()) for chunk in chunks]
    return Sheet(names, columns, np.array(numbers), header.separator)


def _records(file: str, body: Iterable[str], header: _Row) -> Iterator[tuple[int, list[str]]]:
    separator, header_line, names = header
    width = len(names)
    named = max(index for index, name in enumerate(names, start=1) if name)
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for row in reader:
            if not any(map(str.strip, row)):
                continue
            line = header_line + reader.line_num
            if len(row) != width:
                if len(row) < named or any(map(str.strip, row[width:])):
                    raise InputError(
                        f"{file}, line {line}: {len(row)} cell(s), but the header has {named}. "
                        f"It begins {separator.join(row)[:60]!r}. If it is a note, delete the line. "
                        f"Otherwise give each cell a name in the header, and quote any cell that holds {separator!r}"
                    )
                row = (row + [""] * width)[:width]
            yield line, row
    except csv.Error as error:
        raise InputError(f"{file}, line {header_line + reader.line_num}: {error}; check the quotes") from None
