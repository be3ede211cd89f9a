"""All that an object, such as an experiment, depends on: its values, its code and the libraries of that code."""

import dis
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import partial
from types import CodeType, FunctionType, MethodType
from typing import Any

import numpy as np

from localregret.files import digest, is_ours
from localregret.fingerprint.code import Code, code_run_by

_PLAIN = bool | int | float | complex | str | bytes | range | np.generic | None
CHANGE_NO_NUMBER = ["localregret.engine.cache", "localregret.errors", "localregret.files", "localregret.ownership"]


@dataclass(frozen=True)
class Dependencies:
    digest: str
    code: Code
    runs_builder_code: bool
    """Whether the module that built the object counts too. What its code reads while it runs cannot be known."""

    @classmethod
    def of(cls, value: object, built_by: str, run_by: Iterable[str], without_claim: bool = False) -> "Dependencies":
        """`built_by` is the module that made the value, and `run_by` are those that will use it.

        With `without_claim`, the text and checks of the claim in `built_by` do not count. No simulation runs them.
        """
        walk = _Walk(modules=set(run_by))
        values = walk.describe(value)
        if not walk.complete:
            walk.modules.add(built_by)
        code = code_run_by(walk.modules, CHANGE_NO_NUMBER, without_claim_in=built_by if without_claim else "")
        return cls(digest(values, code.digest), code, built_by in walk.modules)


@dataclass
class _Walk:
    """Our own objects are described by their values. Others may hide state, so their source must stand for them."""

    modules: set[str]
    """Where the classes and functions met so far are defined."""
    complete: bool = True
    """False once something was met that its values do not describe."""

    def describe(self, value: Any) -> object:
        if isinstance(value, _PLAIN):
            return repr(value)
        if type(value) in (list, tuple):
            return [self.describe(item) for item in value]
        if isinstance(value, Mapping):
            return self.describe(list(value.items()))
        if isinstance(value, frozenset):
            return sorted(map(repr, value))
        if isinstance(value, np.ndarray) and not value.dtype.hasobject:
            return digest(value.dtype.str, value.shape, value.tobytes())
        if isinstance(value, partial):
            return self.describe([value.func, value.args, value.keywords])
        if isinstance(value, MethodType):
            return self.describe([value.__func__, value.__self__])
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, self.describe(value.co_consts)
        if isinstance(value, FunctionType) and is_ours(value):
            return self._function(value)
        kind = value if isinstance(value, type) else type(value)
        self.modules.update(base.__module__ for base in kind.__mro__)
        if is_ours(kind) and value is kind:
            return kind.__module__, kind.__qualname__
        if is_ours(kind) and "__dataclass_fields__" in vars(kind) and is_dataclass(value):
            return kind.__module__, kind.__qualname__, self.describe([getattr(value, f.name) for f in fields(value)])
        self.complete = False
        return kind.__qualname__

    def _function(self, function: FunctionType) -> object:
        """One that uses nothing of its module but numbers and texts, as most lambdas do, needs no more of it."""
        steps = list(_instructions(function.__code__))
        used = [function.__globals__.get(step.argval) for step in steps if step.opname == "LOAD_GLOBAL"]
        if any(step.opname == "IMPORT_NAME" for step in steps) or not all(isinstance(v, _PLAIN) for v in used):
            self.modules.add(function.__module__)
            used = []
        captured = [cell.cell_contents for cell in function.__closure__ or []]
        return self.describe([function.__code__, function.__defaults__, function.__kwdefaults__, captured, used])


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Those of inner functions too."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)
