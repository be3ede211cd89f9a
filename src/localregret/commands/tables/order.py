"""Whether a table runs from its oldest row or from its newest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from localregret.commands.tables.columns import Column

_TIME_WORD = (
    "date|time|datetime|timestamp|ts|t|epoch|unix|year|yr|fy|quarter|month|week|day|hour|period|yyyymm"
    "|datum|zeit|jahr|année|annee|año|ano|anno|fecha"
)
# The whole name, but for a unit or the like: "time (s)" is a time, and "time to failure" is not.
_TIME_NAME = re.compile(rf"({_TIME_WORD})( (s|ms|utc|no|number|index|of year))?")
_HAS_TIME_WORD = re.compile(rf"\b({_TIME_WORD}|years|created|updated)\b")
_YEAR = r"(?<!\d)((?:1[5-9]|20)\d\d)(?!\d)"
# Years, and Unix times from 1990 on in seconds, milliseconds, microseconds and nanoseconds.
_CALENDARS = [(1500, 2200), *((6e8 * 1000**power, 4e9 * 1000**power) for power in range(4))]
# The share of its steps that go one way, in a column that tells the order. A few rows may be misplaced.
MOST = 0.9


@dataclass(frozen=True)
class Clock:
    """A column that may tell the time, and a sample of its values by row."""

    column: Column
    times: pd.Series

    @property
    def rises(self) -> int:
        return int((self.times.diff() > 0).sum())

    @property
    def falls(self) -> int:
        return int((self.times.diff() < 0).sum())

    @property
    def is_calendar(self) -> bool:
        """Dates, years or Unix times, which never start again as months and hours do."""
        return bool(self.column.dates) or any(self.times.between(*span).all() for span in _CALENDARS)

    @property
    def is_time(self) -> bool:
        """Whether its name, or its being dates, says that it is a time. T is as often a temperature."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.column.name)
        words = " ".join(re.findall(r"[^\W_]+", spaced.lower()))
        named = _HAS_TIME_WORD.search(words) if self.is_calendar else _TIME_NAME.fullmatch(words)
        return bool(self.column.dates or (named and not re.match(r"T(\b|_)", self.column.name)))

    @property
    def has_direction(self) -> bool:
        steps = self.rises + self.falls
        # One fall in a column of months may be New Year.
        return steps >= (1 if self.is_calendar else 3) and max(self.rises, self.falls) >= MOST * steps


def clock_of(column: Column) -> Clock:
    if column.dates:  # of the readings of 01/02, the one that is best in order
        return min((Clock(column, dates) for dates in column.dates), key=lambda c: (min(c.rises, c.falls), c.falls))
    # Of text such as "Q1 2020" or "2020M01", the year will do.
    text = column.sample.str.replace(",", ".") if column.is_numeric else column.sample.str.extract(_YEAR)[0]
    return Clock(column, pd.to_numeric(text, errors="coerce").dropna().astype(float))


def _rises_within(fine: Clock, coarse: Clock) -> bool:
    """As months do in a table whose years fall, but which lists each year from January."""
    steps = fine.times.diff()[coarse.times.diff().reindex(fine.times.index) == 0]
    return bool((steps > 0).sum() > MOST * (steps != 0).sum())


def find_order(columns: Sequence[Column], stated: str | None) -> tuple[bool, list[str]]:
    """Whether the newest row is the first, and notes that say so. What the user has `stated` is not questioned."""
    if stated:
        return stated == "newest-first", []
    candidates = [clock for clock in map(clock_of, columns) if len(clock.times)]
    # Dates are trusted over numbers, and a day over a time of day.
    clocks = sorted(
        (clock for clock in candidates if clock.is_time),
        key=lambda clock: (not clock.is_calendar, clock.times.min() - clock.times.max() if clock.column.dates else 0),
    )
    clock = next((clock for clock in clocks if clock.has_direction), None)
    if clock is None:
        return False, _doubts(columns, candidates)[:1]
    name, newest_first = clock.column.name, clock.falls > clock.rises
    notes = []
    if newest_first:
        notes.append(
            f"Column {name!r} runs from newest to oldest, so the rows are played in reverse. "
            "If it is no time, pass --order oldest-first."
        )
    is_mixed = newest_first and any(_rises_within(other, clock) for other in clocks)
    if is_mixed or (clock.is_calendar and clock.rises and clock.falls):
        notes.append(f"Warning: some rows are not in time order by column {name!r}. Sort them, if they should be.")
    return newest_first, notes


def _doubts(columns: Sequence[Column], candidates: Sequence[Clock]) -> list[str]:
    """Why the order of the file, in which the rows are then played, may be wrong."""
    doubts = [f"{c.column.name!r} is not in time order" for c in candidates if c.column.dates and c.rises + c.falls]
    doubts += [
        f"{c.column.name!r} falls as years or Unix times would"
        for c in candidates
        if c.is_calendar and c.falls > 2 and not c.rises
    ]
    doubts += [f"{c.name!r} cannot be read as dates" for c in columns if c.is_time and not (c.dates or c.is_numeric)]
    remedy = "Rows are played in the order of the file; --order newest-first reverses it."
    return [f"Warning: column {doubt}. {remedy}" for doubt in doubts]
