"""Locking the working folder, and clearing it before the first job, so that a run which breaks off shows nothing stale.

Shards are never cleared. Their names say what they hold, so returning to a seed or a preset reuses them.
"""

import errno
import sys
from collections.abc import Collection
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout

from localregret import ownership
from localregret.errors import InputError
from localregret.files import UNFINISHED
from localregret.pipeline import paths, stamps
from localregret.pipeline.config import Config
from localregret.pipeline.paths import Step

# Where in results/ the pipeline writes. Other commands may be at work in its other folders.
_OUTPUT_FOLDERS = ("", "data/**/", "figures/**/", "tables/", "notebooks/", "report/**/", "logs/**/", ".stamps/**/")


@cache
def hold_lock(directory: Path) -> FileLock:
    """Lock a resolved path until this process ends. Snakemake's own lock would outlive a process that is killed."""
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


def announce_claims_that_leave(staying: Collection[str]) -> None:
    """Call this before the old report is removed."""
    pages = [page for page in map(Path, stamps.files_of("report")) if page.parent.name == "claims"]
    if leaving := [page.stem for page in pages if page.stem not in staying]:
        print(
            f"These claims leave the report, since this run has no current results for them: {', '.join(leaving)}. "
            "To bring them back, run the target `all` with their config, and with --claim for any of your own.",
            file=sys.stderr,
        )


def prepare_folder(config: Config, stale: Collection[Step], outdated_shards: Collection[str]) -> None:
    """Move the user's files out of the way, remove the stale output, and store the config."""
    stale_files = [Path(file) for step in stale for file in stamps.files_of(*step)]
    logs = [paths.log(*step) for step in stale] + [paths.shard_log(shard) for shard in outdated_shards]
    in_the_way = [*stale_files, *map(Path, [paths.CONFIG, *outdated_shards, *logs])]
    ownership.take_folder(Path(paths.RESULTS), in_the_way)
    ownership.protect(in_the_way)

    stale_stamps = [paths.stamp(*step) for step in stale] + [paths.shard_stamp(shard) for shard in outdated_shards]
    for stamp in stale_stamps:
        Path(stamp).unlink(missing_ok=True)
    ownership.remove(stale_files)
    _remove_unfinished_files()
    ownership.save_text(Path(paths.CONFIG), config.as_yaml())


def _remove_unfinished_files() -> None:
    """Remove the files that a killed job was writing."""
    for folder in _OUTPUT_FOLDERS:
        for file in Path(paths.RESULTS).glob(f"{folder}{UNFINISHED}[0-9]*.*"):
            file.unlink(missing_ok=True)
