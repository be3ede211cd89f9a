"""Drawing a claim's panels with seaborn, side by side in one figure, and saving that figure and each panel of it."""

import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from PIL.Image import Image

from localregret.ownership import save_text
from localregret.paper.methods import PENS
from localregret.report.labels import axis_label, superscript
from localregret.report.lines import RUNS, lines_of, table_of
from localregret.report.style import INK, Look, Pen, as_svg, freeze_layout, pens_for, plain, save, use_theme

Plot = Callable[[Axes, pd.DataFrame, Mapping[str, Look]], None]
"""A function that draws a chart's points on the axes, given the style of each line by its name."""

# Sizes in inches. The height of a chart does not include its legend.
CHART_WIDTH = 4.0
CHART_HEIGHT = 3.0
NARROWEST_LEGEND_COLUMN = 1.3
LEGEND_MARGIN = 0.1
# Longer texts are wrapped, so that they fit across a chart.
TITLE_CHARACTERS = 42
LEGEND_CHARACTERS = 50
# The least ratio between the ends of a logarithmic axis. It leaves room for two ticks.
LEAST_LOG_SPAN = 3
# Where the ticks lie within each decade, by the largest ratio between the ends of the axis.
_TICKS_IN_A_DECADE = {10: (1, 2, 3, 5, 7), 50: (1, 2, 5), 500: (1, 3), math.inf: (1,)}


