"""The glue that lets one source run as Python and under Numba.

Running state lives in NamedTuples. `kernel` shows Numba a function, `compilable` shows it the methods
of a NamedTuple, and `engine` compiles the round loop with all of them inlined. Numba is imported
only then, so that a job which plays no game starts quickly.
"""

import inspect
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

from localregret.files import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])
Class = TypeVar("Class", bound=type)

COMPILED_SOURCES = ("compiled.py", "errors.py", "game", "learners", "streams")
_INLINED = {"forceinline": True, "error_model": "numpy"}
_waiting: list[tuple[Callable[..., Any], dict[str, Any]]] = []
_methods: dict[str, inspect.Signature] = {}


def kernel(function: Function) -> Function:
    """Let compiled code call this function. Python still calls it as written."""
    _waiting.append((function, _INLINED))
    return function


def reordering_kernel(function: Function) -> Function:
    """A kernel whose sums the compiler may reorder, and so vectorise."""
    _waiting.append((function, {**_INLINED, "fastmath": {"reassoc", "contract"}}))
    return function


def fusing_kernel(function: Function) -> Function:
    """A kernel in which a product and a sum may become one instruction."""
    _waiting.append((function, {**_INLINED, "fastmath": {"contract"}}))
    return function


def checked_kernel(function: Function) -> Function:
    """A user's function, in which an index out of range must raise as it does in Python."""
    _waiting.append((function, {"boundscheck": True, "error_model": "numpy"}))
    return function


def compilable(cls: Class) -> Class:
    """Let compiled code call the public methods of this NamedTuple.

    Methods of one name must take the same arguments in every such class.
    """
    for name, method in vars(cls).items():
        if inspect.isfunction(method) and not name.startswith("_"):
            _methods.setdefault(name, inspect.signature(method))
    return cls


@cache
def _expose(name: str) -> None:
    import numba

    def find_method(self: Any, *_: Any) -> Any:
        return getattr(self.instance_class, name, None)

    find_method.__signature__ = _methods[name]  # type: ignore[attr-defined]
    numba.extending.overload_method(numba.types.BaseNamedTuple, name, jit_options=_INLINED, strict=False)(find_method)


def register_kernels() -> None:
    """Show Numba every kernel and method that has been declared so far."""
    import numba

    while _waiting:
        function, options = _waiting.pop()
        numba.extending.register_jitable(**options)(function)
    for name in _methods:
        _expose(name)


def engine(loop: Function, *states: object) -> Function:
    """`loop`, compiled for the classes of these states."""
    classes: list[Any] = [type(state) for state in states]
    return cast(Function, _dispatcher(loop, *classes))


@cache
def _dispatcher(loop: Function, *classes: type) -> Function:
    """Each combination of classes has its own, because Numba confuses two NamedTuples of one name."""
    import numba

    register_kernels()
    if not all(cls.__module__.startswith("localregret.") for cls in classes):
        # A user's code may allocate, and a cached copy of it would go stale.
        return cast(Function, numba.njit(loop, boundscheck=True))
    folder = _cache_folder(f"{numba.__version__}-{numba.config.BOUNDSCHECK}", classes)
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        # Without its runtime (_nrt) Numba counts no references, which would dominate a short round.
        return cast(Function, numba.njit(cache=folder is not None, _nrt=False)(loop))
    finally:
        numba.config.CACHE_DIR = before


def _cache_folder(compiler: str, classes: tuple[type, ...]) -> Path | None:
    """A folder named by the sources, since Numba misses edits to inlined helpers.

    None if it cannot be written: Numba would then cache inside the installed package.
    """
    root = Path(os.environ.get("LOCALREGRET_CACHE") or user_cache_path("localregret"))
    build = f"{source_digest(*COMPILED_SOURCES)}-{compiler}"
    folder = root / build / "-".join(cls.__name__ for cls in classes)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder
