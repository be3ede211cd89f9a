"""Warnings about numbers that can be read, but would mislead. None of them changes the result."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from localregret.commands.tables.columns import Column
from localregret.commands.tables.order import clock_of
from localregret.engine.vectors import Vector

# How far a code lies from the other values, in their spreads: if it repeats or is all nines, and if both.
FAR, FAR_FOR_REPEATED_NINES = 3, 0.5
# A fit is exact if it leaves this share of the target's spread. It needs more rows than unknowns to mean anything.
EXACT, SPARE_ROWS, FITTED_ROWS = 1e-4, 8, 4000


def _likely_codes(values: Vector) -> Iterator[float]:
    """Values such as -999, which lie far beyond a gap. A cap has no gap before it, and 0 and 1 are ordinary."""
    kinds, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    for ranked, repeats in ((kinds, counts > 1), (kinds[::-1], counts[::-1] > 1)):
        for outer in range(1, min(3, len(kinds) // 3) + 1):  # a table may have several codes
            rest = ranked[outer:]
            # With few values, as in small counts, a gap of some steps means nothing.
            spread = max(2 * abs(rest[0] - rest[len(rest) // 2]), 5 * np.abs(np.diff(rest)).min())
            for value, repeated in zip(ranked[:outer].tolist(), repeats, strict=False):
                nines = re.fullmatch("99+", re.sub(r"\D", "", f"{value:g}").lstrip("0"))
                far = FAR_FOR_REPEATED_NINES if repeated and nines else FAR
                if (repeated or nines) and value not in (0, 1) and abs(value - rest[0]) > far * spread:
                    yield value


def _code_warnings(columns: Sequence[Column], numbers: Sequence[Vector]) -> Iterator[str]:
    places: dict[float, list[str]] = {}
    for column, values in zip(columns, numbers, strict=True):
        for code in dict.fromkeys(_likely_codes(values)):
            rows = np.flatnonzero(values == code)
            place = f"{column.name!r} ({len(rows):,} time(s), from {column.sheet.place(rows[0])})"
            places.setdefault(code, []).append(place)
    for code, found in places.items():
        text = repr(code).removesuffix(".0")
        yield (
            f"{text} lies far outside the rest of {', '.join(found[:8])}, and is read as data. "
            f"If it marks a missing value, pass --missing {text}."
        )


def _features_that_give(target: Vector, inputs: Sequence[Vector]) -> list[int]:
    """Those of which the target is a weighted sum, if it is one."""
    rows = np.flatnonzero(np.logical_and.reduce([~np.isnan(values) for values in (target, *inputs)]))
    rows = rows[:: 1 + len(rows) // FITTED_ROWS]
    table = np.column_stack([values[rows] for values in (target, *inputs)])
    # Rows that repeat fit any weights that one of them does.
    if not inputs or len(np.unique(table, axis=0)) < len(inputs) + SPARE_ROWS or not np.ptp(table[:, 0]):
        return []
    table -= table.mean(axis=0)
    table /= np.abs(table).max(axis=0).clip(1e-300)
    y, x = table[:, 0], table[:, 1:]
    weights = np.linalg.lstsq(x, y)[0]
    return np.flatnonzero(np.abs(weights) > EXACT).tolist() if (y - x @ weights).std() < EXACT * y.std() else []


def _counts_rows(column: Column, values: Vector) -> bool:
    """Years may rise by 1 too, but nobody takes them for a measurement."""
    steps = np.diff(values)
    return bool((steps == 1).all() or (steps == -1).all()) and not clock_of(column).is_calendar


def doubts_about(target: Column, y: Vector, features: Sequence[Column], inputs: Sequence[Vector]) -> list[str]:
    doubts = list(_code_warnings([target, *features], [y, *inputs]))
    if leaking := [repr(features[index].name) for index in _features_that_give(y, inputs)]:
        doubts.append(
            f"the target {target.name!r} follows exactly from {', '.join(leaking[:8])}, so this is no forecast. "
            "Name with --features only the columns that are known beforehand."
        )
    doubts += [
        f"the feature {column.name!r} is a row number. To leave it out, name the others with --features, or delete it."
        for column, values in zip(features, inputs, strict=True)
        if _counts_rows(column, values)
    ]
    return [f"Warning: {doubt}" for doubt in doubts]