def plot_lines(axes: Axes, points: pd.DataFrame, looks: Mapping[str, Look]) -> None:
    """The default `Plot`. Each notebook has its own copy, which a reader can edit."""
    for name, line in points.groupby("line", sort=False):
        sns.lineplot(line, x="x", y="y", estimator=None, label=name, legend=False, ax=axes, **looks[name])
        bars = line.iloc[:: 1 + len(line) // 13]  # at most 13 error bars on a line
        axes.vlines("x", "low", "high", data=bars, color=looks[name]["color"], linewidth=0.8)


class Chart:
    """A panel, ready to draw: a table of the `points` of its lines, and the `looks` of those lines by name."""

    def __init__(self, panel: dict[str, Any], is_users: bool = False, pens: Mapping[str, Pen] = PENS) -> None:
        lines = lines_of(panel, is_users, pens)
        self.panel, self.is_users = panel, is_users
        self.points = table_of(lines)
        self.looks = {line.name: line.look for line in lines}

    def draw_on(self, axes: Axes, plot: Plot = plot_lines) -> list[Line2D]:
        """Draw the lines, and scale and label the axes. Return a legend handle for each line that has a label."""
        panel, earlier_lines = self.panel, len(axes.lines)
        # The labels come first, because seaborn creates every tick when it has to label an axis itself.
        axes.set_xlabel(plain(axis_label(panel["x"], self.is_users)))
        axes.set_ylabel(plain(axis_label(panel["y"], self.is_users, against=panel["x"])))
        shown = self.points.dropna(subset="y")
        plot(axes, shown, self.looks)
        # A line with no point to show keeps its place in the legend, where its name gives the reason.
        for name in self.points["line"][~self.points["line"].isin(shown["line"])].unique():
            axes.plot([], [], label=name, **self.looks[name])
        if mark := panel.get("mark"):
            _annotate(axes, mark)
        _scale(axes, self.points[self.points["kind"] == RUNS], panel["log"])
        return [_legend_handle(line) for line in axes.lines[earlier_lines:] if self._belongs_in_legend(line)]

    def _belongs_in_legend(self, line: Line2D) -> bool:
        """Matplotlib leaves out labels that start with an underscore, but a user's learner may have such a name."""
        label = str(line.get_label())
        return label in self.looks or not label.startswith("_")


def charts_of(panels: Sequence[dict[str, Any]], is_users: bool = False) -> list[Chart]:
    """Make a chart of each panel. A learner with no pen of its own gets the same spare pen in all of them."""
    learners = list(dict.fromkeys(curve["learner"] for panel in panels for curve in panel["curves"]))
    pens = dict(zip(learners, pens_for(learners), strict=True))
    return [Chart(panel, is_users, pens) for panel in panels]


def draw(charts: Sequence[Chart], plot: Plot = plot_lines) -> Figure:
    """Draw each chart in a subfigure of its own, with its legend below it."""
    figure, rows, columns = _empty_figure(len(charts), CHART_WIDTH, CHART_HEIGHT)
    grid = figure.add_gridspec(rows, columns, hspace=0.04, wspace=0)
    row_heights = [CHART_HEIGHT] * rows
    for index, chart in enumerate(charts):
        row, column = divmod(index, columns)
        subfigure = figure.add_subfigure(grid[row, column])
        axes = subfigure.add_subplot(title=_wrapped_title(chart.panel["title"]))
        legend_height = _add_legend(subfigure, chart.draw_on(axes, plot), CHART_WIDTH)
        row_heights[row] = max(row_heights[row], CHART_HEIGHT + legend_height)
    grid.set_height_ratios(row_heights)
    figure.set_figheight(sum(row_heights))
    return freeze_layout(figure)


def draw_with_one_legend(charts: Sequence[Chart], plot: Plot = plot_lines) -> Figure:
    """Draw charts in which a name always means the same line, above a legend that they share."""
    figure, grid = grid_of([chart.panel["title"] for chart in charts])
    handles: dict[object, Line2D] = {}
    for chart, axes in zip(charts, grid, strict=True):
        handles |= {handle.get_label(): handle for handle in chart.draw_on(axes, plot)}
    legend_height = _add_legend(figure, list(handles.values()), figure.get_figwidth())
    figure.set_figheight(figure.get_figheight() + legend_height + LEGEND_MARGIN)
    return freeze_layout(figure)


def grid_of(
    titles: Sequence[str], width: float = CHART_WIDTH, height: float = CHART_HEIGHT
) -> tuple[Figure, list[Axes]]:
    """Make a figure of empty axes with these titles. `width` and `height` are the inches for each of them."""
    figure, rows, columns = _empty_figure(len(titles), width, height)
    grid = [
        figure.add_subplot(rows, columns, number, title=_wrapped_title(title))
        for number, title in enumerate(titles, start=1)
    ]
    return figure, grid


def save_with_panels(figure: Figure, stem: Path) -> list[tuple[Path, Image]]:
    """Save the figure as PNG and PDF, and its subfigures as `stem`.1.svg, `stem`.2.svg and so on.

    A figure without subfigures is one panel. Return each panel's SVG file and its part of the PNG.
    """
    image = save(freeze_layout(figure), stem)
    panels: Sequence[Figure | SubFigure] = figure.subfigs or [figure]
    saved = []
    for number, panel in enumerate(panels, start=1):
        for subfigure in figure.subfigs:
            subfigure.set_visible(subfigure is panel)  # or the SVG would hold the others too, outside its frame
        file = stem.with_name(f"{stem.name}.{number}.svg")
        pixels = panel.bbox.frozen()
        save_text(file, as_svg(figure, pixels.transformed(figure.dpi_scale_trans.inverted())))
        # Matplotlib measures heights from the bottom, and Pillow from the top.
        top, bottom = figure.bbox.height - pixels.y1, min(figure.bbox.height - pixels.y0, image.height)
        saved.append((file, image.crop((pixels.x0, top, min(pixels.x1, image.width), bottom))))
    for subfigure in figure.subfigs:
        subfigure.set_visible(True)
    return saved


def _empty_figure(count: int, width: float, height: float) -> tuple[Figure, int, int]:
    """Return a figure with room for `count` charts of this size, and the rows and columns of their grid."""
    use_theme()
    columns = _columns_for(count)
    rows = math.ceil(count / columns)
    figure = Figure(figsize=(columns * width, rows * height), layout="constrained")
    FigureCanvasAgg(figure)  # legends can be measured only on a canvas
    return figure, rows, columns


def _columns_for(count: int) -> int:
    if count <= 3:
        return count
    if count == 4:
        return 2
    return min((4, 3), key=lambda columns: -count % columns)  # whichever leaves fewer empty places


def _wrapped_title(title: str) -> str:
    return plain(textwrap.fill(title, TITLE_CHARACTERS))


def _legend_handle(line: Line2D) -> Line2D:
    """Copy a line's style for the legend, with a wrapped label and a marker that fits in one row."""
    handle = Line2D([], [])
    handle.update_from(line)
    handle.set_label(plain(textwrap.fill(str(line.get_label()), LEGEND_CHARACTERS)))
    handle.set_markersize(min(line.get_markersize(), 7))
    return handle


def _add_legend(figure: Figure | SubFigure, handles: Sequence[Line2D], width: float) -> float:
    """Add a legend below the axes, with as many columns as fit in `width`. Return its height. Both are in inches."""
    labels = [str(handle.get_label()) for handle in handles]
    for columns in range(round(width / NARROWEST_LEGEND_COLUMN), 0, -1):
        legend = figure.legend(handles, labels, ncols=columns, loc="outside lower center")
        box = legend.get_window_extent()
        if box.width / figure.dpi <= width - 2 * LEGEND_MARGIN or columns == 1:
            break
        legend.remove()
    return float(box.height / figure.dpi)


def _annotate(axes: Axes, mark: Mapping[str, Any]) -> None:
    axes.annotate(
        plain(mark["text"]),
        (mark["x"], mark["y"]),
        xytext=(0, 28),
        textcoords="offset points",
        horizontalalignment="center",
        fontsize=8,
        arrowprops={"arrowstyle": "->", "color": INK, "linewidth": 0.8, "shrinkB": 4},
    )


def _scale(axes: Axes, runs: pd.DataFrame, log: bool) -> None:
    xs = sorted(set(runs["x"]))
    axes.set_xmargin(0.07)  # room for nested markers
    if not log or not xs or xs[0] <= 0:
        are_integers = all(x % 1 == 0 for x in xs)
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10], integer=are_integers))
        return
    axes.set(xscale="log", yscale="log" if axes.dataLim.y1 > 0 else "linear")
    axes.autoscale()
    _set_log_ticks(axes.xaxis)
    _tick_each_point(axes, xs)
    if axes.get_yscale() == "log":
        fit_log_y_axis(axes)
        if (runs.dropna(subset="y")["low"] <= 0).any():
            _extend_y_axis_to_zero(axes)


