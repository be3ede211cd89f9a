"""Keeping the user's environment from changing a run, and a run from leaving temporary files behind."""

import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from localregret.files import PROJECT
from localregret.terminal import escape_what_cannot_be_printed

FALLBACK_CACHE = ".snakemake/cache"
# The jobs' server has its socket two folders below TMPDIR, and a socket's path may have only 103 characters.
LONGEST_TMPDIR = 56


def ignore_default_profile() -> None:
    """SNAKEMAKE_PROFILE is meant for the user's own workflows. No other variable sets Snakemake's flags."""
    if os.environ.pop("SNAKEMAKE_PROFILE", None):
        print("SNAKEMAKE_PROFILE is ignored. To use that profile, pass --profile.", file=sys.stderr)


def keep_caches_writable(directory: Path) -> None:
    """Snakemake cannot start without a cache. If home is read-only, use the run's folder, which cluster nodes see."""
    try:
        tempfile.TemporaryFile(dir=user_cache_path("snakemake", ensure_exists=True)).close()
    except OSError:
        os.environ["XDG_CACHE_HOME"] = str(directory / FALLBACK_CACHE)
        os.environ["MPLCONFIGDIR"] = str(directory / FALLBACK_CACHE / "matplotlib")


def skip_slow_import() -> None:
    """Keep jsonschema from importing an optional URL grammar that JupyterLab installs, which takes a second."""
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]


def search_project_last() -> None:
    """Snakemake puts the Snakefile's folder first on sys.path, where a user's random.py would hide Python's."""
    sys.path.sort(key=lambda folder: folder == str(PROJECT))


@cache
def temporary_folder() -> str:
    """Make a folder for this process's temporary files, which is removed however the process ends."""
    parent = tempfile.gettempdir()
    folder = tempfile.mkdtemp(prefix="lr-", dir=parent if len(parent) <= LONGEST_TMPDIR else "/tmp")
    tempfile.tempdir = folder
    # A shell removes the folder when this pipe closes, which happens even after SIGKILL.
    # The shell has a session of its own, so Ctrl-C does not reach it.
    read_end, _write_end = os.pipe()
    subprocess.Popen(["/bin/sh", "-c", 'read _; rm -rf "$0"', folder], stdin=read_end, start_new_session=True)
    os.close(read_end)
    return folder


def prepare_job(temporary: str) -> None:
    """Call this in a job's process. If the run set these variables itself, a cluster's nodes would inherit them."""
    tempfile.tempdir = os.environ["TMPDIR"] = temporary
    os.environ["IPYTHONDIR"] = tempfile.mkdtemp()
    escape_what_cannot_be_printed()
    skip_slow_import()
