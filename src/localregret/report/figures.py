"""Drawing panels. Each takes one tile of a figure, so that the report can lay them out one by one."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from localregret.paper import notation
from localregret.paper.methods import LOOKS
from localregret.report.layout import TILE_INCHES
from localregret.report.matrix import draw_matrix
from localregret.report.style import INK, Look, looks_of, plain, use_theme

Curve = dict[str, Any]
_AXES_IN_TILE = (0.19, 0.385, 0.77, 0.53)

AXIS_LABELS = {
    "w": "window w",
    "d": "dimension d",
    "K": "budget K",
    "T": "horizon T",
    "t": "round t",
    "eta": "step η",
    "delta": "radius δ",
    "sigma": "noise σ",
    "spent": "queries so far",
    "rate": "steady regret per round",
    "regret": "regret per round",
    "total": "total regret",
    "queries": "queries per round",
    "second_moment": "second moment E‖g‖²",
    "mean": "mean of the estimate",
    "uncovered": "coordinates uncovered",
    "loss": "mean forecast loss so far",
    **notation.AXIS_LABELS,
}
_REFERENCES = {
    "bound": ("our bound", "dashed"),
    "closed_form": ("closed form", "solid"),
    "floor": ("floor", "dash-dot"),
    "most_possible": ("limit for one gradient", "dashed"),
    "naive": ("naive forecast", "dotted"),
    **notation.REFERENCES,
}
_LINE_STYLES = {
    "solid": "-",
    "dashed": (0, (4, 2)),
    "dotted": (0, (1, 1.5)),
    "dash-dot": (0, (5, 1.5, 1, 1.5)),
    "long dashes": (0, (9, 3)),
}
_OTHER_MARKERS = "^vD<>ph"


def draw(panels: Sequence[dict[str, Any]]) -> Figure:
    use_theme()
    if "matrix" in panels[0]:
        return draw_matrix(panels[0])
    columns = 2 if len(panels) == 4 else min(len(panels), 3)
    rows = math.ceil(len(panels) / columns)
    figure = Figure(figsize=(TILE_INCHES * columns, TILE_INCHES * rows))
    left, bottom, width, height = _AXES_IN_TILE
    looks = looks_of(curve["learner"] for panel in panels for curve in panel["curves"])
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        place = ((column + left) / columns, (rows - 1 - row + bottom) / rows, width / columns, height / rows)
        _draw_tile(figure.add_axes(place), panel, looks)
    return figure


def draw_on(axes: Axes, panel: dict[str, Any], looks: Mapping[str, Look] | None = None) -> list[Line2D]:
    """Draw a panel's curves and label its axes. Return the keys for a legend."""
    curves, seen = panel["curves"], Counter[str]()
    looks = looks or looks_of(curve["learner"] for curve in curves)
    handles = []
    for curve in curves:
        handles.append(_draw_curve(axes, curve, looks[curve["learner"]], seen[curve["learner"]], panel["log"]))
        seen[curve["learner"]] += 1
    handles += _draw_references(axes, curves, looks)
    handles += [_draw_guide(axes, **guide) for guide in panel.get("guides", [])]
    if mark := panel.get("mark"):
        arrow = {"arrowstyle": "->", "color": INK, "linewidth": 0.8, "shrinkB": 4}
        place: dict[str, Any] = {"xytext": (0, 28), "textcoords": "offset points", "ha": "center"}
        axes.annotate(plain(mark["text"]), (mark["x"], mark["y"]), fontsize=7.5, arrowprops=arrow, **place)
    _scale(axes, curves, panel["log"])
    axes.set_xlabel(plain(AXIS_LABELS.get(panel["x"], panel["x"])))
    axes.set_ylabel(plain(AXIS_LABELS.get(panel["y"], panel["y"])))
    return handles


def _draw_tile(axes: Axes, panel: dict[str, Any], looks: Mapping[str, Look]) -> None:
    handles = draw_on(axes, panel, looks)
    axes.set_title(plain(panel["title"]), y=1.02, x=0.4)
    # Fixed label positions spare Matplotlib from measuring every tick.
    axes.xaxis.set_label_coords(0.5, -0.15)
    axes.yaxis.set_label_coords(-0.18, 0.5)
    labels = [str(handle.get_label()) for handle in handles]
    longest = max(map(len, labels), default=1)
    columns = 1 if longest > 24 and len(labels) <= 6 else 2
    axes.legend(
        handles,
        labels,
        loc="upper center",
        bbox_to_anchor=(0.41, -0.23),
        ncols=columns,
        fontsize=min(7.5 if len(handles) <= 10 else 6, 320 / columns / longest),
        columnspacing=1,
        labelspacing=0.2,
    )


