"""Drawing panels with seaborn: each as a figure of its own, and all of them on one sheet."""

import math
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from matplotlib.transforms import ScaledTranslation

from localregret.paper.methods import LOOKS
from localregret.report.labels import axis_label
from localregret.report.lines import RUNS, lines_of, table_of
from localregret.report.style import INK, Look, Pen, pens_for, plain, use_theme

Plot = Callable[[Axes, pd.DataFrame, Mapping[str, Look]], None]
# In inches: a figure's width, its axes, and the room that their labels need.
WIDTH, AXES_WIDTH, AXES_HEIGHT, LEFT, UNDER_AXES, TITLE_LINE, MARGIN = 4.0, 3.1, 2.2, 0.72, 0.48, 0.17, 0.08
# What fits across a figure.
LETTERS_OF_TITLE, LETTERS_OF_LEGEND = 46, 54
# By the most that an axis spans.
_TICKS_A_DECADE = {10: (1, 2, 3, 5, 7), 50: (1, 2, 5), 500: (1, 3), math.inf: (1,)}


def plot_lines(axes: Axes, points: pd.DataFrame, looks: Mapping[str, Look]) -> None:
    """The notebooks have their own copy of this, for a reader to edit."""
    for name, line in points.groupby("line", sort=False):
        sns.lineplot(line, x="x", y="y", estimator=None, label=name, legend=False, ax=axes, **looks[name])
        axes.vlines("x", "low", "high", data=line[:: 1 + len(line) // 13], color=looks[name]["color"], linewidth=0.8)


class Chart:
    """A panel as lines: a table of their `points`, and their `looks` by name."""

    def __init__(self, panel: dict[str, Any], is_users: bool = False, pens: dict[str, Pen] = LOOKS) -> None:
        lines = lines_of(panel, is_users, pens)
        self.panel, self.points, self.looks = panel, table_of(lines), {line.name: line.look for line in lines}

    def draw_on(self, axes: Axes, plot: Plot = plot_lines) -> list[Line2D]:
        """Draw the lines, and scale and label the axes. Return a key for each line that has a label."""
        panel, before = self.panel, len(axes.lines)
        # First, or seaborn would make every tick to see where its own labels belong.
        axes.set(xlabel=plain(axis_label(panel["x"])), ylabel=plain(axis_label(panel["y"])))
        plot(axes, self.points.dropna(subset="y"), self.looks)
        for name in self.points["line"][self.points.groupby("line")["y"].transform("count") == 0].unique():
            axes.plot([], [], label=name, **self.looks[name])  # it has no point to show, and its name says why
        if mark := panel.get("mark"):
            arrow = {"arrowstyle": "->", "color": INK, "linewidth": 0.8, "shrinkB": 4}
            place: dict[str, Any] = {"xytext": (0, 28), "textcoords": "offset points", "ha": "center"}
            axes.annotate(plain(mark["text"]), (mark["x"], mark["y"]), fontsize=8, arrowprops=arrow, **place)
        _scale(axes, sorted(set(self.points["x"][self.points["kind"] == RUNS])), panel["log"])
        return [_key(line) for line in axes.lines[before:] if not str(line.get_label()).startswith("_child")]


def _key(line: Line2D) -> Line2D:
    """A copy for the legend, with its marker in the middle."""
    key = Line2D([], [])
    key.update_from(line)
    key.set(marker=line.get_marker(), label=plain(textwrap.fill(str(line.get_label()), LETTERS_OF_LEGEND)))
    return key


def charts_of(panels: Sequence[dict[str, Any]], is_users: bool = False) -> list[Chart]:
    """A learner that has no pen of its own gets the same one in all of them."""
    learners = list(dict.fromkeys(curve["learner"] for panel in panels for curve in panel["curves"]))
    return [Chart(panel, is_users, dict(zip(learners, pens_for(learners), strict=True))) for panel in panels]


class Sheet:
    """Charts that are drawn once, and can then be laid out together or one at a time."""

    def __init__(self, charts: Sequence[Chart], plot: Plot = plot_lines) -> None:
        use_theme()
        self._figure = Figure()
        FigureCanvasAgg(self._figure)  # it measures the legends
        self._legend_heights = dict(self._add(chart, plot) for chart in charts)

    def _add(self, chart: Chart, plot: Plot) -> tuple[Axes, float]:
        axes = self._figure.add_axes((0, 0, 1, 1), label=str(len(self._figure.axes)))
        keys = chart.draw_on(axes, plot)
        middle = (WIDTH / 2 - LEFT) / AXES_WIDTH
        # Fixed places spare Matplotlib from measuring every tick.
        axes.set_title(plain(textwrap.fill(chart.panel["title"], LETTERS_OF_TITLE)), x=middle, y=1.01)
        axes.xaxis.set_label_coords(0.5, -0.13)
        axes.yaxis.set_label_coords(-0.175, 0.5)
        below = axes.transAxes + ScaledTranslation(0, -UNDER_AXES, self._figure.dpi_scale_trans)
        for columns in (2, 1):
            legend = _legend(axes, keys, ncols=columns, bbox_to_anchor=(middle, 0), bbox_transform=below)
            width, height = np.divide(legend.get_window_extent().size, self._figure.dpi)
            if width <= WIDTH - MARGIN:
                break
        return axes, height

    def whole(self) -> Figure:
        count = len(self._legend_heights)
        columns = count if count <= 3 else 2 if count == 4 else min((4, 3), key=lambda columns: -count % columns)
        return self._lay_out(list(self._legend_heights), columns)

    def one_by_one(self) -> Iterator[Figure]:
        """Each must be saved before the next is asked for."""
        for axes in self._legend_heights:
            yield self._lay_out([axes], columns=1)

    def _lay_out(self, shown: Sequence[Axes], columns: int) -> Figure:
        """A row is as tall as its titles and legends need, and no taller."""
        depth, corners = 0.0, dict[Axes, tuple[float, float]]()
        for row in (shown[start : start + columns] for start in range(0, len(shown), columns)):
            depth += 2 * MARGIN + TITLE_LINE * max(axes.get_title().count("\n") + 1 for axes in row) + AXES_HEIGHT
            indent = (columns - len(row)) / 2
            corners |= {axes: ((indent + place) * WIDTH + LEFT, depth) for place, axes in enumerate(row)}
            depth += UNDER_AXES + max(self._legend_heights[axes] for axes in row) + MARGIN
        size = np.array([columns * WIDTH, depth])
        self._figure.set_size_inches(*size)
        for axes in self._legend_heights:
            axes.set_visible(axes in corners)
        for axes, (left, down) in corners.items():
            axes.set_position(np.array([left, depth - down, AXES_WIDTH, AXES_HEIGHT]) / np.tile(size, 2))
        return self._figure


def _legend(axes: Axes, keys: Sequence[Line2D], **place: Any) -> Legend:
    spacing = {"columnspacing": 0.9, "labelspacing": 0.4, "handlelength": 2.4, "handletextpad": 0.6, "borderpad": 0.1}
    return axes.legend(
        keys, [str(key.get_label()) for key in keys], loc="upper center", borderaxespad=0, **spacing, **place
    )


def _number(value: float, _: object = None) -> str:
    """Tick labels in plain characters, which are far quicker to set than mathematics."""
    if 1e-3 <= value < 1e5:
        return f"{value:.4g}" if value < 1 else f"{value:.5g}"
    mantissa, power = f"{value:.0e}".split("e")
    return f"{mantissa}·" * (mantissa != "1") + f"10{_raised(int(power))}"


def _raised(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _scale(axes: Axes, xs: Sequence[float], log: bool) -> None:
    axes.set_xmargin(0.08)  # room for markers that are set side by side
    if not log or not xs or xs[0] <= 0:
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10], integer=all(x % 1 == 0 for x in xs)))
        return
    axes.set(xscale="log", yscale="log" if axes.dataLim.y1 > 0 else "linear")
    axes.autoscale()
    for axis, (low, high) in ((axes.xaxis, axes.get_xlim()), (axes.yaxis, axes.get_ylim())):
        if axis.get_scale() == "log":
            if high < 4 * low and axis is axes.yaxis:
                axes.set_ylim(low / 2, high * 2)
            ticks = next(ticks for ratio, ticks in _TICKS_A_DECADE.items() if high / low <= ratio)
            axis.set_major_locator(LogLocator(subs=ticks, numticks=7))
            axis.set_minor_locator(NullLocator())
            axis.set_major_formatter(FuncFormatter(_number))
    gaps = np.diff(np.log(xs))
    if len(xs) <= 8 and (gaps >= gaps.sum() / 10).all():  # a tick at every point, if their labels have room
        powers = all(math.log2(x).is_integer() for x in xs) and not 1 / 8 <= xs[0] <= xs[-1] <= 512
        axes.set_xticks(xs, [f"2{_raised(round(math.log2(x)))}" if powers else _number(x) for x in xs])
