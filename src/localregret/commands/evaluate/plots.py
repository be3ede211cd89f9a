"""The scorecard's figures: curves of regret against w, d or K, or a row for each learner if that has one value."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from localregret.commands.evaluate.contenders import PAPERS, YOURS
from localregret.commands.evaluate.entry import CHAIN
from localregret.commands.evaluate.ratios import ROUNDING
from localregret.commands.evaluate.scores import WORST
from localregret.commands.evaluate.tables import name_in_print
from localregret.evidence.panel import Panel
from localregret.learners.frozen import Frozen
from localregret.report.figures import Chart, draw_with_one_legend, grid_of
from localregret.report.labels import axis_label, with_symbols
from localregret.report.lines import RUNS
from localregret.report.style import INK, Look, freeze_layout, pens_for, plain

# The frozen learner and the lower bound are drawn only within this factor of the other learners' regret.
# Further away, they would stretch the axis until those learners could not be told apart.
FARTHEST_DRAWN = 3
# The sizes in inches of a chart that has a row for each learner.
ROWS_WIDTH = 5.0
ROWS_MARGIN = 1.1
ROW_HEIGHT = 0.3
NAME_CHARACTERS = 36
_ERROR_BARS: dict[str, Any] = {"capsize": 3, "elinewidth": 0.8}


def charts_for(table: pd.DataFrame, card: pd.DataFrame) -> tuple[list[Chart], list[Chart]]:
    """Return two lists: the worst case against each of w, d and K that varies, and it and each instance against w."""
    ranks = card.groupby("learner")["rank"].first()
    table = table.assign(rank=table["learner"].map(ranks)).sort_values("rank", kind="stable")
    # A rival is drawn at its best tuning alone, unless the paper's tuning wins.
    table = table[(table["kind"] != PAPERS) | (table["rank"] == 1)]
    # The charts share a legend, so pens are chosen once. A second tuning of a method gets a shade of its colour.
    is_first = table["learner"] == table.groupby("method")["learner"].transform("first")
    table = table.assign(pen=table["method"].where(is_first, table["learner"] + table["kind"]))
    entries = table.drop_duplicates("pen")
    pens = dict(zip(entries["pen"], pens_for(entries["method"].tolist()), strict=True))
    varied = [axis for axis in "wdK" if _varies(table, axis)] or ["w"]
    with_regret = set(table["arm"][(table["sweep"] == "w") & (table["regret"] > ROUNDING)])
    instances = [instance for instance in card["instance"].unique() if instance in with_regret]
    wanted = [(WORST, axis) for axis in varied] + [(instance, "w") for instance in instances]
    charts = [Chart(_panel(table, instance, axis), pens=pens) for instance, axis in wanted]
    return charts[: len(varied)], charts[len(varied) :]


def _panel(table: pd.DataFrame, instance: str, axis: str) -> dict[str, Any]:
    rows = table[(table["sweep"] == axis) & (table["arm"] == instance)].assign(arm="")
    is_frozen = rows["learner"] == Frozen.name
    own = rows["learner"][rows["kind"] == YOURS]
    # The lower bound depends on the oracle, so we draw the one for the user's best learner.
    floor = rows[rows["learner"].isin(own[:1])].dropna(subset="floor").sort_values(axis)
    binds_all_learners = rows["floor"][~is_frozen].isin(floor["floor"]).all()
    regrets = rows["regret"][~is_frozen]

    def is_far(values: pd.Series) -> bool:
        return bool(values.min() < regrets.min() / FARTHEST_DRAWN or values.max() > regrets.max() * FARTHEST_DRAWN)

    title, guides = _title(table, instance, axis), []
    caption = f"{title}."
    if axis == "d" and CHAIN in set(table["arm"]):
        caption += " The sine chain is left out, since it has a dimension of its own."
    if is_far(rows["regret"][is_frozen]):
        caption += " The frozen learner, which never moves, lies too far from the others to be drawn."
        rows = rows[~is_frozen]
    if is_far(floor["floor"]):
        caption += f" The lower bound for “{own.iloc[0]}” is too far away to be drawn."
    elif len(floor):
        name = "lower bound" if binds_all_learners else f"lower bound for {name_in_print(own.iloc[0], YOURS)}"
        guides = [{"name": name, "x": floor[axis], "y": floor["floor"]}]
    panel = Panel(title, axis, axis, y="regret", lines=[], log=_varies(table, axis), caption=caption).resolve(rows)
    learners = rows.drop_duplicates("learner").set_index("learner")
    for curve in panel["curves"]:
        kind, pen = learners.loc[curve["learner"], ["kind", "pen"]]
        curve |= {"label": name_in_print(curve["learner"], kind), "learner": pen}
    return panel | {"guides": guides}


def _title(table: pd.DataFrame, instance: str, axis: str) -> str:
    """Name the instance and the settings that the chart holds fixed. The sine chain has a dimension of its own."""
    fixed = table[table["sweep"] == axis].iloc[0]
    named = {"w": True, "d": instance != CHAIN, "K": _varies(table, "K"), "sigma": fixed["sigma"] > 0}
    if _varies(table, axis):
        named[axis] = False
    settings = with_symbols(", ".join(f"{name}={fixed[name]:.10g}" for name in named if named[name]))
    return ", ".join(filter(None, ["Worst case" if instance == WORST else instance.capitalize(), settings]))


def _varies(table: pd.DataFrame, axis: str) -> bool:
    return bool(table[axis][table["sweep"] == axis].nunique() > 1)


def has_curves(chart: Chart) -> bool:
    """Whether the chart is drawn as curves, on logarithmic axes. Otherwise it has a row for each learner."""
    return bool(chart.panel["log"])


def figure_of(charts: Sequence[Chart]) -> Figure:
    if all(map(has_curves, charts)):
        return draw_with_one_legend(charts, _plot_curves)
    most = max(len(chart.panel["curves"]) for chart in charts)
    figure, grid = grid_of([chart.panel["title"] for chart in charts], ROWS_WIDTH, ROWS_MARGIN + ROW_HEIGHT * most)
    for chart, axes in zip(charts, grid, strict=True):
        _plot_rows(axes, chart)
    if handles := {str(line.get_label()): line for axes in grid for line in axes.get_legend_handles_labels()[0]}:
        figure.legend(list(handles.values()), list(map(plain, handles)), loc="outside lower center")
    return freeze_layout(figure)


def _plot_curves(axes: Axes, points: pd.DataFrame, looks: Mapping[str, Look]) -> None:
    """The markers are hollow so that short error bars show, and the bars have caps so that overlapping ones do."""
    for name, line in points.groupby("line", sort=False):
        hollow: Look = looks[name] | {"markerfacecolor": "none"}
        axes.plot(line["x"], line["y"], label=name, **hollow)
        if len(bars := line[line["high"] > line["y"]]):
            axes.errorbar(
                bars["x"], bars["y"], bars["high"] - bars["y"], fmt="none", ecolor=looks[name]["color"], **_ERROR_BARS
            )


def _plot_rows(axes: Axes, chart: Chart) -> None:
    runs = chart.points[chart.points["kind"] == RUNS]
    for place, run in enumerate(runs.itertuples()):
        pen = {part: chart.looks[run.line][part] for part in ("color", "marker")}
        axes.errorbar(run.y, place, xerr=run.high - run.y, markerfacecolor="none", **pen, **_ERROR_BARS)
    for guide in chart.panel["guides"]:
        axes.axvline(guide["y"].iloc[0], color=INK, linestyle="--", linewidth=1, label=guide["name"])
    axes.set_yticks(range(len(runs)), [plain(textwrap.fill(name, NAME_CHARACTERS)) for name in runs["line"]])
    axes.set(xlabel=axis_label("regret"), xlim=(0, 1.08 * axes.get_xlim()[1]), ylim=(len(runs) - 0.5, -0.5))
    axes.locator_params(axis="x", nbins=4)
