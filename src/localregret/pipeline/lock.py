"""One run at a time in a folder. Unlike Snakemake's own lock, this one goes when its process is killed."""

from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from localregret.errors import InputError
from localregret.pipeline import paths


@cache
def hold_lock(directory: Path) -> FileLock:
    """Until this process ends. `directory` is a resolved path."""
    lock = FileLock(directory / paths.LOCK, timeout=0)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"another run is using {directory}; wait for it, or pass --directory") from None
    return lock
