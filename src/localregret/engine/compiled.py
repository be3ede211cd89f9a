"""The glue that lets one source run as Python and under Numba.

Running state lives in NamedTuples. `kernel` shows Numba a function, `compilable` shows it the methods
of a NamedTuple, and `compile_for` compiles the round loop with all of them inlined. Numba is imported
only then, so that a program which plays no game starts quickly.
"""

import inspect
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

from localregret.files import is_ours
from localregret.fingerprint.code import read_source

Function = TypeVar("Function", bound=Callable[..., Any])
Class = TypeVar("Class", bound=type)

# How many games can share a loop. Experiments ask for games in groups of this size, with or without the lanes.
LANES = 8
# A reader who does not want to audit the lanes may delete their folder. The same games are then played one at a time.
HAS_LANES = Path(__file__).with_name("lanes").joinpath("play.py").exists()

# What compiled code calls, the source to compile for that, and Numba's options. They wait for Numba to be imported.
_waiting_kernels: list[tuple[Callable[..., Any], Callable[..., Any], dict[str, Any]]] = []
_waiting_classes: list[type] = []
_counting: set[Callable[..., Any]] = set()
_compilable: set[type] = set()
_forms_in_lanes: dict[Callable[..., Any], Callable[..., Any]] = {}
_fit_lanes: set[type] = set()


def _pin_source(function: Callable[..., object]) -> None:
    """Read a function's file as it is imported. After a later edit, old code would be cached under the new name."""
    if is_ours(function):
        read_source(Path(function.__code__.co_filename))


def _declare(function: Function, **options: Any) -> Function:
    _pin_source(function)
    _waiting_kernels.append((function, function, options))
    return function


def kernel(function: Function) -> Function:
    """Let compiled code call this function. Python still calls it as written."""
    return _declare(function, forceinline=True)


def reordering_kernel(function: Function) -> Function:
    """A kernel whose sums the compiler may reorder, and so vectorise."""
    return _declare(function, forceinline=True, fastmath={"reassoc", "contract"})


def fusing_kernel(function: Function) -> Function:
    """A kernel in which a product and a sum may become one instruction."""
    return _declare(function, forceinline=True, fastmath={"contract"})


def rare_kernel(function: Function) -> Function:
    """A kernel that is seldom called, and so is not worth inlining."""
    return _declare(function, forceinline=False)


def long_kernel(function: Function) -> Function:
    """A kernel whose loop is too long for Python. A game that runs as Python calls a compiled copy."""

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return compile_for(function)(*arguments)

    _pin_source(function)
    _waiting_kernels.append((call, function, {}))
    return cast(Function, call)


def checked_kernel(original: Function, copy: Function) -> Function:
    """A user's function. Python runs the original, and Numba compiles the copy with every index checked."""

    def call(*arguments: Any, **named: Any) -> Any:
        return original(*arguments, **named)

    _waiting_kernels.append((call, counts_references(copy), {"boundscheck": True}))
    return cast(Function, call)


def counts_references(function: Function) -> Function:
    """Turn on Numba's runtime, which a function needs if it makes arrays or takes their address. Our rounds do not."""
    _counting.add(function)
    return function


def compilable(cls: Class) -> Class:
    """Let compiled code call the public methods of this NamedTuple."""
    for method in _public_methods(cls):
        _pin_source(method)
    _waiting_classes.append(cls)
    _compilable.add(cls)
    return cls


def _public_methods(cls: type) -> list[Callable[..., Any]]:
    return [method for name, method in vars(cls).items() if inspect.isfunction(method) and not name.startswith("_")]


def compilable_in_lanes(cls: Class) -> Class:
    """The same, for a class whose methods never branch on its vectors or on a random number."""
    _fit_lanes.add(cls)
    return compilable(cls)


def in_lanes(original: Callable[..., Any]) -> Callable[[Function], Function]:
    """Give a kernel that branches on its first argument a form that does not, for games that share a loop."""

    def declare(function: Function) -> Function:
        _pin_source(function)
        _forms_in_lanes[original] = function
        return function

    return declare


def fits_lanes(state: object) -> bool:
    return type(state) in _fit_lanes


def is_compilable(state: object) -> bool:
    """Anything else holds a user's Python."""
    return type(state) in _compilable


def _options(function: Callable[..., Any], **others: Any) -> dict[str, Any]:
    from localregret.private_apis import reference_counting

    return {"error_model": "numpy", "no_cfunc_wrapper": True, **reference_counting(function in _counting), **others}


def register_kernels() -> None:
    """Show Numba every kernel and method that has been declared so far."""
    while _waiting_kernels:
        _register_kernel(*_waiting_kernels.pop())
    while _waiting_classes:
        _register_class(_waiting_classes.pop())


def _register_kernel(called: Callable[..., Any], source: Callable[..., Any], options: dict[str, Any]) -> None:
    from numba.extending import overload

    overload(called, jit_options=_options(source, **options), strict=False)(_implemented_by(source))


def _register_class(cls: Any) -> None:
    """Numba attaches methods to its own types, and has one type for all NamedTuples. So each class gets a subtype."""
    import numba
    from numba import extending

    # Numba's cache pickles this type, and so must find it under its name.
    place = {"__module__": cls.__module__, "__qualname__": f"{cls.__qualname__}.NumbaType"}
    cls.NumbaType = subtype = type("NumbaType", (numba.types.NamedTuple,), place)
    extending.register_model(subtype)(extending.models.TupleModel)
    extending.typeof_impl.register(cls)(lambda state, _: subtype([numba.typeof(field) for field in state], cls))
    for method in _public_methods(cls):
        options = _options(method, forceinline=True)
        extending.overload_method(subtype, method.__name__, jit_options=options, strict=False)(_implemented_by(method))


def _implemented_by(source: Callable[..., Any]) -> Callable[..., Any]:
    """Numba calls the result with the types of the arguments, and compiles the function that this returns."""

    def choose(*types: Any, **_: Any) -> Any:
        return _forms_in_lanes[source] if source in _forms_in_lanes and hasattr(types[0], "has_lanes") else source

    choose.__signature__ = inspect.signature(source)  # type: ignore[attr-defined]
    return choose


def compile_for(loop: Function, *states: object) -> Function:
    """`loop`, compiled for the classes of these states."""
    classes: list[Any] = [type(state) for state in states]
    return cast(Function, _compiled(loop, *classes))


@cache
def _compiled(loop: Callable[..., Any], *classes: type) -> Any:
    """The loop releases Python's lock (nogil), so that other threads can stop the program while it runs."""
    import numba

    from localregret.engine.cache import CachedFunction

    register_kernels()
    if all(map(is_ours, classes)):
        return CachedFunction(loop, _options(loop, nogil=True))
    return _interruptible(numba.njit(**_options(loop, nogil=True))(loop))  # a stored copy of a step could go stale


def _interruptible(loop: Callable[..., Any]) -> Callable[..., Any]:
    """Compiled code never hears Ctrl-C, and a user's step may never return. So the caller waits for it in Python."""

    def call(*arguments: Any) -> Any:
        result: Future[Any] = Future()

        def work() -> None:
            try:
                result.set_result(loop(*arguments))
            except BaseException as error:
                result.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return result.result()

    return call
