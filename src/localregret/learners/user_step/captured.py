"""The outside values that a step reads. Numba freezes them, so the step is compiled again when one changes."""

from collections.abc import Callable, Hashable
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from localregret.learners.user_step.bytecode import code_within, names_in


def is_helper(value: object, step: Callable[..., Any]) -> bool:
    return isinstance(value, FunctionType) and value.__globals__ is step.__globals__


def _comparable(value: object) -> Hashable:
    if isinstance(value, np.ndarray):
        return value.shape, value.dtype.str, value.tobytes()
    if isinstance(value, tuple):
        return tuple(map(_comparable, value))
    return value if isinstance(value, FunctionType) else repr(value)


def found_by(step: Callable[..., Any]) -> list[object]:
    """The constants of the step and its helpers, and what they now find outside, such as ETA or config.ETA."""
    functions, found = list[Any]([step]), list[object]()
    for function in functions:
        names = names_in(function.__code__)
        values = [function.__globals__.get(name) for name in names]
        values += [cell.cell_contents for cell in function.__closure__ or ()]
        values += [vars(module).get(name) for module in values if isinstance(module, ModuleType) for name in names]
        functions += [value for value in values if is_helper(value, step) and value not in functions]
        found += [*values, *(function.__defaults__ or ())]
        found += [constant for code in code_within(function.__code__) for constant in code.co_consts]
    return found


def values_read_by(step: Callable[..., Any]) -> Hashable:
    return _comparable(tuple(found_by(step)))
