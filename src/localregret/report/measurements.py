"""A claim's measurements as LaTeX: a table for each sweep, with a row for each cell."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from localregret.evidence.rows import estimates, worst_members
from localregret.ownership import save_text
from localregret.report.tables import latex_table, latex_text

# No more than these fit across a page. The claim's CSV file has every column.
MOST_MEASURES = 2
MOST_COLUMNS = 6
# The shares of the line width for a column with intervals, and for one without.
MEASURE_WIDTH = 0.16
NUMBER_WIDTH = 0.14


def plus_minus(value: float, half_width: float) -> str:
    """Write a mean with its interval. An interval that is only rounding error is left out.

    >>> [plus_minus(0.51234, half_width) for half_width in (0, 0.0258)]
    ['0.512', '0.512 ± 0.026']
    """
    if pd.isna(value):
        return "diverged"
    return f"{value:.3g} ± {half_width:.2g}" if half_width > 1e-9 * abs(value) + 1e-12 else f"{value:.3g}"


def measurements_table(cells: pd.DataFrame, panels: Sequence[dict[str, Any]]) -> pd.DataFrame:
    """Format one sweep's cells as text. A family of cells is represented by its worst member."""
    measures, references = _columns_to_show(cells, panels)
    cells = cells.dropna(axis=1, how="all")
    # If every run diverged, a measure's columns were empty and must be put back.
    cells = cells.reindex(columns=cells.columns.union([*measures, *(f"{name}_se" for name in measures)]))
    cells = worst_members(cells, measures[0])
    if "t" in cells:
        cells = cells.drop_duplicates("cell", keep="last")
    names = cells["cell"].str.replace(r"\d+\.\d{5,}", lambda number: f"{float(number[0]):.4g}", regex=True)
    table = {"Setting": names.tolist()}
    table |= {name: cells[name].map("{:g}".format).tolist() for name in ("t", "rank") if name in cells}
    for name in measures:
        table[name] = [plus_minus(mean.value, mean.interval[1] - mean.value) for mean in estimates(cells, name)]
    for name in references:
        table[name] = ["" if pd.isna(value) else f"{value:.3g}" for value in cells[name]]
    return pd.DataFrame(table).iloc[:, :MOST_COLUMNS]


def _columns_to_show(cells: pd.DataFrame, panels: Sequence[dict[str, Any]]) -> tuple[list[str], list[str]]:
    """Choose the measures and the references, preferring those that the claim's panels draw."""
    filled = cells.columns[cells.notna().any()]
    preferred = dict.fromkeys([*(panel["y"] for panel in panels), "regret", "rate", *filled])
    measures = [name for name in preferred if name in filled and f"{name}_se" in cells]
    drawn = [line for panel in panels for curve in panel.get("curves", []) for line in curve["lines"]]
    references = [name for name in dict.fromkeys(["bound", "floor", *drawn]) if name in filled]
    return measures[:MOST_MEASURES] or ["regret"], references


def write_measurements(path: Path, cells: pd.DataFrame, panels: Sequence[dict[str, Any]]) -> None:
    parts = []
    for sweep, rows in cells.groupby("sweep", sort=False):
        table = measurements_table(rows, panels)
        widths = [MEASURE_WIDTH if f"{name}_se" in cells else NUMBER_WIDTH for name in table.columns[1:]]
        caption = latex_text(f"Sweep {sweep}. Each entry is a mean over seeds, ± the half-width of its 99% interval.")
        body = latex_table(table, [round(0.99 - sum(widths), 3), *widths])
        parts.append(f"\\noindent {caption}\\par\\nopagebreak\\noindent\n{body}")
    save_text(path, "\n\\medskip\n".join(parts))
