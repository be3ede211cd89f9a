"""One run at a time in a folder. Unlike Snakemake's own lock, this one goes when its process is killed."""

import errno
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
    except OSError as error:
        if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP):
            raise
        raise InputError(
            f"the file system of {directory} has no file locks, so two runs there could mix their results; "
            "pass --directory with a folder on another file system, or mount this one with locks"
        ) from None
    return lock
