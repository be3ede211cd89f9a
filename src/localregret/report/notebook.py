"""What the notebooks call. Executed notebooks that users have stored import these names, so they are public."""

import base64
import io
import math
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from itertools import cycle
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import seaborn as sns
from IPython.display import HTML, Markdown, display
from matplotlib import pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from localregret.engine.constants import UNIT, Constants
from localregret.engine.learner import Learner
from localregret.engine.play import Run
from localregret.engine.stream import Stream
from localregret.engine.vectors import Vector
from localregret.errors import InputError, require_keys
from localregret.experiments.game import Play
from localregret.experiments.store import read_frame, write_csv
from localregret.learners.estimator import ZerothOrderLearner
from localregret.ownership import take_folder
from localregret.paper.methods import TUNED_METHODS, method_of
from localregret.paper.theory.symbols import total
from localregret.report.figures import Chart, Plot, charts_of, draw, fit_log_y_axis, plot_lines, save_with_panels
from localregret.report.findings import Findings
from localregret.report.labels import axis_label, caption, quantity
from localregret.report.live_experiment import MOST_PLOTTED_ROUNDS, rebuild, run_once, substitute
from localregret.report.measurements import write_measurements
from localregret.report.sentences import markdown_text
from localregret.report.style import DPI, INK, as_image, pens_for, plain, save, use_theme
from localregret.report.tables import checks_table, write_latex

__all__ = [
    "Study",
    "our_bound",
    "palette",
    "plain",
    "rebuild",
    "run_once",
    "show",
    "show_fit",
    "show_runs",
    "substitute",
    "tuned",
]
CSS_PIXELS_PER_INCH = 96


class Study:
    """One claim's results, from the folder `results`. Figures and tables are saved in `output`, by default the same."""

    def __init__(self, results: str, claim: str, output: str | None = None) -> None:
        use_theme()
        self.results = Path(results)
        self.output = Path(output or results)
        self.findings = Findings.load(results, claim)
        self.cells = read_frame(self.results / "data" / f"{claim}.parquet")
        take_folder(self.output)

    @property
    def learner(self) -> str:
        """The name of the first of the paper's learners that this claim ran, or OGD if it ran none."""
        known = [method.name for method in TUNED_METHODS]
        return next((name for name in self.cells["learner"] if name in known), known[0])

    def introduce(self) -> None:
        """Show the claim's status, what was found, and its statement."""
        claim = self.findings
        paragraphs = [
            f"## {markdown_text(claim.title)}: the verdict",
            # A saved notebook can outlive the results, so the sentence says when it was true.
            f"When this cell last ran, the status was **{claim.qualified_status}** "
            f"(preset {claim.preset}, seed {claim.seed}).",
            claim.found,
            *(markdown_text(remark.strip()) for remark in claim.remarks),
            "### The claim" if claim.statement else "",
            claim.statement,
            f"[The claim's page](../report/claims/{claim.name}.html) "
            "has the details, and the command that repeats this run.",
        ]
        display(Markdown("\n\n".join(paragraphs)))

    def figure_path(self, name: str) -> Path | None:
        """Return where a reader's copy saves the figure of this name, without a suffix.

        In the pipeline's own notebook it is None, so that the report's folder holds only the report's figures.
        """
        return self.output / "figures" / f"{self.findings.name}.{name}" if self._is_copy else None

    @property
    def _is_copy(self) -> bool:
        return self.output.resolve() != self.results.resolve()

    def draw(self, points: pd.DataFrame | None = None, plot: Plot = plot_lines) -> None:
        """Call `plot` on each figure's rows of `points`, add the scales and legends, and show and save the figures."""
        charts = charts_of(self.findings.panels, self.findings.own)
        if points is not None:
            for number, chart in enumerate(charts, start=1):
                _replace_points(chart, points[points["figure"] == number])
        self.publish(draw(charts, plot))

    def publish(self, figure: Figure) -> None:
        """Save the claim's figure for the report, and show each of its panels with its caption."""
        stem = self.output / "figures" / self.findings.name
        saved = save_with_panels(figure, stem)
        pyplot.close(figure)
        for (svg, image), panel in zip(saved, self.findings.panels, strict=True):
            _show_image(image, panel["title"], svg)
            display(Markdown(caption(panel, self.findings.own)))
        if self._is_copy:
            _say_where_saved(stem)

    def tabulate(self) -> None:
        """Show the checks, and save them and the measurements as tables."""
        claim, cells = self.findings, self.cells
        stem = self.output / "tables" / claim.name
        # The claim that tests deliberately broken algorithms stores its trials in place of its own checks.
        rows = pd.DataFrame(claim.trials or map(asdict, claim.verdicts))
        checks = checks_table(claim.verdicts)
        show(checks)
        if warning := claim.tuning_warning:
            rows = rows.assign(tuning=warning)
            checks = checks.rename(columns={"Check": f"Check ({warning})"})
            cells = cells.assign(sweep=cells["sweep"] + f" ({warning})")
        write_csv(stem.with_suffix(".csv"), rows)
        write_latex(stem.with_suffix(".tex"), checks, widths=[0.31, 0.13, 0.22, 0.16, 0.17])
        write_measurements(stem.with_suffix(".measurements.tex"), cells, claim.panels)

    def conclude(self) -> None:
        """Show the failures that the config records, and the limits of the evidence."""
        recorded = [verdict for verdict in self.findings.verdicts if verdict.recorded_failure]
        paragraphs = [f"**Did not pass: {verdict.check}.** {verdict.recorded_failure}" for verdict in recorded]
        paragraphs.append(self.findings.limits or "A simulation is evidence, not proof.")
        display(Markdown("\n\n".join(paragraphs)))


