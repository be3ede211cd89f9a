"""Which columns tell the time, by their names and their values."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from numpy.typing import NDArray

from localregret.commands.tables.columns import Column
from localregret.commands.tables.times import DAY, HOUR, read_times
from localregret.engine.vectors import Vector

# The parts of a time, from coarse to fine: their names, and the last values after which they start again.
_PARTS = {
    "year": ("year|yr|yy|yyyy|fy|jahr|année|annee|año|ano|anno", [99]),
    "quarter": ("quarter|qtr|quartal|trimestre", [4]),
    "month": ("month|mon|mo|mnth|monat|mois|mes|mese", range(13)),
    "week": ("week|wk|woche|kw|semaine|semana", [52, 53]),
    "day": ("day|dy|doy|jour|día|dia", [*range(32), 365, 366]),
    "hour": ("hour|hr|stunde|heure|hora", range(25)),
    "minute": ("minute", range(61)),
    "second": ("second", range(61)),
}
_TIME_WORD = "|".join(
    ["date|time|datetime|timestamp|ts|t|epoch|unix|step|timestep|tick|elapsed|period|yyyymm|datum|zeit|fecha"]
    + [names for names, _ in _PARTS.values()]
)
# The whole name, but for a unit or the like: "time (s)" is a time, and "time to failure" is not.
_SUFFIX = "( (s|sec|seconds|ms|us|ns|min|h|hours|days|utc|no|num|number|id|index|stamp|step|time|of (year|day)))*"
_YEAR = r"(?<!\d)((?:1[5-9]|20)\d\d)(?!\d)"
_PART_OF_YEAR = r"(?i)(?<![a-z])(?:[hqmw]|week ?|kw ?)(\d\d?)\b"
# Years, and Unix times from 1990 on in seconds, milliseconds, microseconds and nanoseconds.
_CALENDARS = [(1500, 2200), *((6e8 * 1000**power, 4e9 * 1000**power) for power in range(4))]


def _words(column: Column) -> str:
    """The name in lower case, with spaces between its words. T is as often a temperature as a time."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|^T(?![^\W_])", "_", column.name)
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))


def has_time_word(column: Column) -> bool:
    return bool(re.search(rf"\b({_TIME_WORD}|years|season|half|weekday|dow|shift|created|updated)\b", _words(column)))


def _is_named(column: Column, names: str = _TIME_WORD) -> bool:
    return bool(re.fullmatch(f"({names}){_SUFFIX}", _words(column)))


def is_calendar(values: Vector) -> bool:
    """Whether all the values could be years, or all Unix times."""
    return any(not ((values < low) | (values > high)).any() for low, high in _CALENDARS)


def is_sorted(steps: Vector) -> bool:
    return not ((steps > 0).any() and (steps < 0).any())


@dataclass(frozen=True)
class Clock:
    """A column that may give the time of each row, or a part of that time."""

    column: Column
    times: Vector
    """A row whose time is empty has that of the row above, as under a merged cell."""
    unread: NDArray[np.bool_]
    """The rows whose cell is filled, but is no time."""
    unit: str
    """"date" for seconds since 1970, a key of _PARTS, or "" for any other count."""
    is_cyclic: bool
    """Whether its values start again, as months do."""

    @property
    def is_plainly_named(self) -> bool:
        return _is_named(self.column)

    @property
    def is_certain(self) -> bool:
        """Whether it must be a time. 1-5 and 0:45 could be a range and a duration, and `sales_per_day` is no year."""
        ends_in_time = re.search(r"(?<!\bper )\b(year|date|time|timestamp|ts|at)$", _words(self.column))
        return self.unit == "date" or self.is_plainly_named or bool(ends_in_time and not self.is_cyclic)

    @property
    def is_part(self) -> bool:
        return self.unit in _PARTS and self.is_plainly_named

    @property
    def rank(self) -> int:
        """Dates are trusted over numbers, and a coarse part comes before a fine one."""
        if self.unit == "":
            return 1 if is_calendar(self.times) else 2
        return ["date", "year", "", *list(_PARTS)[1:]].index(self.unit)

    @cached_property
    def distinct(self) -> int:
        return len(pd.unique(self.times))

    @property
    def orders_rows(self) -> bool:
        return is_sorted(self.steps()) and (self.unit == "date" or self.distinct == len(self.times))

    def steps(self, is_alone: bool = True) -> Vector:
        """The sign of each step from one row to the next, and NaN where the clock may have started again."""
        steps = np.diff(self.times)
        restarts = np.zeros(len(steps), bool)
        if self.is_cyclic:  # within a year, only December to January is a restart, as in a fiscal year
            restarts = np.abs(steps) > np.ptp(self.times) * (0.5 if is_alone else 0.95)
        elif self.unit == "date":  # summer time ends on a Sunday before 4:00, and 1970 began on a Thursday
            is_sunday_night = (self.times[1:] - 3 * DAY) % (7 * DAY) < 4 * HOUR
            restarts = is_sunday_night & (np.abs(steps) < HOUR) & (steps * np.sign(steps).sum() < 0)
        return np.where(restarts, np.nan, np.sign(steps))


def clock_of(column: Column, rows: NDArray[np.intp]) -> Clock | None:
    """The times of these rows, if they vary. Where 01/02 can be read two ways, the better sorted reading counts."""
    filled = column.cells.is_valid().to_numpy()[rows]
    clocks = [
        Clock(column, pd.Series(times).ffill().bfill().to_numpy(), np.isnan(times) & filled, unit, is_cyclic)
        for values, unit, is_cyclic in _readings(column)
        if 2 * np.isfinite(times := values[rows]).sum() >= filled.sum() > 0
    ]

    def disorder(clock: Clock) -> tuple[int, int]:
        steps = clock.steps()
        forwards, backwards = int((steps > 0).sum()), int((steps < 0).sum())
        return min(forwards, backwards), backwards

    return min((clock for clock in clocks if clock.distinct > 1), key=disorder, default=None)


def _readings(column: Column) -> list[tuple[Vector, str, bool]]:
    """The ways to read the column as times. Each gives the values, their unit, and whether they start again."""
    if column.dates:
        return [(seconds, cycle or "date", bool(cycle)) for seconds, cycle in column.dates]
    if not has_time_word(column):
        return []
    if not column.is_numeric:  # such as "week 5, 2020" or "2020M01"; of other text, the year will do
        text = column.cells.to_pandas().astype("string")
        year, part = (text.str.extract(form)[0].astype(float) for form in (_YEAR, _PART_OF_YEAR))
        return [((year + part.fillna(0) / 100).to_numpy(), "year", False)]
    values = column.readable_numbers()
    if not _is_named(column):
        return [(values, "", False)] if is_calendar(values) else []
    unit = next((unit for unit, (names, _) in _PARTS.items() if _is_named(column, names)), "")
    readings = [(values, unit, bool(unit) and np.nanmax(values) in _PARTS[unit][1])]
    # 12.2020 and 31122020 are dates that look like numbers.
    if pc.all(pc.match_substring_regex(column.cells, r"^(\d\d?\.|\d{3,4})(19|20)\d\d$")).as_py():
        spelled = pc.replace_substring_regex(column.cells, r"^(\d\d?)(\d\d)(\d{4})$", r"\1.\2.\3")
        readings += [(seconds, "date", False) for seconds, _ in read_times(spelled)]
    return readings
