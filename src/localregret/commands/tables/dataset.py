"""Choosing a table's target and features, and saying what was left out."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from localregret.commands.tables.columns import Column
from localregret.commands.tables.doubts import doubts_about
from localregret.commands.tables.order import find_order
from localregret.commands.tables.sheet import MAX_CELLS, MAX_COLUMNS, fold, is_figure, read_sheet
from localregret.engine.vectors import Vector
from localregret.errors import InputError, require_finite, require_keys
from localregret.streams.features import make_stream
from localregret.streams.table import TableStream

LAGS_WITHOUT_FEATURES = 3


def _find(columns: Sequence[Column], name: str) -> Column:
    alike = [column for column in columns if fold(column.name) == fold(name)]
    found = [column for column in alike if column.name == name] or alike
    if not found:
        require_keys("column", [name], [column.name for column in columns])
    if len(found) > 1:
        numbers = " and ".join(str(column.index + 1) for column in found)
        raise InputError(f"columns {numbers} are both called {name!r}; rename one")
    return found[0]


def _why_unfit(column: Column) -> str:
    if not column.filled:
        return column.sheet.unreadable.get(column.index, "empty")
    if column.is_time:
        return "dates"
    if not column.is_numeric:
        if not column.is_boolean:
            return "text"
        if column.sheet.separator:  # only Parquet tells Booleans from words
            return "true or false, which --features can name"
    # This is how a saved index looks.
    return "no name" if column.name.startswith(("(column ", "Unnamed: ", "__index_level_")) else ""


def _features(columns: list[Column], target: Column, wanted: Sequence[str] | None) -> tuple[list[Column], list[str]]:
    others = [
        column for column in columns if column is not target and (column.filled or column.sheet.names[column.index])
    ]
    if not wanted:
        reasons = [_why_unfit(column) for column in others]
        left_out = [f"{column.name} ({why})" for column, why in zip(others, reasons, strict=True) if why]
        return [column for column, why in zip(others, reasons, strict=True) if not why], left_out
    known = {fold(column.name) for column in columns}
    names = [part.strip() for text in wanted for part in ([text] if fold(text) in known else text.split(","))]
    indices = {_find(columns, name).index for name in names if name}
    if target.index in indices:
        raise InputError(f"{target.name!r} is the target, so it cannot be a feature; use --lags for its past")
    left_out = [f"{column.name} (not in --features)" for column in others if column.index not in indices]
    return [columns[index] for index in sorted(indices)], left_out


def _target(column: Column, mark: str | None, loss: str | None) -> tuple[Vector, bool, str]:
    """The target's values, whether they are two classes, and a note that says so."""
    cells = pa.array(column.numbers(mark), from_pandas=True) if column.is_numeric else pc.utf8_lower(column.cells)
    kinds = pc.unique(cells).drop_null().sort()
    if not len(kinds):
        raise InputError(f"the target {column.name!r} has no values that are numbers or text")
    if len(kinds) == 1:
        raise InputError(f"the target {column.name!r} never changes, so there is nothing to forecast")
    if loss == "welsch" or (loss is None and column.is_numeric and len(kinds) > 2):
        return column.numbers(mark), False, f"Forecasting {column.name} under Welsch's loss."
    if len(kinds) > 2:
        raise InputError(
            f"the sigmoid loss needs two classes, but {column.name!r} has {len(kinds):,} values, "
            f"such as {kinds[:4].to_pylist()}. If one marks a missing value, name it with --missing"
        )
    signs = 2.0 * pc.equal(cells, kinds[1]).cast(pa.float64()).to_numpy(zero_copy_only=False) - 1
    return signs, True, f"Classifying {column.name} as {kinds[0]} or {kinds[1]} under the sigmoid loss."


def _count(what: str, places: Sequence[str], total: int) -> list[str]:
    return [f"{what}: {total:,} ({', '.join(places)}{', ...' * (total > len(places))})."] if total else []


def load_dataset(
    path: Path,
    target: str,
    features: Sequence[str] | None = None,
    lags: int | None = None,
    season: float | None = None,
    loss: str | None = None,
    *,
    missing: Sequence[str] = (),
    encoding: str = "UTF-8",
    order: str | None = None,
) -> tuple[TableStream, list[str]]:
    """The stream, and notes on all that was decided or dropped on the way."""
    require_finite(season=season or 0)
    sheet, totals = read_sheet(path, target, encoding).without_totals()
    if not len(sheet.lines):
        raise InputError(f"{path.name} has a header but no rows")
    columns = [Column(sheet, index, missing) for index in range(len(sheet.names))]
    forecast_column = _find(columns, target)
    chosen, left_out = _features(columns, forecast_column, features)
    lags = (0 if chosen else LAGS_WITHOUT_FEATURES) if lags is None else lags
    if lags > MAX_COLUMNS or len(sheet.lines) * (len(chosen) + lags) > MAX_CELLS:
        raise InputError(f"--lags {lags} is past the limit of {MAX_COLUMNS:,} lags, or of {MAX_CELLS:,} cells in all")
    newest_first, order_notes = find_order([column for column in columns if column is not forecast_column], order)

    marks = {column.mark for column in (forecast_column, *chosen) if column.is_numeric} - {None}
    mark = marks.pop() if len(marks) == 1 else None
    y, classify, task = _target(forecast_column, mark, loss)
    inputs = [column.numbers(mark) for column in chosen]
    in_time = slice(None, None, -1 if newest_first else 1)
    stream, used = make_stream(y[in_time], [x[in_time] for x in inputs], lags=lags, season=season, classify=classify)

    empty = np.logical_or.reduce([np.isnan(values) for values in (y, *inputs)])
    names = [column.name for column in chosen] + [f"{lags} lag(s)"] * (lags > 0) + ["the season"] * bool(season)
    notes = [
        task,
        f"Using {stream.rows:,} of {len(y):,} rows. Features: {', '.join([*names, 'a constant'])}.",
    ]
    if sheet.separator and is_figure(target):
        notes.append(f"The header is read as: {', '.join(sheet.names[:20])}. If that is a row of data, add a header.")
    for what, dropped in (
        ("Rows dropped for empty cells", empty),
        ("Rows dropped because an earlier target is missing", ~used[in_time] & ~empty),
    ):
        notes += _count(what, [sheet.place(row) for row in np.flatnonzero(dropped)[:8]], int(dropped.sum()))
    notes += _count("Rows of totals dropped", totals, len(totals))
    notes += _count("Columns left out", left_out, len(left_out))
    return stream, [*notes, *order_notes, *doubts_about(forecast_column, y, chosen, inputs)]
