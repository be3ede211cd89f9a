"""`localregret lab`: the notebooks in JupyterLab, as copies that the reader can edit."""

import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from localregret.commands.lab_copies import copy_notebooks
from localregret.errors import InputError, require_keys
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.paper.headline import FIRST_NOTEBOOK
from localregret.pipeline import paths
from localregret.report.commands import command, is_clone


def open_lab(directory: Path, words: Sequence[str]) -> None:
    """Replace this process by JupyterLab. `words` are an optional claim's name, and then Jupyter's own flags."""
    if not find_spec("jupyterlab"):
        remedy = "./lab installs it" if is_clone() else "add it with: pip install jupyterlab"
        raise InputError(f"JupyterLab is not installed; {remedy}")
    chosen, flags = (words[0], words[1:]) if words and not words[0].startswith("-") else ("", words)
    if (directory / Path(paths.CONFIG).name).exists() and (directory / "logs").is_dir():
        raise InputError(f"{directory} is a results folder; name the folder that holds it with --directory")
    if not (directory / paths.RESULTS).exists():
        first = chosen or FIRST_NOTEBOOK
        print(f"There are no results yet, so {first} is run first, with the small smoke preset.", file=sys.stderr)
        reproduce = [sys.executable, "-P", "-m", "localregret", "reproduce", first, "--preset", "smoke"]
        subprocess.run([*reproduce, "--directory", str(directory)], check=False)
    if not (claims := copy_notebooks(directory)):
        raise InputError(f"{directory / paths.RESULTS} has no notebooks; first run {command('reproduce')}")
    if chosen in BUILT_IN_CLAIMS and chosen not in claims:
        raise InputError(f"{chosen} has not run here, so it has no notebook; first run {command('reproduce')} {chosen}")
    require_keys("notebook", filter(None, [chosen]), claims)
    default = FIRST_NOTEBOOK if FIRST_NOTEBOOK in claims else claims[0]
    start = f"{Path(paths.LAB).name}/{chosen or default}.ipynb"
    # The notebooks' kernel runs the first "python" on the PATH, which must be the one that has localregret.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = [
        f"--ServerApp.root_dir={(directory / paths.RESULTS).resolve()}",
        f"--LabApp.default_url=/lab/tree/{start}",
        "--ServerApp.contents_manager_class=localregret.commands.lab_server.ResultsManager",
    ]
    os.execv(sys.executable, [sys.executable, "-P", "-m", "jupyterlab", *options, *flags])
