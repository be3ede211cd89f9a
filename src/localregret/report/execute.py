"""Executing a notebook with papermill, and saving a copy that a browser can show."""

import tempfile
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager

from localregret.errors import InputError, require_keys
from localregret.files import PROJECT, writing
from localregret.report.findings import Findings
from localregret.report.markup import write_page

# As in every job, garbage collection during imports is wasted.
QUICK_START = "__import__('gc').set_threshold(500_000)"


class OwnKernel(AsyncKernelManager):
    """This interpreter, whatever kernels the user has installed, on sockets that cannot clash."""

    def __init__(self, **options: Any) -> None:
        # Socket paths are limited to about 100 characters, so they cannot live beside the results.
        self._sockets = tempfile.TemporaryDirectory(dir="/tmp")
        place = {"ip": f"{self._sockets.name}/k", "connection_file": f"{self._sockets.name}/kernel.json"}
        super().__init__(**options, **place, transport="ipc", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))


def execute(name: str, claim: str, output: str) -> None:
    template = str(PROJECT / "notebooks" / f"{name}.ipynb")
    path, parameters = Path(output), {"claim": claim, "results": ".."}
    # papermill would ignore a parameter that the notebook does not have.
    require_keys(f"parameters of {template}", parameters, papermill.inspect_notebook(template))
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        notebook = papermill.execute_notebook(
            template,
            None,
            parameters,
            cwd=path.parent,
            progress_bar=False,
            kernel_manager_class=OwnKernel,
            shutdown_kernel="immediate",
            extra_arguments=["--HistoryManager.enabled=False", f"--IPKernelApp.exec_lines={QUICK_START}"],
        )
    except papermill.PapermillExecutionError as error:
        where = f"{Path(template).name} for {claim}, cell {error.exec_count}"
        raise InputError(f"{where} raised {error.ename}: {error.evalue}\n{error.source}") from None
    del notebook.metadata["papermill"]  # it holds this machine's paths
    with writing(path) as scratch:
        nbformat.write(notebook, scratch)
    findings = Findings.load(path.parents[1], claim)
    write_page(path.with_suffix(".html"), "notebook.html", claim=findings, cells=notebook.cells)
