"""Which columns are features, and whether they are fit to forecast from."""

import shlex
from collections.abc import Sequence

import numpy as np

from localregret.commands.tables.clocks import clock_of, is_calendar
from localregret.commands.tables.columns import Column, find_column
from localregret.commands.tables.leaks import leaking
from localregret.commands.tables.raw_table import fold
from localregret.engine.vectors import Vector
from localregret.errors import InputError
from localregret.streams.features import MIN_ROUNDS


def _why_left_out(column: Column) -> str:
    if column.is_time:
        return "dates"
    if column.index in column.table.not_features or not column.filled:
        return column.table.not_features.get(column.index, "empty")
    if not column.is_numeric:
        if not column.is_boolean:
            return "text"
        if column.table.separator:  # only Parquet tells Booleans from words
            return "true or false, which --features can name"
    if column.is_constant:
        return "constant"
    # This is how a saved index looks.
    return "no name" if column.name.startswith(("(column ", "Unnamed: ", "__index_level_")) else ""


def choose_features(
    columns: list[Column], target: Column, wanted: Sequence[str] | None
) -> tuple[list[Column], list[str]]:
    others = [
        column for column in columns if column is not target and (column.filled or column.table.names[column.index])
    ]
    if not wanted:
        reasons = [_why_left_out(column) for column in others]
        left_out = [f"{column.name} ({why})" for column, why in zip(others, reasons, strict=True) if why]
        return [column for column, why in zip(others, reasons, strict=True) if not why], left_out
    known = {fold(column.name) for column in columns}
    names = [part.strip() for text in wanted for part in ([text] if fold(text) in known else text.split(","))]
    indices = {find_column(columns, name).index for name in names if name}
    if target.index in indices:
        raise InputError(f"{target.name!r} is the target, so it cannot be a feature; use --lags for its past")
    left_out = [f"{column.name} (not in --features)" for column in others if column.index not in indices]
    return [columns[index] for index in sorted(indices)], left_out


def _to_keep_only(features: Sequence[Column]) -> str:
    return f"--features {shlex.quote(','.join(column.name for column in features))}"


def require_enough_rows(y: Vector, features: Sequence[Column], inputs: Sequence[Vector], are_named: bool) -> None:
    """Refuse features whose empty cells leave too few rows, or cost most rows though the user did not ask for them."""
    present = [~np.isnan(values[~np.isnan(y)]) for values in inputs]
    rows = int((~np.isnan(y)).sum())
    needed = min(rows, MIN_ROUNDS if are_named else max(MIN_ROUNDS, rows / 2))
    complete, dense, sparse = np.ones(rows, bool), [], []
    pairs = sorted(zip(features, present, strict=True), key=lambda pair: -pair[1].sum())
    for column, filled in pairs:
        if (complete & filled).sum() >= max(needed, 0.9 * rows):
            complete &= filled
            dense.append(column)
        else:
            sparse.append(f"{column.name!r} ({(~filled).sum():,} empty)")
    if inputs and (left := np.logical_and.reduce(present).sum()) < needed:
        raise InputError(
            f"the sparse columns {', '.join(sparse[:20])} leave {left:,} complete rows of {rows:,}. "
            f"Leave them out with {_to_keep_only(dense)}, or name with --features those that are worth the lost rows"
        )


def check_features(
    target: Column, y: Vector, features: Sequence[Column], inputs: Sequence[Vector], are_named: bool
) -> list[str]:
    """Refuse features that give the target away, unless the user named them. Return the warnings."""
    warnings, measured = [], []
    for column, values in zip(features, inputs, strict=True):
        if clock_of(column, np.arange(len(y))):  # a time is known beforehand
            continue
        if set(np.unique(np.diff(values))) not in ({1}, {-1}):
            measured.append((column, values))
        elif not is_calendar(values):
            warnings.append(
                f"Warning: the feature {column.name!r} is a row number. "
                "To leave it out, name the others with --features, or delete it."
            )
    if leaks := [measured[index][0] for index in leaking(y, [values for _, values in measured])]:
        names = ", ".join(repr(column.name) for column in leaks[:8])
        finding = f"the target {target.name!r} follows from {names}, up to rounding, so this is no forecast"
        if not are_named:
            others = [column for column in features if all(column is not leak for leak in leaks)]
            raise InputError(
                f"{finding}. Leave that out with {_to_keep_only(others)}. "
                "If it is known before the target, name it in --features too"
            )
        warnings.append(f"Warning: {finding}.")
    return warnings
