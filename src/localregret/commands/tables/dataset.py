"""A table's stream, with notes on what was decided and left out."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from localregret.commands.tables.codes import check_codes
from localregret.commands.tables.columns import Column, find_column
from localregret.commands.tables.feature_choice import check_features, choose_features, require_enough_rows
from localregret.commands.tables.formats import Reader
from localregret.commands.tables.order import find_order
from localregret.commands.tables.raw_table import MAX_CELLS, MAX_COLUMNS, RawTable, is_number_or_date
from localregret.engine.vectors import Vector
from localregret.errors import InputError, require_finite, require_keys
from localregret.streams.features import make_stream
from localregret.streams.table import TableStream

LAGS_WITHOUT_FEATURES = 3


def _only(table: RawTable, condition: str) -> RawTable:
    """The rows that meet a condition such as shop=Ash, in any letter case."""
    name, equals, value = condition.partition("=")
    if not equals:
        raise InputError(f"--only needs a column and a value, as in --only shop=north, not {condition!r}")
    column = find_column([Column(table, index) for index in range(len(table.names))], name.strip())
    cells = pc.utf8_trim_whitespace(table.columns[column.index].fill_null(""))
    rows = np.flatnonzero(pc.equal(pc.utf8_lower(cells), value.strip().lower()))
    if not len(rows):
        require_keys(f"--only {column.name}", [value], pc.unique(cells)[:50].to_pylist())
    return table.only(rows)


def _target(column: Column, mark: str | None, loss: str | None) -> tuple[Vector, bool, str]:
    """The target's values, whether they are two classes, and a note that says so."""
    cells = pa.array(column.numbers(mark), from_pandas=True) if column.is_numeric else pc.utf8_lower(column.cells)
    kinds = pc.unique(cells).drop_null().sort()
    if not len(kinds):
        raise InputError(f"the target {column.name!r} has no values that are numbers or text; choose another")
    if len(kinds) == 1:
        raise InputError(f"the target {column.name!r} never changes, so there is nothing to forecast; choose another")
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
    listed = ", ".join([*places, "..."] if total > len(places) else places)
    return [f"{what}: {total:,} ({listed})."] if total else []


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
    sheet: str | None = None,
    only: Sequence[str] = (),
    genuine: Sequence[float] = (),
) -> tuple[TableStream, list[str]]:
    """The stream, and notes on all that was decided or dropped on the way."""
    require_finite(season=season or 0)
    table, subheadings = Reader(target, encoding, sheet).read(path).without_subheadings()
    table, totals = table.without_totals()
    if not len(table.lines):
        raise InputError(f"{path.name} has a header but no rows")
    for condition in only:
        table = _only(table, condition)
    columns = [Column(table, index, missing) for index in range(len(table.names))]
    forecast_column = find_column(columns, target)
    chosen, left_out = choose_features(columns, forecast_column, features)
    lags = (0 if chosen else LAGS_WITHOUT_FEATURES) if lags is None else lags
    if lags > MAX_COLUMNS or len(table.lines) * (len(chosen) + lags) > MAX_CELLS:
        raise InputError(f"--lags {lags} is past the limit of {MAX_COLUMNS:,} lags, or of {MAX_CELLS:,} cells in all")

    marks = {column.mark for column in (forecast_column, *chosen) if column.is_numeric} - {None}
    mark = marks.pop() if len(marks) == 1 else None
    y, classify, task = _target(forecast_column, mark, loss)
    inputs = [column.numbers(mark) for column in chosen]
    others = [column for column in columns if column is not forecast_column]
    newest_first, order_notes = (
        (order == "newest-first", []) if order else find_order(others, np.flatnonzero(~np.isnan(y)))
    )
    warnings = check_codes([forecast_column, *chosen], [y, *inputs], genuine)
    require_enough_rows(y, chosen, inputs, are_named=bool(features))
    warnings += check_features(forecast_column, y, chosen, inputs, are_named=bool(features))
    in_time = slice(None, None, -1 if newest_first else 1)
    stream, used = make_stream(y[in_time], [x[in_time] for x in inputs], lags=lags, season=season, classify=classify)

    empty = np.logical_or.reduce([np.isnan(values) for values in (y, *inputs)])
    names = [column.name for column in chosen]
    names += [name for name, is_used in ((f"{lags} lag(s)", lags), ("the season", season)) if is_used]
    notes = [
        task,
        f"Using {stream.rows:,} of {len(y):,} rows. Features: {', '.join([*names, 'a constant'])}.",
    ]
    if table.separator and is_number_or_date(target):
        notes.append(f"The header is read as: {', '.join(table.names[:20])}. If that is a row of data, add a header.")
    for what, dropped in (
        ("Rows dropped for empty cells", empty),
        ("Rows dropped because an earlier target is missing", ~used[in_time] & ~empty),
    ):
        notes += _count(what, [table.place(row) for row in np.flatnonzero(dropped)[:8]], int(dropped.sum()))
    notes += _count("Rows without numbers dropped under the header", subheadings, len(subheadings))
    notes += _count("Rows of totals dropped", totals, len(totals))
    notes += _count("Columns left out", left_out, len(left_out))
    return stream, [*notes, *order_notes, *warnings]
