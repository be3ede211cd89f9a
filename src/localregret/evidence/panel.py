"""What a claim wants drawn. A panel becomes plain numbers here, which a notebook then draws."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Protocol

from localregret.evidence.rows import Rows, estimates, is_vacuous, select, series

if TYPE_CHECKING:
    from pandas import DataFrame


class Drawable(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def rows(self) -> Rows: ...

    def resolve(self, table: DataFrame) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Panel:
    """The measure y against x, with its interval, and the references named in `lines`.

    Args:
        title: It stands above the plot.
        rows: The cells to draw, as for a check.
        x: A setting, such as "w".
        y: A measure.
        lines: The references to draw, where the cells have them.
        y_label: The label of the y axis, for a measure of your own. By default, the usual name of y.
        log: Whether both axes are logarithmic.
        caption: What a reader should know about the plot, in Markdown. Its axes and fixed settings are named for you.

    >>> Panel("By window", "window", "w", y="regret", lines=["bound"]).x
    'w'
    """

    title: str
    rows: Rows
    x: str
    _: KW_ONLY
    y: str = "rate"
    lines: Sequence[str] = ("bound", "closed_form")
    y_label: str = ""
    log: bool = True
    caption: str = ""

    def resolve(self, table: DataFrame) -> dict[str, Any]:
        curves, rows = [], select(table, self.rows)
        for label, group in series(rows, self.x, self.y):
            intervals = [estimate.interval for estimate in estimates(group, self.y)]
            lines = {name: group[name].tolist() for name in self.lines if name in group and group[name].notna().any()}
            curves.append(
                {
                    "label": label,
                    "learner": group["learner"].iloc[0],
                    "x": group[self.x].tolist(),
                    "y": group[self.y].tolist(),
                    "low": [low for low, _ in intervals],
                    "high": [high for _, high in intervals],
                    "lines": lines,
                    "vacuous": is_vacuous(group, self.y) if "bound" in lines else [],
                }
            )
        y, fixed = self.y_label or self.y, _fixed_settings(rows.drop(columns=self.x))
        texts = {"title": self.title, "caption": self.caption}
        return {**texts, "x": self.x, "y": y, "log": self.log, "fixed": fixed, "curves": curves}


def renamed(rows: Rows, measure: str, name: str) -> Rows:
    """The rows, with a measure under a name that says what it is. The axis then takes its label from that name."""

    def rename(table: DataFrame) -> DataFrame:
        frame = select(table, rows)
        return frame.assign(**{name: frame[measure], f"{name}_se": frame[f"{measure}_se"]})

    return rename


def _fixed_settings(rows: DataFrame) -> dict[str, float]:
    """The numbers of the grid that all these cells share."""
    names = sorted({name for grid in rows["grid"] for name in grid.split()})
    numbers = rows.filter(names).select_dtypes("number").dropna(axis=1)
    return {name: float(values.iloc[0]) for name, values in numbers.items() if values.nunique() == 1}
