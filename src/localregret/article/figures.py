"""Drawing the article's figures at the size in which they are printed."""

import textwrap
from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import Any

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from localregret.evidence.panel import Panel
from localregret.paper.article_figures import Subplot
from localregret.report.figures import Chart
from localregret.report.labels import at_parameters, quantity
from localregret.report.style import INK, as_svg, freeze_layout, use_theme

Tables = Mapping[str, pd.DataFrame]
"""The table of settings of each claim that the run simulated."""

# In inches. The width is that of the article's text, and the height includes the legend.
SIZE = (6.5, 2.85)
LABEL_CHARACTERS = 20
_FOR_PRINT = {
    "axes.titlesize": 8,
    "axes.labelsize": 7.5,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "legend.fontsize": 7,
    "legend.labelspacing": 0.3,
    "figure.constrained_layout.w_pad": 0.03,
    "figure.constrained_layout.h_pad": 0.07,
}


def draw_as_svg(subplots: Sequence[Subplot], tables: Tables) -> str:
    """Draw the subplots side by side. If the first has every line, they share one legend."""
    use_theme()
    with mpl.rc_context(_FOR_PRINT):  # type: ignore[arg-type]
        figure = Figure(figsize=SIZE, layout="constrained")
        row = figure.subplots(1, len(subplots), squeeze=False)[0]
        legends = [draw_on(axes, subplot, tables) for axes, subplot in zip(row, subplots, strict=True)]
        for letter, axes, subplot in zip(ascii_lowercase, row, subplots, strict=False):
            axes.set_title(f"({letter}) {subplot.title}")
            if letter != "a" and subplot.y == subplots[0].y:
                axes.set_ylabel("")
        if legends[0] and all(keys.keys() <= legends[0].keys() for keys in legends):
            figure.legend(handles=legends[0].values(), ncols=len(legends[0]), loc="outside lower center")
        else:
            for axes, keys in zip(row, legends, strict=True):
                axes.legend(
                    handles=keys.values(), ncols=1 + len(keys) // 4, loc="upper center", bbox_to_anchor=(0.5, -0.33)
                )
        return as_svg(freeze_layout(figure))


def draw_on(axes: Axes, subplot: Subplot, tables: Tables) -> dict[object, Line2D]:
    """Draw the series that the run simulated. Return the legend's keys, by label."""
    simulated = [series for series in subplot.series if series.claim in tables]
    if not simulated:
        axes.text(0.5, 0.5, "not simulated in this run", horizontalalignment="center", fontsize=8)
        axes.set(xticks=[], yticks=[])
        return {}
    panels = [
        Panel("", series.rows, subplot.x, y=subplot.y, lines=subplot.lines).resolve(tables[series.claim])
        for series in simulated
    ]
    curves, guides = [], []
    for series, panel in zip(simulated, panels, strict=True):
        for curve in panel["curves"]:
            label = ", ".join(filter(None, [curve["label"], series.remark]))
            curves.append(curve | {"label": label, "joined": series.exponent is None})
            if series.exponent is not None:
                guides.append((curve, series.exponent))
    keys = Chart(panels[0] | {"curves": curves}).draw_on(axes)
    keys += [_draw_exponent(axes, *guide) for guide in guides]
    shared = dict(
        item for item in panels[0]["fixed"].items() if all(item in other["fixed"].items() for other in panels)
    )
    axes.set_xlabel(quantity(subplot.x) + at_parameters(shared).replace(" at", "\nat"))
    axes.set_ylabel(textwrap.fill(quantity(subplot.y), LABEL_CHARACTERS))
    return {key.get_label(): key for key in keys}


def _draw_exponent(axes: Axes, curve: Mapping[str, Any], exponent: float) -> Line2D:
    ys = [curve["y"][-1] * (x / curve["x"][-1]) ** exponent for x in curve["x"]]
    return axes.plot(curve["x"], ys, "--", color=INK, linewidth=0.6, label="claimed exponent", zorder=1)[0]
