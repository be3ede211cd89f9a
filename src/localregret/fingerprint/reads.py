"""The user's files that a job reads. No import shows them, so the job is watched, and its result lists them."""

import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from localregret.files import MISSING, PACKAGE, file_digest
from localregret.fingerprint.code import is_installed

_SYSTEM_FOLDERS = ("/proc", "/sys", "/dev", "/etc", "/usr/share")
_NUMBA_CACHE = (".nbi", ".nbc")


class Reads:
    def __init__(self) -> None:
        self._start = Path.cwd()
        self._digests: dict[str, str] = {}
        """By path, a hash of each file as it was first opened."""
        self._outputs: set[str] = set()
        self._maybe_outputs: set[str] = set()
        self._watching = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        sys.addaudithook(self._hear)  # it cannot be removed, hence the flag
        self._watching = True
        try:
            yield
        finally:
            self._watching = False

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self._watching:
            return
        if event == "import" and arguments[1]:  # a compiled module
            self._record(arguments[1])
        elif event == "open" and not isinstance(arguments[0], int):
            path, flags = os.fsdecode(arguments[0]), arguments[2]
            if not Path(path).is_absolute():  # it stays relative, so that it follows the folder when that is copied
                path = os.path.relpath(path, self._start)
            if flags & (os.O_WRONLY | os.O_CREAT):
                self._outputs.add(path)
            elif flags & os.O_RDWR:
                self.suspect([path])
            else:
                self._record(source_from_cache(path) if _is_bytecode(path) else path)

    def suspect(self, paths: Iterable[str]) -> None:
        """These count as read, unless the job changes them."""
        for path in paths:
            self._maybe_outputs.add(path)
            self._record(path)

    def _record(self, path: str) -> None:
        if path not in self._digests and _is_users(path):
            self._digests[path] = MISSING  # hashing opens the file again
            self._digests[path] = file_digest(self._start / path)

    def inputs(self, apart_from: Collection[str]) -> dict[str, str]:
        """Their hashes, by path. What the job wrote or deleted is no input, even if it was read."""
        found = {}
        for path, before in self._digests.items():
            if path not in self._outputs and path not in apart_from:
                now = file_digest(self._start / path)
                if now == before or not (now == MISSING or path in self._maybe_outputs):
                    found[path] = before
        return found


def unchanged(reads: Mapping[str, str]) -> bool:
    return all(file_digest(Path(path)) == recorded for path, recorded in reads.items())


def _is_bytecode(path: str) -> bool:
    return path.endswith(f".{sys.implementation.cache_tag}.pyc") and Path(path).parent.name == "__pycache__"


def _is_users(path: str) -> bool:
    is_our_code = Path(path).is_relative_to(PACKAGE) and path.endswith(".py")
    is_systems = any(map(Path(path).is_relative_to, _SYSTEM_FOLDERS))
    return not (is_our_code or is_systems or is_installed(path) or path.endswith(_NUMBA_CACHE))
