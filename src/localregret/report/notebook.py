"""What the notebooks call. Verdicts are already made; a notebook explains and draws them."""

from dataclasses import asdict
from pathlib import Path

import pandas as pd
from IPython.display import HTML, Image, Markdown, display

from localregret.experiments.store import read_frame, write_csv
from localregret.report import figures
from localregret.report.findings import Findings
from localregret.report.measurements import write_measurements
from localregret.report.style import save
from localregret.report.tables import checks_table, markdown_text, write_latex


def show(table: pd.DataFrame) -> None:
    display(HTML(table.to_html(index=False, border=0, na_rep="", float_format=lambda number: f"{number:.4g}")))


class Study:
    """One claim's results. `cells` has a row for each cell, with means and standard errors."""

    def __init__(self, results: str, claim: str) -> None:
        self.results, self.findings = Path(results), Findings.load(results, claim)
        self.cells = read_frame(self.results / "data" / f"{claim}.parquet")

    def introduce(self) -> None:
        c = self.findings
        parts = [f"# {c.title}", c.statement, f"**Status: {c.qualified_status}** (preset {c.preset}, seed {c.seed})."]
        parts += [markdown_text(remark.strip()) for remark in c.remarks]
        for heading, text in (("The instances", c.instance), ("Corrections and remarks", c.correction)):
            parts += [f"## {heading}", text] if text else []
        display(Markdown("\n\n".join(parts)))

    def draw(self) -> None:
        """Draw the panels, and save them as PNG and PDF."""
        stem = self.results / "figures" / self.findings.name
        save(figures.draw(self.findings.panels), stem)
        display(Image(stem.with_suffix(".png").read_bytes()))

    def tabulate(self) -> None:
        """Show the checks, and save them and the measurements as tables. For the mutants, the CSV file has trials."""
        verdicts, stem = self.findings.verdicts, self.results / "tables" / self.findings.name
        write_csv(stem.with_suffix(".csv"), pd.DataFrame(self.findings.trials or map(asdict, verdicts)))
        write_latex(stem.with_suffix(".tex"), checks_table(verdicts), [0.31, 0.13, 0.22, 0.16, 0.17])
        write_measurements(stem.with_suffix(".measurements.tex"), self.cells, self.findings.panels)
        show(checks_table(verdicts))

    def conclude(self) -> None:
        recorded = [verdict for verdict in self.findings.verdicts if verdict.recorded_failure]
        parts = [f"**Recorded failure: {verdict.check}.** {verdict.recorded_failure}" for verdict in recorded]
        display(Markdown("\n\n".join([*parts, self.findings.limits or "A simulation is evidence, not proof."])))
