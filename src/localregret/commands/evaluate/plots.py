"""The scorecard's figures: regret along each axis that varies, and otherwise learner by learner."""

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
from localregret.report.figures import Chart, charts_of, draw, grid_of, laid_out
from localregret.report.labels import axis_label, with_symbols
from localregret.report.lines import RUNS
from localregret.report.style import INK, Look, plain

# The frozen learner and the lower bound would squeeze the learners, so they are drawn only within this factor of them.
NEAR = 3
# In inches: a chart that has a row for each learner, without those rows, and one such row.
WIDTH, HEIGHT, ROW = 5.0, 1.1, 0.3
LETTERS_OF_NAME = 36
_BARS: dict[str, Any] = {"capsize": 3, "elinewidth": 0.8}


def charts_for(table: pd.DataFrame, card: pd.DataFrame) -> tuple[list[Chart], list[Chart]]:
    """The worst case along each axis that varies, and then the worst case and each instance along w."""
    ranks = card.groupby("learner")["rank"].first()
    table = table.assign(rank=table["learner"].map(ranks)).sort_values("rank", kind="stable")
    # A rival is drawn at its best tuning alone, unless the paper's tuning wins.
    table = table[(table["kind"] != PAPERS) | (table["rank"] == 1)]
    # Each learner needs one pen for all charts, since they share a legend. A method's best variant has the method's.
    is_first = table["learner"] == table.groupby("method")["learner"].transform("first")
    table = table.assign(pen=table["method"].where(is_first, table["learner"] + table["kind"]))
    varied = [axis for axis in "wdK" if _varies(table, axis)] or ["w"]
    with_regret = set(table["arm"][(table["sweep"] == "w") & (table["regret"] > ROUNDING)])
    instances = [instance for instance in card["instance"].unique() if instance in with_regret]
    wanted = [(WORST, axis) for axis in varied] + [(instance, "w") for instance in instances]
    charts = charts_of([_panel(table, instance, axis) for instance, axis in wanted])
    return charts[: len(varied)], charts[len(varied) :]


def _panel(table: pd.DataFrame, instance: str, axis: str) -> dict[str, Any]:
    rows = table[(table["sweep"] == axis) & (table["arm"] == instance)].assign(arm="")
    is_frozen, own = rows["learner"] == Frozen.name, rows["learner"][rows["kind"] == YOURS]
    floor = rows[rows["learner"].isin(own[:1])].dropna(subset="floor").sort_values(axis)
    regrets, is_common = rows["regret"][~is_frozen], rows["floor"][~is_frozen].isin(floor["floor"]).all()

    def is_far(values: pd.Series) -> bool:
        return bool(values.min() < regrets.min() / NEAR or values.max() > regrets.max() * NEAR)

    title, guides = _title(table, instance, axis), []
    caption = f"{title}."
    if axis == "d" and CHAIN in set(table["arm"]):
        caption += " The sine chain is left out, since it has a dimension of its own."
    if is_far(rows["regret"][is_frozen]):
        caption += " The frozen learner is too far from the others to be drawn."
        rows = rows[~is_frozen]
    if is_far(floor["floor"]):
        caption += f" The lower bound for “{own.iloc[0]}” is too far away to be drawn."
    elif len(floor):
        name = "lower bound" if is_common else f"lower bound for {name_in_print(own.iloc[0], YOURS)}"
        guides = [{"name": name, "x": floor[axis], "y": floor["floor"]}]
    panel = Panel(title, axis, axis, y="regret", lines=[], log=_varies(table, axis), caption=caption).resolve(rows)
    learners = rows.drop_duplicates("learner").set_index("learner")
    for curve in panel["curves"]:
        kind, pen = learners.loc[curve["learner"], ["kind", "pen"]]
        curve |= {"label": name_in_print(curve["learner"], kind), "learner": pen}
    return panel | {"guides": guides}


def _title(table: pd.DataFrame, instance: str, axis: str) -> str:
    """With the settings that the chart holds fixed. The chain has a dimension of its own."""
    fixed = table[table["sweep"] == axis].iloc[0]
    named = {"w": True, "d": instance != CHAIN, "K": _varies(table, "K"), "sigma": fixed["sigma"] > 0}
    named[axis] &= not _varies(table, axis)
    settings = with_symbols(", ".join(f"{name}={fixed[name]:.10g}" for name in named if named[name]))
    return ", ".join(filter(None, ["Worst case" if instance == WORST else instance.capitalize(), settings]))


def _varies(table: pd.DataFrame, axis: str) -> bool:
    return bool(table[axis][table["sweep"] == axis].nunique() > 1)


def has_curves(chart: Chart) -> bool:
    """Curves are drawn on logarithmic axes, and rows on a linear one."""
    return bool(chart.panel["log"])


def figure_of(charts: Sequence[Chart]) -> Figure:
    if all(map(has_curves, charts)):
        return draw(charts, _plot_curves, one_legend=True)
    most = max(len(chart.panel["curves"]) for chart in charts)
    figure, grid = grid_of([chart.panel["title"] for chart in charts], WIDTH, HEIGHT + ROW * most)
    for chart, axes in zip(charts, grid, strict=True):
        _plot_rows(axes, chart)
    if keys := {str(key.get_label()): key for axes in grid for key in axes.get_legend_handles_labels()[0]}:
        figure.legend(list(keys.values()), list(map(plain, keys)), loc="outside lower center")
    return laid_out(figure)


def _plot_curves(axes: Axes, points: pd.DataFrame, looks: Mapping[str, Look]) -> None:
    """Hollow markers let a short bar show, and caps tell whose bar ends where."""
    for name, line in points.groupby("line", sort=False):
        hollow: Look = looks[name] | {"markerfacecolor": "none"}
        axes.plot(line["x"], line["y"], label=name, **hollow)
        if len(bars := line[line["high"] > line["y"]]):
            axes.errorbar(
                bars["x"], bars["y"], bars["high"] - bars["y"], fmt="none", ecolor=looks[name]["color"], **_BARS
            )


def _plot_rows(axes: Axes, chart: Chart) -> None:
    runs = chart.points[chart.points["kind"] == RUNS]
    for place, run in enumerate(runs.itertuples()):
        pen = {part: chart.looks[run.line][part] for part in ("color", "marker")}
        axes.errorbar(run.y, place, xerr=run.high - run.y, markerfacecolor="none", **pen, **_BARS)
    for guide in chart.panel["guides"]:
        axes.axvline(guide["y"].iloc[0], color=INK, linestyle="--", linewidth=1, label=guide["name"])
    axes.set_yticks(range(len(runs)), [plain(textwrap.fill(name, LETTERS_OF_NAME)) for name in runs["line"]])
    axes.set(xlabel=axis_label("regret"), xlim=(0, 1.08 * axes.get_xlim()[1]), ylim=(len(runs) - 0.5, -0.5))
    axes.locator_params(axis="x", nbins=4)
