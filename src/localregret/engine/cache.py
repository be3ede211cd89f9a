"""Where compiled code is kept between runs."""

import os
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from platformdirs import user_cache_path

from localregret.files import digest, is_ours
from localregret.fingerprint.code import code_run_by, read_source


def pin_source(function: Callable[..., object]) -> None:
    """Read a function's file as it is imported. After a later edit, old code would be cached under the new name."""
    if is_ours(function):
        read_source(Path(function.__code__.co_filename))


def cache_folder(classes: Iterable[type], loop_module: str, compiler: object) -> Path | None:
    """A folder named by all the code that is inlined, since Numba notices edits to the loop's own file only.

    None if it cannot be written: Numba would then cache inside the installed package.
    """
    names = [(cls.__module__, cls.__name__) for cls in classes]
    code = code_run_by([loop_module, *(module for module, _ in names)], apart_from=[__name__])
    root = Path(os.environ.get("LOCALREGRET_CACHE") or user_cache_path("localregret"))
    folder = root / "-".join([*(name for _, name in names), digest(names, code.digest, compiler)])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
