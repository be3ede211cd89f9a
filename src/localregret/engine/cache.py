"""Compiled code, kept between runs: a file for each function and the types of its arguments.

Numba's own cache notices edits to one source file only, and runs a damaged file as it finds it. It would also compile
each kernel again for every loop that uses it.
"""

import hashlib
import os
import pickle
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite.binding
import numba
from numba.core import compiler, serialize
from platformdirs import user_cache_path

from localregret.files import digest, is_ours, writing
from localregret.fingerprint.code import code_run_by

CHECKSUM_BYTES = 32


class CachingCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., object]) -> Any:
        arguments, context = self.state.args, self.state.targetctx
        classes = list(_classes_in(arguments))
        if not all(map(is_ours, [function, *classes])):  # a copy of a user's code would go stale
            return super().compile_extra(function)
        file = cache_file(function, classes, (str(arguments), self.state.flags.get_mangle_string(), _processor()))
        if stored := _load(file):
            result = compiler.CompileResult._rebuild(context, *pickle.loads(stored))
            context.insert_user_function(result.entry_point, result.fndesc, [result.library])
            return result
        result = super().compile_extra(function)
        if not result.library.has_dynamic_globals:  # those are addresses in this process
            _save(file, serialize.dumps(result._reduce()))
        return result


def cache_file(function: Callable[..., object], classes: Iterable[type], details: object) -> Path:
    """It is named by all the code that can be inlined: the function's, and that of its arguments' classes."""
    names = [(function.__module__, function.__qualname__), *((cls.__module__, cls.__qualname__) for cls in classes)]
    code = code_run_by(module for module, _ in names)
    folder = Path(os.environ.get("LOCALREGRET_CACHE") or user_cache_path("localregret"))
    return folder / f"{function.__qualname__}-{digest(names, code.digest, details)}.nbc"


def _classes_in(kinds: Iterable[Any]) -> Iterator[type]:
    """Those that define these types of Numba's, apart from its own."""
    for kind in kinds:
        if isinstance(kind, numba.types.BaseNamedTuple):
            yield kind.instance_class
        if isinstance(kind, numba.types.BaseTuple):
            yield from _classes_in(kind)
        elif isinstance(kind, numba.types.Array):
            yield from _classes_in([kind.dtype])
        elif is_ours(type(kind)):
            yield type(kind)


def _processor() -> object:
    """Two kinds may share a home folder."""
    host = llvmlite.binding.get_host_cpu_name(), llvmlite.binding.get_host_cpu_features().flatten()
    settings = ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX", "BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE")
    return host, [getattr(numba.config, name) for name in settings]


def _load(file: Path) -> bytes:
    """Nothing if the file is missing or damaged."""
    try:
        stored = file.read_bytes()
    except OSError:
        return b""
    checksum, code = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
    return code if checksum == _checksum(file, code) else b""


def _save(file: Path, code: bytes) -> None:
    with suppress(OSError), writing(file) as scratch:  # a full or read-only disk only costs time
        scratch.write_bytes(_checksum(file, code) + code)


def _checksum(file: Path, code: bytes) -> bytes:
    return hashlib.sha256(file.name.encode() + code).digest()