def _replace_points(chart: Chart, points: pd.DataFrame) -> None:
    """A reader, or an earlier release, may have named a line differently. Its points then identify its style."""
    for name, line in points.groupby("line", sort=False):
        if name not in chart.looks:
            same = chart.points.merge(line[["kind", "x", "y"]])["line"].mode()
            chart.looks[name] = chart.looks[same[0]] if len(same) else {"color": INK}
    chart.points = points


def tuned(name: str, d: int, w: int, step: float = 1, radius: float = 1, c: Constants = UNIT, **more: Any) -> Any:
    """Return the paper's learner of this name at its tuning, with eta times `step` and any delta times `radius`."""
    methods = {method.name: method for method in TUNED_METHODS}
    require_keys("learner", [name], methods)
    has_radius = issubclass(methods[name].learner, ZerothOrderLearner)
    return methods[name].tuned(c, d, w, step=step, radius=radius if has_radius else 1, **more)


def our_bound(learner: Learner, stream: Stream, w: int, sigma: float = 0.0, c: Constants = UNIT) -> float:
    """Return our bound on the regret per round. It is infinite for a learner or step size that our proofs omit."""
    if not learner.is_built_in or not (bound := method_of(type(learner)).bound):
        return math.inf
    return total(bound, Play(learner, stream, window=w, rounds=w, sigma=sigma, constants=c))


def palette(learners: Iterable[str]) -> dict[str, str]:
    """Return the colour that each of these learners has in every figure, as a palette for seaborn."""
    names = list(dict.fromkeys(learners))
    return {name: colour for name, (colour, _) in zip(names, pens_for(names), strict=True)}


