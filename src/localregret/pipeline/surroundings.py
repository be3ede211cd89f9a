"""Keeping the user's settings out of a run, and a run's temporary files off the user's machine."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from localregret.files import PROJECT
from localregret.terminal import escape_what_cannot_be_printed

SPARE_CACHE = ".snakemake/cache"
# The jobs' server has its socket two folders further down, and a socket's path may have only 103 letters.
LONGEST_TMPDIR = 56


def ignore_default_profile() -> None:
    """It is meant for the user's own workflows. It is the one variable that stands for flags of Snakemake's."""
    if os.environ.pop("SNAKEMAKE_PROFILE", None):
        print("SNAKEMAKE_PROFILE is ignored. To use that profile, pass --profile.", file=sys.stderr)


def keep_caches_writable(directory: Path) -> None:
    """Snakemake cannot start without a cache. If the home folder takes none, use one that a cluster's nodes see too."""
    try:
        tempfile.TemporaryFile(dir=user_cache_path("snakemake", ensure_exists=True)).close()
    except OSError:
        os.environ["XDG_CACHE_HOME"] = str(directory / SPARE_CACHE)
        os.environ["MPLCONFIGDIR"] = str(directory / SPARE_CACHE / "matplotlib")


def skip_slow_import() -> None:
    """JupyterLab brings a grammar of web addresses. jsonschema would spend a second on it, and no notebook needs it."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def search_project_last() -> None:
    """Snakemake puts the Snakefile's folder first, where a user's random.py would hide Python's from every job."""
    sys.path.sort(key=lambda folder: folder == str(PROJECT))


@cache
def temporary_folder() -> str:
    """From now on this process's temporary files go there, and it is removed however the process ends."""
    parent = tempfile.gettempdir()
    folder = tempfile.tempdir = tempfile.mkdtemp(prefix="lr-", dir=parent if len(parent) <= LONGEST_TMPDIR else "/tmp")
    # The shell waits for its input to close, which even SIGKILL brings about. Ctrl-C does not reach its session.
    end_of_run, _held_open = os.pipe()
    subprocess.Popen(["/bin/sh", "-c", 'read _; rm -rf "$0"', folder], stdin=end_of_run, start_new_session=True)
    os.close(end_of_run)
    return folder


def run_in_own_surroundings(work: Callable[[], object], temporary: str) -> None:
    """In a job's process. The run's environment would not do, since a cluster's nodes inherit that."""
    tempfile.tempdir = os.environ["TMPDIR"] = temporary
    os.environ["IPYTHONDIR"] = tempfile.mkdtemp()
    escape_what_cannot_be_printed()
    skip_slow_import()
    work()
