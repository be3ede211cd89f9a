"""Turning a panel into the lines of its chart, so that no two lines share a name or a style and none is hidden.

A panel has curves, which are means of runs. Each curve may carry references from theory, such as its bound.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from localregret.learners.frozen import Frozen
from localregret.paper import notation
from localregret.paper.methods import PENS
from localregret.report.labels import REFERENCES, in_words, reference_label, with_symbols
from localregret.report.style import INK, Look, Pen, pens_for

Curve = dict[str, Any]
RUNS = "runs"
COLUMNS = ["line", "kind", "x", "y", "low", "high"]
# A curve with more points than this gets a marker at only some of them.
MOST_MARKERS = 12
_STYLES: dict[str, Look] = {
    "dashed": {"linestyle": (0, (4, 2))},
    "dotted": {"linestyle": (0, (1, 1.5)), "linewidth": 1.4},
    "dash-dot": {"linestyle": (0, (5, 1.5, 1, 1.5))},
    "long dashes": {"linestyle": (0, (9, 3))},
    "dash-dot-dot": {"linestyle": (0, (5, 1.5, 1, 1.5, 1, 1.5))},
    "short dashes": {"linestyle": (0, (2, 3))},
    # A closed form is a band, because the runs should lie on it and would hide a thin line.
    "band": {"linewidth": 5, "alpha": 0.3, "zorder": 2},
}
# Two markers, or two lines, overlap if they are closer than this share of the chart's height.
_MARKER_OVERLAP = 0.03
_LINE_OVERLAP = 0.008
# In points: how much wider a nested marker is than the next smaller one, and at most than the smallest.
_NESTING_STEP = 4.5
_NESTING_LIMIT = 11
# The lines of one learner share its marker, and each fills that marker differently.
_FILLS = ("full", "left", "bottom", "right", "top")
_GREY = "#999999"


@dataclass(eq=False)
class Line:
    name: str
    kind: str
    """RUNS, or the name of a reference."""
    look: Look
    points: dict[str, Any]
    """The lists `x` and `y`. Runs also have `low` and `high`, the ends of their intervals."""


@dataclass
class _Reference:
    """One line from theory, such as a bound. Several curves may share it."""

    kind: str
    y_by_x: dict[float, float]
    curves: list[int] = field(default_factory=list)
    """The positions in the panel of the curves that it belongs to."""

    def agrees_with(self, y_by_x: dict[float, float]) -> bool:
        """Whether one line can show both: one is a part of the other, or both are the same constant."""
        shared = self.y_by_x.keys() & y_by_x.keys()
        is_part = len(shared) == min(len(y_by_x), len(self.y_by_x))
        is_constant = len({*self.y_by_x.values(), *y_by_x.values()}) == 1
        return (is_part or is_constant) and all(math.isclose(self.y_by_x[x], y_by_x[x], rel_tol=1e-6) for x in shared)


def lines_of(panel: dict[str, Any], is_users: bool = False, pens: Mapping[str, Pen] = PENS) -> list[Line]:
    curves, log = panel["curves"], panel["log"]
    if not is_users:
        curves = [curve | {"label": in_words(curve["label"])} for curve in curves]
    learners = [curve["learner"] for curve in curves]
    # Shades are handed out by label, so that two charts of the same curves agree whatever their order.
    order = sorted(range(len(curves)), key=lambda i: (learners.index(learners[i]) != i, curves[i]["label"]))
    pen_of = dict(zip(order, pens_for([learners[i] for i in order], pens), strict=True))
    runs = [_line_of_runs(curve, pen_of[index], log) for index, curve in enumerate(curves)]
    fills = {learner: cycle(_FILLS) for learner in learners}
    for index in order:
        runs[index].look |= {"fillstyle": next(fills[learners[index]]), "markerfacecoloralt": "white"}
    references = list(_reference_lines(panel, runs, is_users))
    _keep_overlapping_lines_visible(runs, references, log)
    lines = [*runs, *references, *_vacuous_points(curves)]
    _number_repeated_names(lines)
    return lines


def table_of(lines: Sequence[Line]) -> pd.DataFrame:
    """Return a row for each point of each line."""
    rows = [
        {"line": line.name, "kind": line.kind, **dict(zip(line.points, point, strict=True))}
        for line in lines
        for point in zip(*line.points.values(), strict=True)
    ]
    return pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(["x", "y", "low", "high"], float))


def _number_repeated_names(lines: Sequence[Line]) -> None:
    taken = set()
    for line in lines:
        name, number = line.name, 1
        while line.name in taken:
            number += 1
            line.name = f"{name} ({number})"
        taken.add(line.name)


def _line_of_runs(curve: Curve, pen: Pen, log: bool) -> Line:
    x, y, low, high = (np.array(curve[key], dtype=float) for key in ("x", "y", "low", "high"))
    can_show = y > 0 if log else np.isfinite(y)
    name = with_symbols(curve["label"])
    if np.isnan(y).any():
        name += " (diverged)"
    elif not can_show.all():
        name += " (0 not shown)"
    colour, marker = pen
    look = {
        "color": colour,
        "marker": marker,
        "markersize": 5 if isinstance(marker, str) else 7,  # a star looks smaller than it is
        "markeredgecolor": colour,
        "linewidth": 1 if curve.get("joined", len(set(x)) > 1) else 0,
        "zorder": 3 if curve["learner"] in PENS else 4,  # a user's learner is drawn over ours
    }
    if "marked" in curve or len(x) > MOST_MARKERS:
        look["markevery"] = curve.get("marked", (0, len(x) // 6))
    return Line(name, RUNS, look, {"x": x, "y": np.where(can_show, y, np.nan), "low": low, "high": high})


def _distinct_references(panel: dict[str, Any]) -> list[_Reference]:
    """Collect the panel's guides and its curves' references. A line that several curves share is listed once."""
    found = [
        _Reference(guide["name"], dict(zip(guide["x"], guide["y"], strict=True))) for guide in panel.get("guides", [])
    ]
    for index, curve in enumerate(panel["curves"]):
        for kind, ys in curve["lines"].items():
            y_by_x = {x: y for x, y in zip(curve["x"], ys, strict=True) if math.isfinite(y)}
            if not y_by_x:
                continue
            reference = next((other for other in found if other.kind == kind and other.agrees_with(y_by_x)), None)
            if reference is None:
                reference = _Reference(kind, y_by_x)
                found.append(reference)
            reference.y_by_x |= y_by_x
            reference.curves.append(index)
    return found


def _reference_lines(panel: dict[str, Any], runs: Sequence[Line], is_users: bool) -> Iterator[Line]:
    """If there are several references of one kind, each takes the colour and the name of its own curve."""
    references = _distinct_references(panel)
    kinds = list(dict.fromkeys(reference.kind for reference in references))
    styles = _styles_of(kinds)
    for reference in sorted(references, key=lambda reference: kinds.index(reference.kind)):
        kind = reference.kind
        name = kind.replace("_", " ") if is_users else reference_label(kind, panel["y"])
        look = {"color": INK, "linewidth": 1, "zorder": 5} | styles[kind]
        own_runs = [runs[index] for index in reference.curves]
        same_kind = [other for other in references if other.kind == kind and other is not reference]
        other_runs = [runs[index] for other in same_kind for index in other.curves]
        if own_runs and other_runs:
            name += f": {_distinguishing_name(own_runs, other_runs)}"
            look["color"] = own_runs[0].look["color"]
            if kind in notation.TERMS:
                look["alpha"] = 0.15
        elif own_runs:
            if styles[kind] is _STYLES["band"]:
                look["color"] = own_runs[0].look["color"]
            # A reference that concerns one learner alone, apart from the frozen control, is named after it.
            moving = [runs[index] for index in reference.curves if panel["curves"][index]["learner"] != Frozen.name]
            unconcerned = [run for run in runs if run not in own_runs]
            if len(moving) == 1 and unconcerned:
                name += f": {_distinguishing_name(moving, unconcerned)}"
        yield Line(name, kind, look, _points_of(reference))


def _points_of(reference: _Reference) -> dict[str, list[float]]:
    """A reference with a single point becomes a short horizontal line."""
    xs = sorted(reference.y_by_x)
    ys = [reference.y_by_x[x] for x in xs]
    if len(xs) > 1:
        return {"x": xs, "y": ys}
    return {"x": [0.9 * xs[0], 1.1 * xs[0]] if xs[0] else [-0.1, 0.1], "y": [ys[0], ys[0]]}


def _styles_of(kinds: Sequence[str]) -> dict[str, Look]:
    """Each kind of reference gets its usual style, unless an earlier kind in this chart has the same one."""
    usual = {kind: REFERENCES[kind][1] for kind in kinds if kind in REFERENCES}
    first_to_use = {style: kind for kind, style in reversed(usual.items())}
    spare = cycle(sorted(_STYLES, key=lambda style: (style in first_to_use, style == "band")))
    styles = {}
    for kind in kinds:
        if kind in notation.TERMS:
            styles[kind] = {"color": notation.TERMS[kind], "linewidth": 9, "zorder": 1}
        else:
            styles[kind] = _STYLES[usual[kind] if kind in first_to_use.values() else next(spare)]
    return styles


def _distinguishing_name(lines: Sequence[Line], others: Sequence[Line]) -> str:
    """Find a part of the name, such as "δ=1", that all of `lines` have and none of `others`. Or else list them."""
    parts_of_others = {part for other in others for part in other.name.split(", ")}
    for part in lines[0].name.split(", "):
        if part not in parts_of_others and all(part in line.name.split(", ") for line in lines):
            return part
    return " and ".join(line.name for line in lines)


def _vacuous_points(curves: Sequence[Curve]) -> list[Line]:
    """Mark with crosses where a bound is vacuous. Return one line for all the crosses, or none."""
    crosses = []
    for curve in curves:
        points = zip(curve["x"], curve["lines"].get("bound", []), curve["vacuous"], strict=False)
        vacuous = [(x, y) for x, y, is_vacuous in points if is_vacuous and math.isfinite(y)]
        crosses += vacuous[:: max(1, len(vacuous) // 6)]
    look = {"color": INK, "marker": "x", "markeredgecolor": INK, "markersize": 4, "linewidth": 0, "zorder": 5}
    places = {"x": [x for x, _ in crosses], "y": [y for _, y in crosses]}
    return [Line("bound is vacuous", "vacuous", look, places)] if crosses else []


def _keep_overlapping_lines_visible(runs: Sequence[Line], references: Sequence[Line], log: bool) -> None:
    """Change only the styles. Every marker and line stays at its true place."""
    heights = [y for line in (*runs, *references) for y in _heights(line, log).values()]
    chart_height = max(np.ptp(heights or [0]), math.log(4) if log else 0)
    for group in _overlapping_groups(runs, log, _MARKER_OVERLAP * chart_height):
        _nest_markers(group)
    thin_references = [line for line in references if line.look["linewidth"] < 2]
    for group in _overlapping_groups([*thin_references, *runs], log, _LINE_OVERLAP * chart_height):
        _widen_hidden_references(group)


def _nest_markers(group: Sequence[Line]) -> None:
    """Each further curve gets a larger, hollow marker. Curves with many points mark different ones instead."""
    step = min(_NESTING_STEP, _NESTING_LIMIT / (len(group) - 1))
    for position, line in enumerate(group):
        if isinstance(line.look.get("markevery"), tuple):
            _, stride = line.look["markevery"]
            line.look["markevery"] = (position * stride // len(group), stride)
        elif position > 0:
            line.look |= {
                "markersize": line.look["markersize"] + position * step,
                "fillstyle": "none",
                "markeredgewidth": 1.1,
                "clip_on": False,  # at the top or bottom of a chart, a large marker reaches past the axes
                "zorder": group[0].look["zorder"] - 0.4 * position / len(group),  # the smallest stays on top
            }


def _widen_hidden_references(group: Sequence[Line]) -> None:
    """Make each hidden reference wider than the lines that lie on it, so that it shows around them."""
    has_several_black_lines = [line.look["color"] for line in group].count(INK) > 1
    hidden = [
        line for position, line in enumerate(group) if line.kind != RUNS and _is_hidden(line, group[position + 1 :])
    ]
    for depth, line in enumerate(reversed(hidden), start=1):
        width = 1 + 1.3 * depth
        offset, dashes = line.look["linestyle"]
        # Matplotlib scales dashes with the width, and a single dash would then fill the legend's sample.
        shorter_dashes = tuple(dash / math.sqrt(width) for dash in dashes)
        line.look |= {"linewidth": width, "linestyle": (offset, shorter_dashes), "zorder": 2.5 - depth / 100}
        if line.look["color"] == INK and has_several_black_lines:
            line.look["color"] = _GREY


def _is_hidden(reference: Line, later_lines: Sequence[Line]) -> bool:
    """A dashed line can be seen on runs of another colour, but not on its own colour or under another reference."""
    return any(line.kind != RUNS or line.look["color"] == reference.look["color"] for line in later_lines)


def _overlapping_groups(lines: Sequence[Line], log: bool, distance: float) -> list[list[Line]]:
    """Group the lines that are within `distance` of each other at half of their points or more."""

    def overlap(a: dict[float, float], b: dict[float, float]) -> bool:
        close = sum(abs(a[x] - b[x]) <= distance for x in a.keys() & b.keys())
        return close > 0 and 2 * close >= min(len(a), len(b))

    if not lines:
        return []
    heights = [_heights(line, log) for line in lines]
    count, group_of = connected_components(np.array([[overlap(a, b) for a in heights] for b in heights]))
    groups = [[lines[index] for index in np.flatnonzero(group_of == group).tolist()] for group in range(count)]
    return [group for group in groups if len(group) > 1]


def _heights(line: Line, log: bool) -> dict[float, float]:
    """Map each x to the height at which its point is drawn."""
    points = zip(line.points["x"], line.points["y"], strict=True)
    return {x: math.log(y) if log else y for x, y in points if y > (0 if log else -math.inf)}
