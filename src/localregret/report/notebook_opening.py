"""Editing the two cells with which a notebook opens: its title, and its parameters."""

import ast
import re
from collections.abc import Mapping

from nbformat import NotebookNode

from localregret.report.sentences import markdown_text

_ASSIGNMENT = re.compile(r"^(\w+) = (\S+)", re.MULTILINE)


def _cells_tagged(notebook: NotebookNode, tag: str) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def set_title(notebook: NotebookNode, title: str) -> None:
    """Replace the notebook's heading, which is general because several claims can share one notebook."""
    for cell in _cells_tagged(notebook, "title"):
        _, _, question = cell.source.partition("\n")
        cell.source = f"# {markdown_text(title)}\n{question}"


def set_parameters(notebook: NotebookNode, values: Mapping[str, str]) -> None:
    """Write these values, given as Python code, into the cell of parameters. Its comments stay."""
    for cell in _cells_tagged(notebook, "parameters"):
        cell.source = _ASSIGNMENT.sub(lambda old: f"{old[1]} = {values.get(old[1], old[2])}", cell.source)


def merge_injected_parameters(notebook: NotebookNode) -> None:
    """Leave one cell of parameters, with the values that ran. papermill's second cell would override any edit."""
    for cell in _cells_tagged(notebook, "injected-parameters"):
        # papermill may spread a value over several lines, so the cell is parsed.
        assignments = [line for line in ast.parse(cell.source).body if isinstance(line, ast.Assign)]
        set_parameters(notebook, {ast.unparse(line.targets[0]): _code_of(line.value) for line in assignments})
        notebook.cells.remove(cell)


def _code_of(value: ast.expr) -> str:
    """Write a plain string in double quotes, as the rest of the cell does."""
    return re.sub(r"""^'([^'"\\]*)'$""", r'"\1"', ast.unparse(value))
