"""A table as it was saved: named columns of text, and the line that each row came from."""

import re
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from localregret.errors import InputError

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 5_000_000, 1000, 50_000_000
MAX_SUBHEADINGS = 4
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|average|mean):?")
# This matches the start of a number or a date, but not of a unit such as [1/s] or m2.
_NUMBER = re.compile(r"[^\w\[(]*\d(?!/[^\W\d])|\(\W?[\d.,]+\)")


@dataclass(frozen=True)
class RawTable:
    names: list[str]
    columns: list[pa.ChunkedArray]
    lines: NDArray[np.int64]
    separator: str = ""
    not_features: dict[int, str] = field(default_factory=dict)
    """By column, why Parquet's own description makes it no feature: it is the index, or of a type such as a list."""

    def place(self, row: int) -> str:
        return f"{'line' if self.separator else 'row'} {self.lines[row]}"

    def only(self, rows: NDArray[np.intp]) -> "RawTable":
        return replace(self, columns=[column.take(rows) for column in self.columns], lines=self.lines[rows])

    def _split(self, kept: slice, dropped: range) -> tuple["RawTable", list[str]]:
        rest = replace(self, columns=[column[kept] for column in self.columns], lines=self.lines[kept])
        return rest, [self.place(row) for row in dropped]

    def without_subheadings(self) -> tuple["RawTable", list[str]]:
        """The table without the rows of units or tickers between its header and its numbers, and where those were."""
        rows = zip(*(column[: MAX_SUBHEADINGS + 1].to_pylist() for column in self.columns), strict=True)
        has_number = [any(_NUMBER.match(cell or "") for cell in row) for row in rows]
        first = has_number.index(True) if self.separator and any(has_number) else 0
        return self._split(slice(first, None), range(first))

    def without_totals(self) -> tuple["RawTable", list[str]]:
        """The table without a spreadsheet's closing rows of sums, and where those were."""
        rows = len(self.lines)
        while rows and any(_is_lone_total(column[:rows]) for column in self.columns):
            rows -= 1
        return self._split(slice(rows), range(rows, len(self.lines)))


def _is_lone_total(column: pa.ChunkedArray) -> bool:
    """Whether the last cell says "total" or the like. If an earlier cell says so too, it is a category."""
    return (
        bool(_TOTAL.fullmatch(fold(column[-1].as_py() or ""))) and column.index(column[-1]).as_py() == len(column) - 1
    )


def fold(name: str) -> str:
    """The form in which names are compared, whatever their letter case and spacing."""
    return " ".join(name.split()).casefold()


def is_number_or_date(cell: str) -> bool:
    """Whether it has digits and no letter."""
    return any(map(str.isdigit, cell)) and not any(map(str.isalpha, cell))


def require_size(rows: int, columns: int) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"the table has {count:,} {what}, past the limit of {limit:,}. Keep fewer {what}")
