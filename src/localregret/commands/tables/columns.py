"""What a column holds: numbers in either decimal convention, dates, or text."""

import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from localregret.commands.tables.raw_table import RawTable, fold
from localregret.commands.tables.times import Reading, read_times
from localregret.engine.vectors import Vector
from localregret.errors import InputError, require_keys

EMPTY = ["", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?"]
LARGEST = 1e305  # below this, differences of values are finite
_UNIT = re.compile(r"[$€£¥%]|(?<=\d) [^\W\d]{1,4}$")
# Accounts write -5 as (5) or 5-.
_NEGATIVE = r"^\(([$€£¥]?[\d.,]+%?)\)$|^([\d.,]+)-$"
_TIME_NAMES = {"date", "time", "datetime", "timestamp"}


def _pattern(mark: str) -> str:
    """A number with this decimal mark, whose thousands may be grouped by the other mark or by spaces."""
    whole = rf"(\d+|[1-9]\d{{0,2}}([{_other(mark)} '\x{{a0}}\x{{202f}}]\d{{3}})+)"
    return rf"(?i)^[+-]?(({whole}([{mark}]\d*)?|[{mark}]\d+)(e[+-]?\d+)?|inf|infinity)$"


def _other(mark: str) -> str:
    return "," if mark == "." else "."


@dataclass
class Column:
    table: RawTable
    index: int
    missing: Sequence[str] = ()
    """The user's codes for a missing value."""

    @property
    def name(self) -> str:
        return self.table.names[self.index] or f"(column {self.index + 1})"

    @property
    def _codes(self) -> list[str]:
        return [code.strip().lower().replace("−", "-") for code in self.missing]

    @cached_property
    def cells(self) -> pa.ChunkedArray:
        """Trimmed text, and null where the cell is empty."""
        text = pc.replace_substring(pc.utf8_trim_whitespace(self.table.columns[self.index]), "−", "-")
        text = pc.replace_substring_regex(text, _NEGATIVE, r"-\1\2")
        text = pc.if_else(pc.is_in(pc.utf8_lower(text), pa.array([*EMPTY, *self._codes])), None, text)
        # A unit that every cell shares is only a scale.
        first = text.drop_null()[:1].to_pylist()
        if (unit := _UNIT.search("".join(first))) and pc.all(pc.match_substring(text, unit[0])).as_py():
            text = pc.utf8_trim_whitespace(pc.replace_substring(text, unit[0], ""))
        self.table.columns[self.index] = text  # replace the raw cells, which halves the memory
        return self.table.columns[self.index]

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
        values = self._parse(self.cells, mark)
        self._refuse(pa.array(np.abs(values) > LARGEST), "is infinite, or too large", may_be_code=True)
        return values

    def readable_numbers(self) -> Vector:
        """NaN where a cell is empty or no number. Nothing is refused, since the column may not be used."""
        mark = self.mark or "."
        return self._parse(pc.if_else(pc.match_substring_regex(self.cells, _pattern(mark)), self.cells, None), mark)

    def _parse(self, cells: pa.ChunkedArray, mark: str) -> Vector:
        digits = pc.replace_substring_regex(cells, rf"[{_other(mark)} '\x{{a0}}\x{{202f}}]|^\+", "")
        values: Vector = pc.replace_substring(digits, mark, ".").cast(pa.float64()).to_numpy()
        for code in self._codes:
            with suppress(ValueError):  # a code that is a number has other spellings, as -999 has -999.00
                values = np.where(values == float(code.replace(mark, ".")), np.nan, values)
        return values

    def _guess_mark(self) -> str:
        """For cells such as 1,234, which read both ways. If every cell has the mark, the two differ only in scale."""
        commas = pc.match_substring(self.cells, ",")
        mark, marked = (",", commas) if pc.any(commas).as_py() else (".", pc.match_substring(self.cells, "."))
        if not pc.all(marked).as_py() and not (mark == "." and self.table.separator in (",", "")):
            self._refuse(marked, "could have decimals or thousands; save it without thousands separators")
        return mark

    def _refuse(self, wrong: pa.Array, problem: str, may_be_code: bool = False) -> None:
        if (row := pc.index(wrong, True).as_py()) < 0:
            return
        cell = self.cells[row].as_py()[:40]
        if may_be_code:
            problem += f". If it marks a missing value, pass --missing {shlex.quote(cell)}"
            if self.table.separator and not 3 <= row < len(self.cells) - 3:
                problem += ". If the line holds units or a note, delete it"
        raise InputError(f"column {self.name!r}, {self.table.place(row)}: {cell!r} {problem}")

    @cached_property
    def dates(self) -> list[Reading]:
        """Every row's time, once for each order of day, month and year that fits. None, if these are no dates."""
        first = self.cells.drop_null()[:100]
        if self.is_numeric and not pc.all(pc.match_substring_regex(first, r"^(1[89]|20)\d{6}$")).as_py():
            return []
        # The first cells spare a column of free text the cost of trying every format.
        return read_times(self.cells) if read_times(first) else []

    @property
    def is_constant(self) -> bool:
        return bool(pc.count_distinct(self.cells).as_py() == 1)

    @property
    def is_time(self) -> bool:
        """Such a column is no feature, unless the user names it."""
        return self.filled > 0 and (fold(self.name) in _TIME_NAMES or bool(self.dates))


def find_column(columns: Sequence[Column], name: str) -> Column:
    alike = [column for column in columns if fold(column.name) == fold(name)]
    found = [column for column in alike if column.name == name] or alike
    if not found:
        require_keys("column", [name], [column.name for column in columns])
    if len(found) > 1:
        numbers = " and ".join(str(column.index + 1) for column in found)
        raise InputError(f"columns {numbers} are both called {name!r}; rename one")
    return found[0]
