"""Executing a notebook with papermill, and saving a copy that a browser can show."""

from pathlib import Path
from typing import Any

import nbformat
import papermill
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat.v4 import new_output
from papermill.engines import Engine, papermill_engines
from traitlets.config import Config

from localregret.errors import InputError, require_keys
from localregret.files import writing
from localregret.report.findings import Findings
from localregret.report.markup import write_page


class InProcessEngine(Engine):  # type: ignore[misc]
    """Runs the cells in IPython within this process. A Jupyter kernel would take longer to start than they take."""

    @classmethod
    def execute_managed_notebook(cls, manager: Any, kernel_name: str, **_: object) -> None:
        shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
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
    pass


def _outputs(captured: Any) -> list[Any]:
    """What a cell displayed, and then what it printed."""
    displays = [new_output("display_data", shown.data, metadata=shown.metadata) for shown in captured.outputs]
    streams = {"stdout": captured.stdout, "stderr": captured.stderr}
    return [*displays, *(new_output("stream", name=name, text=text) for name, text in streams.items() if text)]


papermill_engines.register("localregret", InProcessEngine)


def execute(template: Path, claim: str, output: Path) -> None:
    parameters = {"claim": claim, "results": ".."}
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
    with writing(output) as scratch:
        nbformat.write(notebook, scratch)
    findings = Findings.load(output.parents[1], claim)
    write_page(output.with_suffix(".html"), "notebook.html", claim=findings, cells=notebook.cells)
