"""Numba takes a function's globals for constants. In a notebook they change, and the step must be compiled again."""

from collections.abc import Callable, Hashable, Iterator
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from localregret.engine.compiled import checked_kernel


def _is_helper(value: object, step: Callable[..., Any]) -> bool:
    return isinstance(value, FunctionType) and value.__globals__ is step.__globals__


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _comparable(value: object) -> Hashable:
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, value.tobytes()
    if isinstance(value, tuple):
        return tuple(map(_comparable, value))
    return value if isinstance(value, FunctionType) else repr(value)


def values_read_by(step: Callable[..., Any]) -> Hashable:
    """What the step and its helpers now find outside themselves, such as ETA or config.ETA."""
    functions, found = list[Any]([step]), list[object]()
    for function in functions:
        names = list(_names(function.__code__))
        values = [function.__globals__.get(name) for name in names]
        values += [cell.cell_contents for cell in function.__closure__ or ()]
        values += [vars(module).get(name) for module in values if isinstance(module, ModuleType) for name in names]
        functions += [value for value in values if _is_helper(value, step) and value not in functions]
        found += values
    return _comparable(tuple(found))


def compilable_copy(step: Callable[..., Any]) -> Callable[..., Any]:
    """Of the step and the helpers in its file. Numba has not seen the copies, so it compiles them afresh."""
    namespace = dict(step.__globals__)

    def copy(function: Any) -> Callable[..., Any]:
        parts = function.__name__, function.__defaults__, function.__closure__
        return checked_kernel(FunctionType(function.__code__, namespace, *parts))

    namespace |= {name: copy(value) for name, value in namespace.items() if _is_helper(value, step)}
    return copy(step)
