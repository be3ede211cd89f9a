"""Features that give the target away, such as the same temperature in other units."""

from collections.abc import Sequence

import numpy as np

from localregret.engine.vectors import Vector

# A fit is exact if it leaves this share of the target's spread. It needs more rows than unknowns to mean anything.
EXACT, SPARE_ROWS, FITTED_ROWS = 1e-4, 8, 4000
# A fit is exact but for rounding if it leaves little more than rounding does. It must also leave only these shares
# of the target's spread and of its changes: yesterday's value of a slow series is within rounding, and is no leak.
ROUNDING_SLACK, SHARE_OF_SPREAD, SHARE_OF_CHANGES = 1.25, 0.25, 0.5
# A column with fewer values is a count or a class, and not a rounded measurement.
FEWEST_VALUES = 10


def leaking(target: Vector, inputs: Sequence[Vector]) -> list[int]:
    """The inputs of which the target is a weighted sum, or a monotone function."""
    rows = np.flatnonzero(np.logical_and.reduce([~np.isnan(values) for values in (target, *inputs)]))
    changes = np.diff(target[rows])
    rows = rows[:: 1 + len(rows) // FITTED_ROWS]
    table = np.column_stack([values[rows] for values in (target, *inputs)])
    # Rows that repeat fit any weights that one of them does.
    if not inputs or len(np.unique(table, axis=0)) < len(inputs) + SPARE_ROWS or not np.ptp(table[:, 0]):
        return []
    # Any two columns that only grow are monotone in each other.
    rises_and_falls = min((changes > 0).sum(), (changes < 0).sum()) >= SPARE_ROWS
    monotone = [j for j in range(len(inputs)) if rises_and_falls and _is_monotone_curve(table[:, 0], table[:, j + 1])]
    return monotone or _terms_of_sum(table, changes)


def _is_monotone_curve(y: Vector, x: Vector) -> bool:
    """Whether y is a curved, monotone function of x, such as a logarithm. A straight line is judged as a sum."""
    if min(len(np.unique(y)), len(np.unique(x))) < 2 * FEWEST_VALUES:
        return False
    if not any((np.diff(y[np.lexsort((y, sign * x))]) >= 0).all() for sign in (1, -1)):
        return False
    x, y = ((values - values.min()) / np.ptp(values) for values in (x, y))
    line, cubic = ((y - powers @ np.linalg.lstsq(powers, y)[0]).std() for powers in (np.vander(x, 2), np.vander(x, 4)))
    return bool(cubic < 0.7 * line)


def _terms_of_sum(table: Vector, changes: Vector) -> list[int]:
    """The target is the table's first column, and `changes` are its steps from row to row."""
    scales = np.ptp(table, axis=0)
    scales[scales == 0] = 1
    rounding = np.array([_resolution(values) for values in table.T]) / scales / np.sqrt(12)
    table = (table - table[0]) / scales
    table -= table.mean(axis=0)
    y, x = table[:, 0], table[:, 1:]
    weights = np.linalg.lstsq(x, y)[0]
    error = np.linalg.norm(y - x @ weights) / np.sqrt(len(y) - table.shape[1])
    of_rounding = np.linalg.norm(rounding * [1, *weights])
    to_be_a_leak = min(SHARE_OF_SPREAD * y.std(), SHARE_OF_CHANGES * (changes / scales[0]).std())
    allowed = max(EXACT * y.std(), min(ROUNDING_SLACK * of_rounding, to_be_a_leak))
    return np.flatnonzero(np.abs(weights) * x.std(axis=0) > allowed).tolist() if error < allowed else []


def _resolution(values: Vector) -> float:
    """The step to which the values were rounded, such as 0.1 or 5, or 0 if they were not."""
    if len(np.unique(values)) < FEWEST_VALUES:
        return 0.0
    decade = 10.0 ** np.floor(np.log10(np.abs(values).max()))
    ten_digits = np.rint(values / decade * 1e9).astype(np.int64)
    return float(np.gcd.reduce(ten_digits) / 1e9 * decade)
