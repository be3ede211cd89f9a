"""Compiled code, kept between runs by Numba's own cache, in a folder that is named by a hash of the code.

By itself that cache notices edits to one source file only, runs a damaged file as it finds it, and can mix up two
signatures that are saved at once. So each signature has its own folder, which is stored as one zip archive: checksums
reveal any damage, and the archive is replaced in one step.
"""

import os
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
        name = _name_of(self.function, signature)
        archive = Path(os.environ.get("LOCALREGRET_CACHE") or user_cache_path("localregret"), f"{name}.zip")
        with TemporaryDirectory() as scratch:
            _unpack(archive, scratch)
            usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(Path(scratch, name))
            try:
                compiled = numba.njit(signature, cache=True, **self.options)(self.function)
            finally:
                numba.config.CACHE_DIR = usual
            if compiled.stats.cache_misses:
                _pack(scratch, archive)
        return compiled


def _name_of(function: Callable[..., Any], signature: tuple[Any, ...]) -> str:
    """The hash covers all that can be inlined, and the CPU model, since machines can share a home folder."""
    definitions: list[Any] = [function, *_classes_in(signature)]
    parts = [(part.__module__, part.__qualname__) for part in definitions]
    code = code_run_by(module for module, _ in parts)
    cpu = llvmlite.binding.get_host_cpu_name(), llvmlite.binding.get_host_cpu_features().flatten()
    settings = [getattr(numba.config, name) for name in _SETTINGS]
    place = function.__code__.co_filename  # Numba's folder depends on it
    return f"{function.__name__}-{digest(parts, str(signature), code.digest, cpu, settings, place)}"


def _classes_in(types: Iterable[Any]) -> Iterator[type]:
    for kind in types:
        if isinstance(kind, numba.types.BaseNamedTuple):
            yield kind.instance_class
        if isinstance(kind, numba.types.BaseTuple):
            yield from _classes_in(kind)


def _unpack(archive: Path, folder: str) -> None:
    try:
        with ZipFile(archive) as stored:
            stored.extractall(folder)
    except Exception:  # a missing archive, or damage of any kind
        rmtree(folder)


def _pack(folder: str, archive: Path) -> None:
    """A full or read-only disk only costs time."""
    with suppress(OSError), writing(archive) as scratch, ZipFile(scratch, "w") as stored:
        for file in Path(folder).rglob("*.nb?"):
            stored.write(file, file.relative_to(folder))
