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
        y_label: By default, the usual name of y.
        log: Whether both axes are logarithmic.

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

    def resolve(self, table: DataFrame) -> dict[str, Any]:
        curves = []
        for label, group in series(select(table, self.rows), self.x, self.y):
            intervals = [estimate.interval for estimate in estimates(group, self.y)]
            lines = {name: group[name].tolist() for name in self.lines if name in group and group[name].notna().all()}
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
        y = self.y_label or self.y
        return {"title": self.title, "x": self.x, "y": y, "log": self.log, "curves": curves}
