"""Compiled code, kept between runs: a file for each function and the types of its arguments.

Numba's own cache notices edits to one source file only, and runs a damaged file as it finds it. It would also compile
each kernel again for every loop that uses it.
"""

import hashlib
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from localregret.files import digest, writing
from localregret.fingerprint.code import code_run_by

CHECKSUM_BYTES = 32


def file_for(function: Callable[..., object], classes: Iterable[type], details: object) -> Path:
    """It is named by all the code that can be inlined: the function's, and that of its arguments' classes."""
    names = [(function.__module__, function.__qualname__), *((cls.__module__, cls.__qualname__) for cls in classes)]
    code = code_run_by(module for module, _ in names)
    folder = Path(os.environ.get("LOCALREGRET_CACHE") or user_cache_path("localregret"))
    return folder / f"{function.__qualname__}-{digest(names, code.digest, details)}.nbc"


def load(file: Path) -> bytes:
    """Nothing if the file is missing or damaged."""
    try:
        stored = file.read_bytes()
    except OSError:
        return b""
    checksum, code = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
    return code if checksum == _checksum(file, code) else b""


def save(file: Path, code: bytes) -> None:
    with suppress(OSError), writing(file) as scratch:  # a full or read-only disk only costs time
        scratch.write_bytes(_checksum(file, code) + code)


def _checksum(file: Path, code: bytes) -> bytes:
    return hashlib.sha256(file.name.encode() + code).digest()
