"""A table as it was saved: named columns of cells, and the line that each row came from."""

import csv
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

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

    def place(self, row: int) -> str:
        return f"{'line' if self.separator else 'row'} {self.lines[row]}"

    def without_totals(self) -> tuple["Sheet", list[str]]:
        """The sheet without a spreadsheet's closing rows of sums, and where those were."""
        rows = len(self.lines)
        texts = [column for column in self.columns if pa.types.is_string(column.type)]
        # A label that earlier rows use too is a category.
        while rows and any(_is_lone_total(column[:rows]) for column in texts):
            rows -= 1
        kept = replace(self, columns=[column[:rows] for column in self.columns], lines=self.lines[:rows])
        return kept, [self.place(row) for row in range(rows, len(self.lines))]


def _is_lone_total(column: pa.ChunkedArray) -> bool:
    return (
        bool(_TOTAL.fullmatch(fold(column[-1].as_py() or ""))) and column.index(column[-1]).as_py() == len(column) - 1
    )


def fold(name: str) -> str:
    return " ".join(name.split()).casefold()


def read_sheet(path: Path, target: str) -> Sheet:
    """The target's name tells the header from any title above it."""
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path.name} is past the limit of 2 GiB")
    try:
        return _read_parquet(path) if path.suffix.lower() in (".parquet", ".pq") else _read_text(path, target)
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not UTF-8 text. Save it as CSV UTF-8, or as .parquet") from None
    except pa.ArrowException as error:
        raise InputError(f"cannot read {path.name}: {error}") from None


def _require_size(rows: int, columns: int) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"the table has {count:,} {what}, past the limit of {limit:,}")


def _read_parquet(path: Path) -> Sheet:
    file = pq.ParquetFile(path)
    _require_size(file.metadata.num_rows, file.metadata.num_columns)
    table = file.read()
    return Sheet(table.column_names, table.columns, np.arange(1, table.num_rows + 1))


def _find_header(path: Path, target: str) -> tuple[str, int, list[str]]:
    """The separator, the header's last line and its names: the fullest early row that names the target."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        head = list(itertools.islice(file, _HEAD_LINES))
    if any("\0" in line for line in head):
        raise InputError(f"{path.name} holds NUL bytes, so it is not UTF-8 text. Save it as CSV UTF-8")
    rows = []
    for separator in SEPARATORS:
        reader = csv.reader(head, delimiter=separator, skipinitialspace=True)
        try:
            rows += [(separator, reader.line_num, [cell.strip() for cell in row]) for row in reader if any(row)]
        except csv.Error as error:
            raise InputError(f"{path.name}, line {reader.line_num}: {error}") from None
    if not rows:
        raise InputError(f"{path.name} is empty")
    named = [row for row in rows if fold(target) in map(fold, row[2])]
    # With one column, a title can equal the header, and is then the earlier of the two.
    best = max(named or rows, key=lambda row: (sum(map(bool, row[2])), row[1] if len(row[2]) == 1 else 0))
    if not named:
        seen = ", ".join(best[2][:20])[:300]
        raise InputError(f"{path.name} has no column called {target!r}. Its header seems to be: {seen}")
    return best


def _read_text(path: Path, target: str) -> Sheet:
    separator, header_line, names = _find_header(path, target)
    with path.open("rb") as raw:
        lines = sum(block.count(b"\n") for block in iter(lambda: raw.read(2**22), b""))
    _require_size(lines - header_line, len(names))
    chunks: list[list[pa.Array]] = [[] for _ in names]
    numbers: list[int] = []
    records = _records(path, separator, header_line, names)
    while batch := list(itertools.islice(records, _CHUNK_CELLS // len(names))):
        found, rows = zip(*batch, strict=True)
        numbers += found
        for chunk, cells in zip(chunks, zip(*rows, strict=True), strict=True):
            chunk.append(pa.array(cells, pa.string()))
    _require_size(len(numbers), len(names))
    return Sheet(names, [pa.chunked_array(chunk, pa.string()) for chunk in chunks], np.array(numbers), separator)


def _records(path: Path, separator: str, header_line: int, names: list[str]) -> Iterator[tuple[int, list[str]]]:
    width = len(names)
    named = max(index for index, name in enumerate(names, start=1) if name)
    with path.open(encoding="utf-8-sig", newline="") as file:
        body = itertools.islice(file, header_line, None)
        reader = csv.reader(body, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                if not any(map(str.strip, row)):
                    continue
                line = header_line + reader.line_num
                if len(row) != width:
                    if len(row) < named or any(map(str.strip, row[width:])):
                        raise InputError(
                            f"{path.name}, line {line}: {len(row)} cell(s), but the header has {named}. "
                            f"It begins {separator.join(row)[:60]!r}"
                        )
                    row = (row + [""] * width)[:width]
                yield line, row
        except csv.Error as error:
            raise InputError(f"{path.name}, line {header_line + reader.line_num}: {error}; check the quotes") from None
