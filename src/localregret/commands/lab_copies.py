"""The reader's copies of the notebooks: making them, and keeping their verdicts current without losing an edit."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode, ValidationError
from nbformat.v4 import new_output

from localregret.errors import InputError
from localregret.files import write_text
from localregret.ownership import is_unchanged_output, save_text
from localregret.pipeline import paths
from localregret.report.notebook_opening import merge_injected_parameters, set_parameters

_NOTEBOOKS = Path(paths.NOTEBOOK).parent.name
# The methods of `Study` that show the claim's status or the outcomes of its checks.
_SHOWS_VERDICTS = re.compile(r"\.(introduce|tabulate|conclude)\(\)")
_UNREADABLE = (ValueError, ValidationError, AttributeError, SyntaxError)
_CHANGED = (
    "**The results have changed since this copy last ran.** The output of this cell now comes from the latest results, "
    "but the figures and your own cells may still show the earlier ones. To renew them, choose Run > Run All Cells."
)
_WITHDRAWN = (
    "**This claim has no current results, so the verdict that was shown here has been removed.** "
    "Run the pipeline for this claim, and then choose Run > Run All Cells."
)


def copy_notebooks(directory: Path) -> list[str]:
    """Give each executed notebook a copy, bring every copy up to date, and return the names of the copies."""
    lab = directory / paths.LAB
    notebooks = [*directory.glob(paths.NOTEBOOK.format(claim="*")), *lab.glob("*.ipynb")]
    names = sorted({notebook.stem for notebook in notebooks})
    for name in names:
        update_copy(lab / f"{name}.ipynb")
    return names


def update_copy(copy: Path) -> None:
    """Make the copy afresh if the reader has not changed it. Otherwise change only the outputs that show verdicts."""
    executed = copy.parents[1] / _NOTEBOOKS / copy.name
    if executed.exists() and (not copy.exists() or is_unchanged_output(copy)):
        notebook = _read_executed(executed)
        set_parameters(notebook, {"output": '"."'})  # so that running the copy does not change the report
        save_text(copy, nbformat.writes(notebook) + "\n")
        return
    try:
        notebook = nbformat.read(copy, as_version=4)
    except _UNREADABLE:  # the file is the reader's, and JupyterLab will say what is wrong with it
        return
    if _renew_verdicts(notebook, copy):
        write_text(copy, nbformat.writes(notebook) + "\n")


def _read_executed(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
        merge_injected_parameters(notebook)  # results from an earlier release have both cells
    except _UNREADABLE:
        raise InputError(f"{path} is damaged; run the pipeline, which makes it again") from None
    return notebook


def _renew_verdicts(notebook: NotebookNode, copy: Path) -> bool:
    """Replace each stale verdict by the one that the pipeline's notebook shows. Return whether any was stale."""
    if not (cells := [cell for cell in notebook.cells if _verdict_calls(cell) and cell.outputs]):
        return False
    # The reader may have renamed the copy, or pointed it at other results.
    results, claim = _parameter(notebook, "results") or "..", _parameter(notebook, "claim") or copy.stem
    executed = copy.parent / results / _NOTEBOOKS / f"{claim}.ipynb"
    latest_cells = _read_executed(executed).cells if executed.exists() else []
    latest = {call: cell.outputs for cell in latest_cells for call in _verdict_calls(cell)}
    was_stale = False
    for cell in cells:
        shown = [output.get("data") for output in cell.outputs]
        current = [output for call in _verdict_calls(cell) for output in latest.get(call, []) if "data" in output]
        if any(output.data not in shown for output in current or [_notice(_WITHDRAWN)]):
            cell.outputs = [_notice(_CHANGED if current else _WITHDRAWN), *current]
            was_stale = True
    return was_stale


def _verdict_calls(cell: NotebookNode) -> list[str]:
    return _SHOWS_VERDICTS.findall(cell.source) if cell.cell_type == "code" else []


def _parameter(notebook: NotebookNode, name: str) -> str:
    """Return the last string that the notebook's code assigns to this name, or "" if there is none."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    values: list[str] = re.findall(rf"""^{name} = ["']([^"']+)["']""", code, re.MULTILINE)
    return values[-1] if values else ""


def _notice(text: str) -> NotebookNode:
    notice: NotebookNode = new_output("display_data", {"text/markdown": text})
    return notice
