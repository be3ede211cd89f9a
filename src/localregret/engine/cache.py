"""Compiled code, kept between runs by Numba's own cache, under a hash of the code.

By itself that cache notices edits to one source file only, runs a damaged file as it finds it, and can mix up two
signatures that are saved at once. So each signature has its own folder, which is stored as one zip archive: checksums
reveal any damage, and the archive is replaced in one step.
"""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from shutil import rmtree
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import llvmlite.binding
import numba
from platformdirs import user_cache_path

from localregret.files import digest, writing
from localregret.fingerprint.code import code_run_by

_SETTINGS = ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX", "BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE")
# Numba's setting for its folder is global, and a user may play games in several threads.
_folder_setting_lock = threading.Lock()


@dataclass
class CachedFunction:
    """A function that is loaded, or else compiled and stored, for each signature that it is called with."""

    function: Callable[..., Any]
    options: dict[str, Any]
    _versions: list[Callable[..., Any]] = field(default_factory=list)

    def __call__(self, *arguments: Any) -> Any:
        for version in self._versions:
            with suppress(TypeError):  # it is for another signature; this is far quicker than numba.typeof
                return version(*arguments)
        self._versions.append(self._load_or_compile(tuple(map(numba.typeof, arguments))))
        return self._versions[-1](*arguments)

    def _load_or_compile(self, signature: tuple[Any, ...]) -> Any:
        home = Path(os.environ.get("LOCALREGRET_CACHE") or user_cache_path("localregret"))
        archive = home / f"{_name_of(self.function, signature)}.zip"
        with _folder_setting_lock, TemporaryDirectory() as scratch:
            usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, scratch
            version = numba.njit(cache=True, **self.options)(self.function)
            numba.config.CACHE_DIR = usual
            folder = Path(version.stats.cache_path)
            _unpack(archive, folder)
            version.compile(signature)
            if version.stats.cache_misses:
                _pack(folder, archive)
        version.disable_compile()
        return version


def _name_of(function: Callable[..., Any], signature: tuple[Any, ...]) -> str:
    """The hash covers all that can be inlined, and the CPU model, since machines can share a home folder."""
    definitions: list[Any] = [function, *_classes_in(signature)]
    parts = [(part.__module__, part.__qualname__) for part in definitions]
    code = code_run_by(module for module, _ in parts)
    cpu = llvmlite.binding.get_host_cpu_name(), llvmlite.binding.get_host_cpu_features().flatten()
    settings = [getattr(numba.config, name) for name in _SETTINGS]
    return f"{function.__name__}-{digest(parts, str(signature), code.digest, cpu, settings)}"


def _classes_in(types: Iterable[Any]) -> Iterator[type]:
    for kind in types:
        if isinstance(kind, numba.types.BaseNamedTuple):
            yield kind.instance_class
        if isinstance(kind, numba.types.BaseTuple):
            yield from _classes_in(kind)


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with ZipFile(archive) as stored:
            stored.extractall(folder)
    except Exception:  # a missing archive, or damage of any kind
        rmtree(folder)


def _pack(folder: Path, archive: Path) -> None:
    """A full or read-only disk only costs time."""
    with suppress(OSError), writing(archive) as scratch, ZipFile(scratch, "w") as stored:
        for file in folder.iterdir():
            stored.write(file, file.name)
