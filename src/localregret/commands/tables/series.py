"""Refusing a table that holds several series, such as one for each shop."""

import itertools
import shlex
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from localregret.commands.tables.clocks import Clock, has_time_word
from localregret.commands.tables.columns import Column
from localregret.errors import InputError

SHORTEST_SERIES, MOST_LABEL_COLUMNS = 3, 8
# A label unrelated to time would repeat within one time. If this many repeats are expected, finding none is evidence.
EXPECTED_REPEATS = 8


def require_one_series(
    columns: Sequence[Column], rows: NDArray[np.intp], clocks: Sequence[Clock], against: NDArray[np.bool_]
) -> None:
    """`against` marks the steps that go back in time."""
    time = _groups([clock.times for clock in clocks])
    if time.max() + 1 == len(rows) and not against.any():
        return
    labels = {}
    for column in sorted(columns, key=lambda column: column.is_numeric):
        # Where months start again, a number that tells their cycles apart is a year by another name.
        if not (column.dates or has_time_word(column) or (column.is_numeric and clocks[0].is_cyclic)):
            label = _groups([column.cells.take(rows).to_pandas()])
            if 1 < label.max() + 1 <= len(rows) / SHORTEST_SERIES:
                labels[column.index] = label
    pairs = itertools.combinations(list(labels)[:MOST_LABEL_COLUMNS], 2)
    for indices in [*zip(labels), *pairs]:
        label = _groups([labels[index] for index in indices])
        if np.array_equal(np.diff(label) != 0, against) or _separates_repeated_times(time, label):
            keys = [column for column in columns if column.index in indices]
            first = [f"{key.name}={key.table.columns[key.index][rows[0]].as_py() or ''}" for key in keys]
            names = " and ".join(repr(key.name) for key in keys)
            raise InputError(
                f"the table holds {label.max() + 1:,} series, one for each {names}, and a game is played on one. "
                f"Choose it, as in --only {' --only '.join(map(shlex.quote, first))}. "
                "If the rows are one series as they stand, pass --order oldest-first"
            )


def _groups(keys: Sequence[object]) -> NDArray[np.intp]:
    """Numbers from 0, which rows share if they agree in every key."""
    frame = pd.DataFrame(dict(enumerate(keys)))
    return np.asarray(frame.groupby(list(frame), sort=False, dropna=False).ngroup())


def _pairs(groups: NDArray[np.intp]) -> float:
    """How many pairs of rows share a group."""
    sizes = np.bincount(groups)
    return float(sizes @ (sizes - 1) / 2)


def _separates_repeated_times(time: NDArray[np.intp], label: NDArray[np.intp]) -> bool:
    """Whether the rows of one time have different labels, and not by chance. A few rows may be entered twice."""
    rows, times = len(time), time.max() + 1
    by_chance = _pairs(time) * _pairs(label) / (rows * (rows - 1) / 2)
    is_complete = times >= SHORTEST_SERIES and rows == times * (label.max() + 1)
    return bool(is_complete or by_chance >= EXPECTED_REPEATS) and _pairs(_groups([time, label])) <= by_chance / 10
