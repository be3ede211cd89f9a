"""The copy of a user's step that Numba compiles. Its arithmetic and its calls are guarded."""

import builtins
import dis
from collections.abc import Callable
from functools import cache
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

from numba.extending import is_jitted

from localregret.engine.compiled import checked_kernel
from localregret.learners.user_step.bytecode import code_within, names_in, redirect
from localregret.learners.user_step.captured import is_helper
from localregret.learners.user_step.functions import guarded_call
from localregret.learners.user_step.operators import SYMBOLS

# Numba checks no index that is used through these attributes of an array.
UNCHECKED = {"ctypes", "flat", "take"}


class NeedsPython(Exception):
    """The step uses something that is not known to act under Numba as it does in Python."""


def guarded_copy(step: Callable[..., Any]) -> Callable[..., Any]:
    """It covers the helpers in the step's file too. Numba has not seen the copies, so it compiles them afresh."""
    copies: dict[object, Any] = {}

    def guarded(value: Any) -> Any:
        if isinstance(value, ModuleType):
            return module(value)
        if is_helper(value, step):
            return copies.get(value) or function(value)
        if isinstance(value, tuple) and any(map(callable, value)):
            raise NeedsPython("It has a tuple of functions.")
        if not callable(value) or is_jitted(value) or _is_plain_class(value):  # Python runs the same jitted code
            return value
        if replacement := guarded_call(value):
            return replacement
        raise NeedsPython(f"It uses {getattr(value, '__name__', value)}, which is not among the calls that compile.")

    def module(original: ModuleType) -> ModuleType:
        view = ModuleType(original.__name__)
        view.__getattr__ = cache(lambda name: guarded(getattr(original, name)))  # type: ignore[method-assign]
        return view

    def function(original: Any) -> Any:
        code, visible = original.__code__, vars(builtins) | original.__globals__
        instructions = [instruction for part in code_within(code) for instruction in dis.get_instructions(part)]
        if any(instruction.opname == "PUSH_EXC_INFO" for instruction in instructions):
            raise NeedsPython("It has a `try` or a `with`, and compiled code raises other exceptions than Python.")
        if unchecked := UNCHECKED.intersection(names_in(code)):
            raise NeedsPython(f"It uses {min(unchecked)}, whose indices Numba does not check.")
        namespace, cells = {"__name__": original.__module__}, tuple(CellType() for _ in code.co_freevars)
        copy = FunctionType(_with_guarded_oracle(redirect(code, SYMBOLS)), namespace, original.__name__, None, cells)
        copies[original] = checked_kernel(original, copy)  # before its globals, which may lead back to it
        used = {instruction.argval for instruction in instructions if instruction.opname == "LOAD_GLOBAL"}
        namespace |= {name: guarded(visible[name]) for name in sorted(used & visible.keys())}
        copy.__defaults__ = tuple(map(guarded, original.__defaults__ or ()))
        for cell, source in zip(cells, original.__closure__ or (), strict=True):
            cell.cell_contents = guarded(source.cell_contents)
        return copies[original]

    return function(step)  # type: ignore[no-any-return]


def _with_guarded_oracle(code: CodeType) -> CodeType:
    names = ("guarded_gradient_into" if name == "gradient_into" else name for name in code.co_names)
    constants = (_with_guarded_oracle(part) if isinstance(part, CodeType) else part for part in code.co_consts)
    return code.replace(co_names=tuple(names), co_consts=tuple(constants))


def _is_plain_class(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, BaseException | tuple)
