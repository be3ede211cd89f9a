"""What the notebooks call. The verdicts and the shared style are here, and the analysis is in their cells."""

import base64
import io
import math
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import HTML, Markdown, display
from matplotlib import pyplot
from matplotlib.figure import Figure

from localregret.engine.constants import UNIT, Constants
from localregret.engine.learner import Learner
from localregret.engine.stream import Stream
from localregret.errors import require_keys
from localregret.experiments.game import Play
from localregret.experiments.store import read_frame, write_csv
from localregret.learners.estimator import ZerothOrderLearner
from localregret.ownership import save_text, take_folder
from localregret.paper.methods import TUNED_METHODS, method_of
from localregret.paper.theory.symbols import total
from localregret.report.figures import Plot, charts_of, draw, laid_out, plot_lines
from localregret.report.findings import Findings
from localregret.report.labels import caption
from localregret.report.live import rebuild, run_once, substitute
from localregret.report.measurements import write_measurements
from localregret.report.style import PNG, as_svg, pens_for, plain, save, use_theme
from localregret.report.tables import checks_table, write_latex
from localregret.report.text import markdown_text

__all__ = ["Study", "our_bound", "palette", "plain", "rebuild", "run_once", "show", "substitute", "tuned"]


def show(shown: pd.DataFrame | Figure) -> None:
    """Display a table or a figure, in the same way in Jupyter and in the pipeline."""
    if isinstance(shown, Figure):
        _show_figure(shown)
        pyplot.close(shown)
    else:
        display(HTML(shown.to_html(index=False, border=0, na_rep="", float_format=lambda number: f"{number:.4g}")))


def _show_figure(figure: Figure) -> str:
    """Return its SVG. JupyterLab shows the PNG instead, until the notebook has been run or trusted."""
    svg, png = as_svg(laid_out(figure)), io.BytesIO()
    figure.savefig(png, format="png", **PNG)
    sizes = {"image/png": {"width": round(96 * figure.get_figwidth())}}
    display({"image/svg+xml": svg, "image/png": base64.b64encode(png.getvalue()).decode()}, metadata=sizes, raw=True)
    return svg


def palette(learners: Iterable[str]) -> dict[str, str]:
    """For seaborn: the colour that each of these learners has in every figure."""
    names = list(dict.fromkeys(learners))
    return {name: colour for name, (colour, _) in zip(names, pens_for(names), strict=True)}


def tuned(name: str, d: int, w: int, step: float = 1, radius: float = 1, c: Constants = UNIT, **more: Any) -> Any:
    """The paper's learner of this name at its tuning, with eta times `step` and any delta times `radius`."""
    methods = {method.name: method for method in TUNED_METHODS}
    require_keys("learner", [name], methods)
    has_radius = issubclass(methods[name].learner, ZerothOrderLearner)
    return methods[name].tuned(c, d, w, step=step, radius=radius if has_radius else 1, **more)


def our_bound(learner: Learner, stream: Stream, w: int, sigma: float = 0.0, c: Constants = UNIT) -> float:
    """Our bound on the regret per round. It is infinite for a learner or a step that our proofs do not cover."""
    if not learner.is_built_in or not (bound := method_of(type(learner)).bound):
        return math.inf
    return total(bound, Play(learner, stream, window=w, rounds=w, sigma=sigma, constants=c))


class Study:
    """One claim's results, from the folder `results`. Figures and tables are saved in `output`, by default the same."""

    def __init__(self, results: str, claim: str, output: str | None = None) -> None:
        use_theme()
        self.results, self.findings = Path(results), Findings.load(results, claim)
        self.output = Path(output or results)
        take_folder(self.output)
        self.cells = read_frame(self.results / "data" / f"{claim}.parquet")

    @property
    def learner(self) -> str:
        """The name of the first of the paper's learners in its table, or else of OGD."""
        known = [method.name for method in TUNED_METHODS]
        return next((name for name in self.cells["learner"] if name in known), known[0])

    def introduce(self) -> None:
        c = self.findings
        more = "command that repeats this run" if c.own else "proof"
        page = f"[Its page in the report](../report/claims/{c.name}.html) has the losses and the {more}."
        parts = [f"# {markdown_text(c.title)}", f"**Status: {c.qualified_status}** (preset {c.preset}, seed {c.seed})."]
        parts += [c.found, c.statement, *(markdown_text(remark.strip()) for remark in c.remarks), page]
        display(Markdown("\n\n".join(parts)))

    def draw(self, points: pd.DataFrame | None = None, plot: Plot = plot_lines) -> None:
        """Call `plot` on the rows of `points` for each figure. Add the scales, legends and captions, and save them."""
        charts = charts_of(self.findings.panels, self.findings.own)
        for number, chart in enumerate(charts if points is not None else [], start=1):
            chart.points = points[points["figure"] == number]  # type: ignore[index]
        self._publish(draw([chart], plot) for chart in charts)
        save(draw(charts, plot), self.output / "figures" / self.findings.name)

    def publish(self, figure: Figure) -> None:
        """Show and save the figure of a claim that has only one, which the notebook drew from scratch."""
        self._publish([figure])
        save(figure, self.output / "figures" / self.findings.name)
        pyplot.close(figure)

    def _publish(self, figures: Iterable[Figure]) -> None:
        for number, (figure, panel) in enumerate(zip(figures, self.findings.panels, strict=True), start=1):
            save_text(self.output / "figures" / f"{self.findings.name}.{number}.svg", _show_figure(figure))
            display(Markdown(caption(panel)))

    def tabulate(self) -> None:
        """Show the checks, and save them and the measurements as tables. For the mutants, the CSV file has trials."""
        verdicts, stem = self.findings.verdicts, self.output / "tables" / self.findings.name
        rows, mark = pd.DataFrame(self.findings.trials or map(asdict, verdicts)), self.findings.tuning_mark
        write_csv(stem.with_suffix(".csv"), rows.assign(tuning=mark) if mark else rows)
        checks = checks_table(verdicts).rename(columns={"Check": f"Check ({mark})"} if mark else {})
        write_latex(stem.with_suffix(".tex"), checks, [0.31, 0.13, 0.22, 0.16, 0.17])
        cells = self.cells.assign(sweep=self.cells["sweep"] + f" ({mark})" * bool(mark))
        write_measurements(stem.with_suffix(".measurements.tex"), cells, self.findings.panels)
        show(checks_table(verdicts))

    def conclude(self) -> None:
        recorded = [verdict for verdict in self.findings.verdicts if verdict.recorded_failure]
        parts = [f"**Did not pass: {verdict.check}.** {verdict.recorded_failure}" for verdict in recorded]
        display(Markdown("\n\n".join([*parts, self.findings.limits or "A simulation is evidence, not proof."])))