def _tick_each_point(axes: Axes, xs: Sequence[float]) -> None:
    """Put a tick at each x that was run, if the labels have room. Large and small powers of 2 are written as such."""
    gaps = np.diff(np.log(xs))
    if len(xs) > 8 or (gaps < gaps.sum() / 10).any():
        return
    if all(math.log2(x).is_integer() for x in xs) and (xs[0] < 1 / 8 or xs[-1] > 512):
        axes.set_xticks(xs, [f"2{superscript(round(math.log2(x)))}" for x in xs])
    else:
        axes.set_xticks(xs, [_tick_label(x) for x in xs])


def fit_log_y_axis(axes: Axes) -> None:
    """Give a logarithmic y axis at least two labelled ticks."""
    low, high = axes.get_ylim()
    widening = math.sqrt(max(1, LEAST_LOG_SPAN * low / high))
    axes.set_ylim(low / widening, high * widening)
    _set_log_ticks(axes.yaxis)


def _extend_y_axis_to_zero(axes: Axes) -> None:
    """Add a short linear stretch below a logarithmic axis, so that it can show an interval that reaches 0."""
    low, high = axes.get_ylim()
    ticks = [tick for tick in axes.get_yticks() if low <= tick <= high]
    axes.set_yscale("symlog", linthresh=low, linscale=math.log10(high / low) / 10)
    axes.set_yticks([0, *ticks], ["0", *map(_tick_label, ticks)])
    axes.set_yticks([], minor=True)
    axes.set_ylim(0, high)


def _set_log_ticks(axis: Axis) -> None:
    low, high = axis.get_view_interval()
    ticks = next(ticks for ratio, ticks in _TICKS_IN_A_DECADE.items() if high / low <= ratio)
    axis.set_major_locator(LogLocator(subs=ticks, numticks=7))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(lambda value, _position: _tick_label(value)))


def _tick_label(value: float) -> str:
    """Write a number in Unicode, which Matplotlib typesets far faster than mathematics.

    >>> [_tick_label(value) for value in (0.25, 1e-5, 3e6)]
    ['0.25', '10⁻⁵', '3·10⁶']
    """
    if 1e-3 <= value < 1e5:
        return f"{value:.4g}" if value < 1 else f"{value:.5g}"
    mantissa, exponent = f"{value:.0e}".split("e")
    power = f"10{superscript(int(exponent))}"
    return power if mantissa == "1" else f"{mantissa}·{power}"
