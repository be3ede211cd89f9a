"""`localregret lab`: the notebooks in JupyterLab, as copies that no run overwrites."""

import ast
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from localregret.errors import InputError, require_keys
from localregret.files import writing
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.paper.headline import FIRST_NOTEBOOK
from localregret.pipeline import paths

_SETTING = re.compile(r"^(\w+) = (\S+)", re.MULTILINE)


def copy_notebooks(directory: Path) -> list[str]:
    """Copy each executed notebook that has no copy yet, and return the names of all the copies.

    An existing copy is never replaced, because it may hold a reader's work.
    """
    lab = directory / paths.LAB
    for executed in sorted(directory.glob(paths.NOTEBOOK.format(claim="*"))):
        if not (lab / executed.name).exists():
            try:
                notebook = nbformat.read(executed, as_version=4)
                _adopt_injected_parameters(notebook)
            except (ValueError, SyntaxError):
                raise InputError(f"{executed} is damaged; run the pipeline, which makes it again") from None
            with writing(lab / executed.name) as scratch:
                nbformat.write(notebook, scratch)
    return sorted(copy.stem for copy in lab.glob("*.ipynb"))


def _adopt_injected_parameters(notebook: NotebookNode) -> None:
    """Merge the cell that papermill injected into the cell of settings, whose edits it would otherwise override.

    The output folder becomes the copy's own, so that running the copy does not change the report.
    """
    tagged = {tag: cell for cell in notebook.cells for tag in cell.metadata.get("tags", [])}
    if {"parameters", "injected-parameters"} <= tagged.keys():
        settings = tagged["parameters"]
        lines = ast.parse(tagged["injected-parameters"].source).body  # papermill may spread a value over several
        injected = dict(ast.unparse(line).split(" = ", 1) for line in lines)
        values = injected | {"output": '"."'}
        settings.source = _SETTING.sub(lambda old: f"{old[1]} = {values.get(old[1], old[2])}", settings.source)
        notebook.cells.remove(tagged["injected-parameters"])


def open_lab(directory: Path, words: Sequence[str]) -> None:
    """Replace this process by JupyterLab. `words` are an optional claim's name, and then Jupyter's own flags."""
    if not find_spec("jupyterlab"):
        raise InputError("JupyterLab is not installed. In a clone, run ./lab, or else pip install '.[jupyter]'")
    chosen, flags = (words[0], words[1:]) if words and not words[0].startswith("-") else ("", words)
    if (directory / Path(paths.CONFIG).name).exists() and (directory / "logs").is_dir():
        raise InputError(f"{directory} is a results folder; name the folder that holds it with --directory")
    if not (directory / paths.RESULTS).exists():
        first = chosen or FIRST_NOTEBOOK
        print(f"There are no results yet, so a small run of {first} makes some.", file=sys.stderr)
        reproduce = [sys.executable, "-P", "-m", "localregret", "reproduce", first, "--preset", "smoke"]
        subprocess.run([*reproduce, "--directory", str(directory)], check=False)
    if not (claims := copy_notebooks(directory)):
        raise InputError(f"{directory / paths.RESULTS} has no notebooks; run the pipeline first")
    if chosen in BUILT_IN_CLAIMS and chosen not in claims:
        raise InputError(f"{chosen} has not run here, so it has no notebook; run the pipeline with the target {chosen}")
    require_keys("notebook", filter(None, [chosen]), claims)
    default = FIRST_NOTEBOOK if FIRST_NOTEBOOK in claims else claims[0]
    start = f"{Path(paths.LAB).name}/{chosen or default}.ipynb"
    # The notebooks' kernel runs the first "python" on the PATH, which must be the one that has localregret.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    places = [
        f"--ServerApp.root_dir={(directory / paths.RESULTS).resolve()}",
        f"--LabApp.default_url=/lab/tree/{start}",
    ]
    os.execv(sys.executable, [sys.executable, "-P", "-m", "jupyterlab", *places, *flags])
