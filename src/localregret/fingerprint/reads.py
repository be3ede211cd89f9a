"""The user's files that a job reads. No import shows them, so the job is watched, and its result lists them."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from localregret.files import PACKAGE, file_digest
from localregret.fingerprint.code import is_installed, source_digest

_SYSTEM_FOLDERS = ("/proc", "/sys", "/dev", "/etc", "/usr/share")
_CODE = (".py", ".pyc", ".nbi", ".nbc")  # the last two are Numba's


@contextmanager
def recording_reads() -> Iterator[dict[str, str]]:
    """Yield a dict that ends up with a hash of each file of the user's that was read or imported, by path."""
    reads: dict[str, str] = {}
    written: set[str] = set()
    watching, start = True, Path.cwd()

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and watching and not isinstance(arguments[0], int):
            path = os.fsdecode(arguments[0])
            if not Path(path).is_absolute():  # it stays relative, so that it follows the folder when that is copied
                path = os.path.relpath(path, start)
            if arguments[2] & os.O_ACCMODE != os.O_RDONLY:
                written.add(path)
            elif path not in reads and not path.endswith(_CODE) and _is_users(path):
                reads[path] = ""  # hashing opens the file again
                reads[path] = file_digest(start / path)

    imported_before = set(sys.modules)
    sys.addaudithook(watch)  # it cannot be removed, hence the flag
    try:
        yield reads
    finally:
        watching = False
    for path in written:  # a log or a cache is an output, even if it is read back
        reads.pop(path, None)
    for name in set(sys.modules) - imported_before:
        file = getattr(sys.modules[name], "__dict__", {}).get("__file__")
        if isinstance(file, str) and _is_users(file):
            reads[file] = _current_digest(file)


def unchanged(reads: Mapping[str, str]) -> bool:
    return all(_current_digest(path) == recorded for path, recorded in reads.items())


def _current_digest(path: str) -> str:
    file = Path(path)
    return source_digest(file) if file.suffix == ".py" and file.is_file() else file_digest(file)


def _is_users(path: str) -> bool:
    is_our_code = Path(path).is_relative_to(PACKAGE) and path.endswith(".py")
    elsewhere = any(map(Path(path).is_relative_to, _SYSTEM_FOLDERS))
    return not (is_our_code or elsewhere or is_installed(path))