def show_runs(
    runs: Mapping[str, Run],
    w: int,
    levels: Mapping[str, float],
    trajectory: Mapping[str, Callable[[Vector], Vector]] | None = None,
    save_as: Path | None = None,
) -> None:
    """Print each run's regret per round, and plot its trajectory beside its regret so far.

    Args:
        runs: Results of `lr.play` with `keep_iterates` and `keep_regret`, by the learner's name.
        w: The window. The regret is plotted from round w on, when the window is full.
        levels: Regrets per round to draw as horizontal lines, such as a bound, by their labels.
        trajectory: What to plot of the iterates, which have a row for each round, by the label of its axis.
            One function is plotted against the round, and two against each other. The default is the first coordinate.
        save_as: Where to save the figure, as for `show`.
    """
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    left, right = figure.subplots(1, 2)
    trajectory = trajectory or {"first coordinate": lambda iterates: iterates[:, 0]}
    for (name, run), colour in zip(runs.items(), palette(runs).values(), strict=True):
        if run.iterates is None or run.regret_by_round is None:
            raise InputError(f"to plot {name}, call lr.play with keep_iterates=True and keep_regret=True")
        rounds = np.arange(1, len(run.iterates) + 1)
        print(f"{name}: the regret per round over all T rounds is {run.regret / len(rounds):.3g}.")
        stride = max(1, len(rounds) // MOST_PLOTTED_ROUNDS)
        columns = {"round": rounds} | {label: function(run.iterates) for label, function in trajectory.items()}
        x, y = list(columns)[-2:]
        left.plot(columns[x][::stride], columns[y][::stride], color=colour, linewidth=1)
        left.set(title="The trajectory", xlabel=x, ylabel=y)
        so_far = run.regret_by_round.cumsum() / rounds
        right.plot(rounds[w - 1 :: stride], so_far[w - 1 :: stride], color=colour, linewidth=1, label=plain(name))
    _draw_levels(right, levels)
    right.set(title="The regret, from round w on", xlabel="round", ylabel="regret per round, up to this round")
    if right.dataLim.y0 > 0:
        right.set_yscale("log")
        fit_log_y_axis(right)
    figure.legend(loc="outside lower center", ncols=2)
    show(figure, save_as)


def _draw_levels(axes: Axes, levels: Mapping[str, float]) -> None:
    for (label, level), linestyle in zip(levels.items(), cycle(["--", ":", "-."])):
        if math.isfinite(level):
            axes.axhline(level, color="black", linestyle=linestyle, label=plain(label))
        else:
            print(f"The line for {label} is not drawn, because it has no finite value at these parameters.")


def show_fit(
    rows: pd.DataFrame,
    x: str,
    y: str,
    by: str = "learner",
    xlabel: str = "",
    ylabel: str = "",
    title: str = "",
    save_as: Path | None = None,
    is_users: bool = False,
) -> None:
    """Fit a power law y = c·xᵖ to each group of rows, by least squares on the logarithms, and plot it with its slope p.

    `x`, `y` and `by` name columns. Rows in which x or y is not positive are left out. `save_as` is as for `show`.
    In a user's claim, a column does not get the label that our own claims give to its name.
    """
    rows = rows[(rows[x] > 0) & (rows[y] > 0)]
    groups = {str(name): group for name, group in rows.groupby(by, sort=False)}
    pens = dict(zip(groups, pens_for(list(groups)), strict=True))
    figure = Figure(figsize=(6, 3.2), layout="constrained")
    axes = figure.subplots()
    for name, group in groups.items():
        log_x, log_y = np.log2(group[x].to_numpy(float)), np.log2(group[y].to_numpy(float))
        has_slope = group[x].nunique() > 1
        fit = f"slope {np.polyfit(log_x, log_y, deg=1)[0]:z.3f}" if has_slope else "one point, so no slope"
        label = plain(f"{name}: {fit}")
        colour, marker = pens[name]
        sns.regplot(x=log_x, y=log_y, fit_reg=has_slope, ci=None, color=colour, marker=marker, label=label, ax=axes)
    axes.set_title(plain(title))
    axes.set_xlabel(plain(f"log₂ of {quantity(xlabel or x, is_users)}"))
    axes.set_ylabel(plain(f"log₂ of {axis_label(ylabel or y, is_users)}"))
    if groups:
        figure.legend(loc="outside right center")
    show(figure, save_as)


def show(shown: pd.DataFrame | Figure, save_as: Path | None = None) -> None:
    """Display a table or a figure, in the same way in Jupyter and in the pipeline.

    With `save_as`, a path without a suffix such as `Study.figure_path` gives, a figure is also saved as PNG and PDF.
    """
    if isinstance(shown, Figure):
        _show_image(save(shown, save_as) if save_as else as_image(shown), _description_of(shown))
        pyplot.close(shown)
        if save_as:
            _say_where_saved(save_as)
    else:
        display(HTML(shown.to_html(index=False, border=0, na_rep="", float_format=lambda number: f"{number:.4g}")))


def _say_where_saved(stem: Path) -> None:
    print(f"Saved as {stem.absolute()}.png, and as a PDF beside it.")


def _description_of(figure: Figure) -> str:
    """Describe a figure by its titles, axes and legend, for readers who cannot see it."""
    parts = []
    for axes in figure.axes:
        _, legend = axes.get_legend_handles_labels()
        parts += [axes.get_title(), f"{axes.get_ylabel()} against {axes.get_xlabel()}", *legend]
    return "; ".join(filter(None, parts))


def _show_image(image: Image.Image, description: str, svg: Path | None = None) -> None:
    """The notebook stores a PNG, because JupyterLab hides SVG in a notebook that the reader has not yet run.

    If the figure was saved as `svg` too, the notebook's HTML page shows that file instead.
    """
    png = io.BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(png, format="png")
    width = round(image.width * CSS_PIXELS_PER_INCH / DPI)
    metadata: dict[str, Any] = {"image/png": {"width": width, "alt": description or "A figure"}}
    if svg:
        metadata["svg_file"] = os.path.relpath(svg)
    display({"image/png": base64.b64encode(png.getvalue()).decode()}, metadata=metadata, raw=True)
