"""Whether a table runs from its oldest row or from its newest, or is out of order."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from localregret.commands.tables.clocks import Clock, clock_of, is_calendar, is_sorted
from localregret.commands.tables.columns import Column
from localregret.commands.tables.series import require_one_series
from localregret.engine.vectors import Vector
from localregret.errors import InputError

AS_THEY_STAND = "To play the rows as they stand, pass --order oldest-first"


def find_order(columns: Sequence[Column], rows: NDArray[np.intp]) -> tuple[bool, list[str]]:
    """Whether the newest row is the first, and notes. Only `rows` are tested: a footnote has no target and no time."""
    clocks, steps = _combine([clock for column in columns if (clock := clock_of(column, rows))], len(rows))
    if not clocks:
        return False, _order_warnings(columns)[:1]
    names = " and ".join(repr(clock.column.name) for clock in clocks)
    place = columns[0].table.place
    for clock in clocks:
        if len(unread := rows[clock.unread]):
            cell = clock.column.cells[unread[0]].as_py()[:40]
            raise InputError(
                f"column {clock.column.name!r}, {place(unread[0])}: {cell!r} is not a time like the others. "
                f"Correct it, or delete the row. {AS_THEY_STAND}"
            )
    newest_first = (steps < 0).sum() > (steps > 0).sum()
    against = steps > 0 if newest_first else steps < 0
    require_one_series(columns, rows, clocks, against)
    if against.any():
        before, row = rows[against.argmax() :][:2]
        early, late = (" ".join(clock.column.cells[at].as_py() or "" for clock in clocks) for at in (before, row))
        raise InputError(
            f"the rows are not in time order by {names}: {place(row)} has {late[:60]} after {early[:60]}, "
            f"and {against.sum():,} of {len(steps):,} steps go the wrong way. Sort the rows by time. {AS_THEY_STAND}"
        )
    notes = []
    if len(repeats := rows[1:][steps == 0]):
        notes.append(
            f"In {len(repeats):,} row(s), from {place(repeats[0])}, the time in {names} repeats or is empty. "
            "Each row is still one round."
        )
    if newest_first:
        notes.append(
            f"Column {names} runs from newest to oldest, so the rows are played in reverse. "
            "If it is no time, pass --order oldest-first."
        )
    return bool(newest_first), notes


def _combine(candidates: list[Clock], rows: int) -> tuple[list[Clock], Vector]:
    """The clocks that tell the time together, as a year and a month do, and the sign of each step between rows."""
    # Beside a column that orders the rows, a date of birth need not be in order.
    if any(clock.orders_rows for clock in candidates):
        candidates = [clock for clock in candidates if clock.is_plainly_named or is_sorted(clock.steps())]
    clocks: list[Clock] = []
    steps = np.zeros(rows - 1)
    for clock in sorted(candidates, key=lambda clock: (clock.rank, not clock.is_plainly_named, -clock.distinct)):
        refined = np.where(steps == 0, clock.steps(is_alone=not clocks), steps)
        must_be_sorted = clock.is_part if clocks else clock.is_certain
        fits = is_sorted(refined) and (clock.is_certain or not clock.unread.any())
        if (must_be_sorted or fits) and not np.array_equal(refined, steps, equal_nan=True):
            clocks, steps = [*clocks, clock], refined
    return clocks, steps


def _order_warnings(columns: Sequence[Column]) -> list[str]:
    """Why the order of the file, in which the rows are then played, may be wrong."""
    reasons = [f"{c.name!r} cannot be read as dates" for c in columns if c.is_time and not (c.dates or c.is_numeric)]
    for column in columns:
        if column.is_numeric and is_calendar(values := column.readable_numbers()):
            steps = np.diff(values)
            if (steps < 0).sum() > 2 and not (steps > 0).any():
                reasons.append(f"{column.name!r} falls as years or Unix times would")
    remedy = "Rows are played in the order of the file; --order newest-first reverses it."
    return [f"Warning: column {reason}. {remedy}" for reason in reasons]
