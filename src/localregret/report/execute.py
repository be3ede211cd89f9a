"""Executing a notebook with papermill, and saving a copy that a browser can show."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import nbformat
import pandas as pd
import papermill
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from markupsafe import Markup, escape
from matplotlib_inline.backend_inline import set_matplotlib_formats
from nbconvert import TemplateExporter
from nbconvert.filters import DataTypeFilter, Highlight2HTML
from nbformat.v4 import new_output
from papermill.engines import Engine, papermill_engines
from traitlets.config import Config

from localregret.errors import InputError, require_keys
from localregret.experiments.store import write_frame
from localregret.ownership import saving
from localregret.report.figures import charts_of
from localregret.report.findings import Findings
from localregret.report.lines import COLUMNS
from localregret.report.markup import as_html
from localregret.report.notebook_opening import merge_injected_parameters, set_title
from localregret.report.pages import write_linked_page


class InProcessEngine(Engine):  # type: ignore[misc]
    """Runs the cells with IPython in this process, because starting a Jupyter kernel takes longer than the cells do."""

    @classmethod
    def execute_managed_notebook(cls, manager: Any, kernel_name: str, **_: object) -> None:
        shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
        matplotlib.use("module://matplotlib_inline.backend_inline")  # so that pyplot.show() works as in Jupyter
        set_matplotlib_formats("png")
        code_cells = [(index, cell) for index, cell in enumerate(manager.nb.cells) if cell.cell_type == "code"]
        for count, (index, cell) in enumerate(code_cells, start=1):
            manager.cell_start(cell, index)
            with capture_output() as captured:
                result = shell.run_cell(cell.source)
            if error := result.error_before_exec or result.error_in_exec:
                raise CellError(f"cell {count} raised {type(error).__name__}: {error}\n{cell.source}")
            cell.execution_count, cell.outputs = count, _outputs(captured)
            manager.cell_complete(cell, index)


class CellError(Exception):
    """A cell of the notebook raised an exception."""


def _outputs(captured: Any) -> list[Any]:
    """Return what a cell displayed, and then what it printed."""
    displays = [new_output("display_data", shown.data, metadata=shown.metadata) for shown in captured.outputs]
    streams = {"stdout": captured.stdout, "stderr": captured.stderr}
    return [*displays, *(new_output("stream", name=name, text=text) for name, text in streams.items() if text)]


papermill_engines.register("localregret", InProcessEngine)


def execute(template: Path, claim: str, output: Path, live: Mapping[str, object]) -> list[Path]:
    """Execute a claim's notebook, and save it and its HTML page. Return the SVG figures that it wrote.

    `live` holds the parameters of the notebook's live experiment.
    """
    results = output.parents[1]
    findings = Findings.load(results, claim)
    parameters = {"claim": claim, "results": "..", "output": "..", **findings.tuning, **live}
    _write_points(findings, results / "figures" / f"{claim}.points.parquet")
    # papermill would ignore a parameter that the notebook does not have.
    require_keys(f"parameters of {template}", parameters, papermill.inspect_notebook(str(template)))
    output.parent.mkdir(parents=True, exist_ok=True)
    try:
        notebook = papermill.execute_notebook(
            str(template), None, parameters, engine_name="localregret", cwd=output.parent, progress_bar=False
        )
    except CellError as error:
        raise InputError(f"{template.name} for {claim}, {error}") from None
    del notebook.metadata["papermill"]  # it holds this machine's paths
    merge_injected_parameters(notebook)
    set_title(notebook, f"{findings.title}: {findings.summary}" if findings.summary else findings.title)
    with saving(output) as scratch:
        nbformat.write(notebook, scratch)
    _link_to_svg_files(notebook)
    page, cells = f"notebooks/{claim}.html", cells_as_html(notebook)
    write_linked_page(results, page, "notebook.html", claim=findings, project=findings.project, cells=cells)
    return [results / "figures" / f"{claim}.{number}.svg" for number in range(1, len(findings.panels) + 1)]


def _write_points(findings: Findings, path: Path) -> None:
    """Write the table from which the notebook draws the claim's figures."""
    charts = charts_of([panel for panel in findings.panels if "curves" in panel], findings.own)
    tables = [chart.points.assign(figure=number) for number, chart in enumerate(charts, start=1)]
    write_frame(path, (pd.concat(tables) if tables else pd.DataFrame()).reindex(columns=["figure", *COLUMNS]))


def _link_to_svg_files(notebook: Any) -> None:
    """Make the page show each of the report's figures from its SVG file, in place of the notebook's PNG."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if file := output.get("metadata", {}).get("svg_file"):
                output.metadata["filenames"] = {"image/png": file}


def cells_as_html(notebook: Any) -> Markup:
    html, _ = _exporter().from_notebook_node(notebook)
    # A figure from pyplot.show() comes without a description.
    return Markup(re.sub(r'<img (?![^>]*\balt=")', '<img alt="A figure that the code above drew" ', html))


@cache
def _exporter() -> TemplateExporter:
    """It renders Markdown as the report does, because nbconvert's own formulas need a script from the network."""
    highlight = Highlight2HTML(pygments_lexer="python")
    filters = {
        "markdown2html": lambda text: str(as_html(text)),
        "highlight_code": lambda code, metadata: Markup(highlight(code, metadata=metadata)),
        "filter_data_type": DataTypeFilter(),
        # nbconvert's sanitiser is slow. Escaping turns a raw cell into text, and leaves the highlighted code alone.
        "clean_html": escape,
    }
    return TemplateExporter(
        template_name="basic",
        template_extension=".html.j2",
        filters=filters,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
