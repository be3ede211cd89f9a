"""What a column holds: numbers in either decimal convention, dates, or text."""

import re
import shlex
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from localregret.commands.tables.sheet import Sheet, fold
from localregret.engine.vectors import Vector
from localregret.errors import InputError

EMPTY = ["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?"]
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
    missing: Sequence[str] = ()
    """The user's codes for a missing value."""

    @property
    def name(self) -> str:
        return self.sheet.names[self.index] or f"(column {self.index + 1})"

    @property
    def _codes(self) -> list[str]:
        return [code.strip().lower().replace("−", "-") for code in self.missing]

    @cached_property
    def cells(self) -> pa.ChunkedArray:
        """Trimmed text, and null where the cell is empty."""
        text = pc.replace_substring(pc.utf8_trim_whitespace(self.sheet.columns[self.index]), "−", "-")
        text = pc.if_else(pc.is_in(pc.utf8_lower(text), pa.array([*EMPTY, *self._codes])), None, text)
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
    def is_boolean(self) -> bool:
        return bool(pc.all(pc.match_substring_regex(self.cells, "(?i)^(true|false)$")).as_py())

    @property
    def mark(self) -> str | None:
        """The decimal mark, if more cells fit one than the other."""
        return None if self._fits["."] == self._fits[","] else max(self._fits, key=self._fits.__getitem__)

    def numbers(self, usual_mark: str | None) -> Vector:
        """NaN where empty. `usual_mark` is that of the other columns, if they agree on one."""
        if not self.is_numeric and self.is_boolean:
            return np.asarray(pc.equal(pc.utf8_lower(self.cells), "true").cast(pa.float64()))
        mark = self.mark or usual_mark or self._guess_mark()
        wrong = pc.invert(pc.match_substring_regex(self.cells, _pattern(mark)))
        self._refuse(wrong, f"is not a number like 1{mark}5", may_be_code=True)
        digits = pc.replace_substring_regex(self.cells, rf"[{_other(mark)} '\x{{a0}}\x{{202f}}]|^\+", "")
        values: Vector = pc.replace_substring(digits, mark, ".").cast(pa.float64()).to_numpy()
        for code in self._codes:
            with suppress(ValueError):  # a code that is a number has other spellings, as -999 has -999.00
                values = np.where(values == float(code.replace(mark, ".")), np.nan, values)
        self._refuse(pa.array(np.abs(values) > LARGEST), "is infinite, or too large", may_be_code=True)
        return values

    def _guess_mark(self) -> str:
        """Every cell reads both ways, as 1,234 does. If all have the mark, the readings differ only in scale."""
        commas = pc.match_substring(self.cells, ",")
        mark, marked = (",", commas) if pc.any(commas).as_py() else (".", pc.match_substring(self.cells, "."))
        if not pc.all(marked).as_py() and not (mark == "." and self.sheet.separator in (",", "")):
            self._refuse(marked, "could have decimals or thousands; save it without thousands separators")
        return mark

    def _refuse(self, wrong: pa.Array, problem: str, may_be_code: bool = False) -> None:
        if (row := pc.index(wrong, True).as_py()) < 0:
            return
        cell = self.cells[row].as_py()[:40]
        if may_be_code:
            problem += f". If it marks a missing value, pass --missing {shlex.quote(cell)}"
            if self.sheet.separator and not 3 <= row < len(self.cells) - 3:
                problem += ". If the line holds units or a note, delete it"
        raise InputError(f"column {self.name!r}, {self.sheet.place(row)}: {cell!r} {problem}")

    @cached_property
    def sample(self) -> pd.Series:
        """The first rows and a few from all over, without empty cells. Dates are too slow to read in full."""
        rows = np.union1d(np.arange(min(100, len(self.cells))), np.linspace(0, len(self.cells) - 1, 50).astype(int))
        return pd.Series(self.cells.take(rows).to_pylist(), rows, dtype="string").dropna()

    @cached_property
    def dates(self) -> list[pd.Series]:
        """The sample as seconds, once for each order of day and month that fits. A stray note does not matter."""
        sample = self.sample[self.sample.str.contains(r"\d")]
        formats: list[dict[str, object]] = [
            {"format": "ISO8601"},
            {"format": "mixed"},
            {"format": "mixed", "dayfirst": True},
        ]
        if self.is_numeric:
            formats = [{"format": "%Y%m%d"}] if sample.str.fullmatch(r"(1[89]|20)\d{6}").all() else []
        with warnings.catch_warnings(action="ignore"):
            readings = [pd.to_datetime(sample, errors="coerce", utc=True, **options).dropna() for options in formats]
        fitting = [dates for dates in readings if len(dates) > 0.8 * len(self.sample)]
        return [dates.map(pd.Timestamp.timestamp) for dates in fitting]

    @property
    def is_time(self) -> bool:
        """Such a column is no feature, unless the user names it."""
        return self.filled > 0 and (fold(self.name) in _TIME_NAMES or bool(self.dates))