def _draw_curve(axes: Axes, curve: Curve, look: Look, repeat: int, log: bool) -> Line2D:
    """A learner keeps its colour. Its further curves in one panel have hollow markers of other shapes."""
    colour, marker = look
    x, y, low, high = (np.array(curve[key], dtype=float) for key in ("x", "y", "low", "high"))
    style: dict[str, Any] = {
        "color": colour,
        "marker": _OTHER_MARKERS[(repeat - 1) % len(_OTHER_MARKERS)] if repeat else marker,
        "markerfacecolor": "white" if repeat else colour,
        "markeredgecolor": colour,
        "markersize": 3 if curve["label"].endswith(notation.OVERLAID_ARMS) else 5,
        "markevery": curve.get("marked", max(1, len(x) // 8)),
        "linewidth": 1 if curve.get("joined", "closed_form" not in curve["lines"] and len(set(x)) > 1) else 0,
    }
    shown = y > 0 if log else np.isfinite(y)
    if shown.any():
        sns.lineplot(
            x=x[shown], y=y[shown], estimator=None, ax=axes, zorder=3 if curve["learner"] in LOOKS else 4, **style
        )
        floor = np.maximum(low, y / 10) if log else low  # a log axis cannot reach an interval's zero
        if len(x) > 12:
            axes.fill_between(x[shown], floor[shown], high[shown], color=colour, alpha=0.2, linewidth=0)
        else:
            axes.vlines(x[shown], floor[shown], high[shown], color=colour, linewidth=1)
    label = curve["label"].replace("delta=", "δ=").replace("beta=", "β=") + (
        " (diverged)" if np.isnan(y).any() else "" if shown.all() else " (0 not shown)"
    )
    return Line2D([], [], label=plain(label), **style)


def _reference_look(name: str) -> tuple[str, dict[str, Any]]:
    label, dashes = _REFERENCES.get(name, (name.replace("_", " "), "long dashes"))
    return label, {"linestyle": _LINE_STYLES[dashes], "linewidth": 0.9}


def _draw_guide(axes: Axes, name: str, x: list[float], y: list[float]) -> Line2D:
    """A reference that has points of its own."""
    label, style = _reference_look(name)
    return axes.plot(x, y, color=INK, label=plain(label), **style)[0]


def _draw_references(axes: Axes, curves: Sequence[Curve], looks: Mapping[str, Look]) -> list[Line2D]:
    """A line that several learners share is drawn once, in black."""
    owners: dict[tuple[str, tuple[float, ...], tuple[float, ...]], set[str]] = {}
    for curve in curves:
        for name, values in curve["lines"].items():
            owners.setdefault((name, tuple(curve["x"]), tuple(values)), set()).add(curve["learner"])
    handles = {}
    for (name, x, values), learners in owners.items():
        label, style = _reference_look(name)
        colour = key = INK
        if name in notation.TERMS:
            label, style = f"{name} term", {"linewidth": 4, "zorder": 1}
            colour = key = notation.TERMS[name]
        elif name == "floor":
            style["zorder"] = 5  # a learner may pay exactly the floor, and would hide it
        elif len(learners) == 1 and len(set(x)) > 1:
            colour = looks[min(learners)][0]
        if len(set(x)) == 1:
            axes.axhline(values[0], color=colour, **style)
        else:
            axes.plot(x, values, color=colour, **style)
        handles[name] = Line2D([], [], color=key, label=plain(label), **style)
    for curve in curves:
        at, bound = np.array(curve["x"]), np.array(curve["lines"].get("bound", []))
        if curve["vacuous"] and (marked := np.array(curve["vacuous"]) & np.isfinite(bound)).any():
            cross: dict[str, Any] = {"color": INK, "marker": "x", "linestyle": "", "markersize": 4}
            axes.plot(at[marked], bound[marked], markevery=max(1, len(at) // 8), **cross)
            handles["vacuous"] = Line2D([], [], label="bound is vacuous", **cross)
    return list(handles.values())


def _number(value: float, _: object = None) -> str:
    """Tick labels in plain characters, which are far quicker to set than mathematics."""
    if 1e-3 <= value < 1e5:
        return f"{value:.5g}"
    mantissa, power = f"{value:.0e}".split("e")
    return f"10{_raised(int(power))}" if mantissa == "1" else f"{mantissa}e{int(power)}"


def _raised(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _scale(axes: Axes, curves: Sequence[Curve], log: bool) -> None:
    xs = sorted({x for curve in curves for x in curve["x"]})
    if not log or not xs or xs[0] <= 0:
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10], integer=all(x % 1 == 0 for x in xs)))
        return
    axes.set(xscale="log", yscale="log" if axes.dataLim.y1 > 0 else "linear")
    axes.autoscale()
    for axis, (low, high) in ((axes.xaxis, axes.get_xlim()), (axes.yaxis, axes.get_ylim())):
        if axis.get_scale() == "log":
            if high < 4 * low and axis is axes.yaxis:
                axes.set_ylim(low / 2, high * 2)
            axis.set_major_locator(
                LogLocator(subs=(1, 2, 5) if high < 50 * low else (1, 3) if high < 500 * low else (1,), numticks=7)
            )
            axis.set_minor_locator(NullLocator())
            axis.set_major_formatter(FuncFormatter(_number))
    gaps = np.diff(np.log(xs))
    if len(xs) <= 8 and (gaps >= gaps.sum() / 10).all():  # a tick at every point, if their labels have room
        powers = all(math.log2(x).is_integer() for x in xs) and not 1 / 8 <= xs[0] <= xs[-1] <= 512
        axes.set_xticks(xs, [f"2{_raised(round(math.log2(x)))}" if powers else _number(x) for x in xs])
