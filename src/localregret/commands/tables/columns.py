"""What a column holds: numbers in either decimal convention, dates, or text."""

import re
import warnings
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from localregret.commands.tables.sheet import Sheet, fold
from localregret.engine.vectors import Vector
from localregret.errors import InputError

EMPTY = pa.array(["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?"])
LARGEST = 1e150  # its square is still finite
_UNIT = re.compile(r"[$€£¥%]|(?<=\d) [^\W\d]{1,4}$")
_TIME_NAMES = {"date", "time", "datetime", "timestamp"}


def _pattern(mark: str) -> str:
    """A number with this decimal mark, whose thousands may be grouped by the other mark or by spaces."""
    whole = rf"(\d+|[1-9]\d{{0,2}}([{_other(mark)} '\x{{a0}}\x{{202f}}]\d{{3}})+)"
    return rf"(?i)^[+-]?(({whole}([{mark}]\d*)?|[{mark}]\d+)(e[+-]?\d+)?|inf|infinity)$"


def _other(mark: str) -> str:
    return "," if mark == "." else "."


@dataclass
class Column:
    sheet: Sheet
    index: int

    @property
    def name(self) -> str:
        return self.sheet.names[self.index] or f"(column {self.index + 1})"

    @cached_property
    def cells(self) -> pa.ChunkedArray:
        """Trimmed text, and null where the cell is empty."""
        raw = self.sheet.columns[self.index]
        if pa.types.is_nested(raw.type):
            return pa.chunked_array([pa.nulls(len(raw), pa.string())])
        text = pc.replace_substring(pc.utf8_trim_whitespace(raw.cast(pa.string())), "−", "-")
        text = pc.if_else(pc.is_in(pc.utf8_lower(text), EMPTY), None, text)
        # A unit that every cell shares is only a scale.
        first = text.drop_null()[:1].to_pylist()
        if (unit := _UNIT.search("".join(first))) and pc.all(pc.match_substring(text, unit[0])).as_py():
            text = pc.utf8_trim_whitespace(pc.replace_substring(text, unit[0], ""))
        self.sheet.columns[self.index] = text  # replace the raw cells, which halves the memory
        return self.sheet.columns[self.index]

    @property
    def filled(self) -> int:
        return int(len(self.cells) - self.cells.null_count)

    @cached_property
    def _fits(self) -> dict[str, int]:
        return {mark: pc.sum(pc.match_substring_regex(self.cells, _pattern(mark))).as_py() or 0 for mark in ".,"}

    @property
    def is_numeric(self) -> bool:
        """Mostly numbers. The rest are then mistakes to report, not a reason to ignore the column."""
        return 2 * max(self._fits.values()) >= self.filled > 0

    @property
    def mark(self) -> str | None:
        """The decimal mark, if more cells fit one than the other."""
        return None if self._fits["."] == self._fits[","] else max(self._fits, key=self._fits.__getitem__)

    def numbers(self, usual_mark: str | None) -> Vector:
        """NaN where empty. `usual_mark` is that of the other columns, if they agree on one."""
        mark = self.mark or usual_mark or self._guess_mark()
        self._refuse(pc.invert(pc.match_substring_regex(self.cells, _pattern(mark))), f"is not a number like 1{mark}5")
        digits = pc.replace_substring_regex(self.cells, rf"[{_other(mark)} '\x{{a0}}\x{{202f}}]|^\+", "")
        values: Vector = pc.replace_substring(digits, mark, ".").cast(pa.float64()).to_numpy()
        self._refuse(pa.array(np.abs(values) > LARGEST), "is infinite, or too large")
        return values

    def _guess_mark(self) -> str:
        """Every cell reads both ways, as 1,234 does. If all have the mark, the readings differ only in scale."""
        commas = pc.match_substring(self.cells, ",")
        mark, marked = (",", commas) if pc.any(commas).as_py() else (".", pc.match_substring(self.cells, "."))
        if not pc.all(marked).as_py() and not (mark == "." and self.sheet.separator in (",", "")):
            self._refuse(marked, "could have decimals or thousands; save it without thousands separators")
        return mark

    def _refuse(self, wrong: pa.Array, problem: str) -> None:
        if (row := pc.index(wrong, True).as_py()) >= 0:
            cell = self.cells[row].as_py()[:40]
            raise InputError(f"column {self.name!r}, {self.sheet.place(row)}: {cell!r} {problem}")

    @cached_property
    def _dates(self) -> list[pd.Series]:
        """A sample of the cells as dates, once for each order of day and month that fits them all."""
        cells = self.cells.drop_null()
        sample = pd.Series(cells.take(np.unique(np.linspace(0, len(cells) - 1, 50).astype(int))).to_pylist())
        if not sample.str.contains(r"\d").all():
            return []
        formats: list[dict[str, object]] = [
            {"format": "ISO8601"},
            {"format": "mixed"},
            {"format": "mixed", "dayfirst": True},
        ]
        if self.is_numeric:
            formats = [{"format": "%Y%m%d"}] if sample.str.fullmatch(r"(1[89]|20)\d{6}").all() else []
        with warnings.catch_warnings(action="ignore"):
            readings = [pd.to_datetime(sample, errors="coerce", utc=True, **options) for options in formats]
        return [dates for dates in readings if dates.notna().all()]

    @property
    def is_time(self) -> bool:
        return self.filled > 0 and (fold(self.name) in _TIME_NAMES or bool(self._dates))

    @property
    def runs_backwards(self) -> bool:
        return self.is_out_of_order and any(dates.is_monotonic_decreasing for dates in self._dates)

    @property
    def is_out_of_order(self) -> bool:
        return bool(self._dates) and not any(dates.is_monotonic_increasing for dates in self._dates)
