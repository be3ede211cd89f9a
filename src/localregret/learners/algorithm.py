"""A user's learner: one function of plain NumPy, compiled when it can be."""

import inspect
import itertools
import re
import warnings
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import checked_kernel, compilable
from localregret.engine.oracle import Oracle
from localregret.engine.play import RunningGame
from localregret.engine.protocols import Feedback, Learner, LearnerState
from localregret.engine.vectors import Vector, copy_into
from localregret.errors import InputError, OracleError, require_count, require_keys
from localregret.streams.instances import stiff_wave

Step = Callable[..., Vector]
_serial = itertools.count()
_why_not_compiled: dict[Step, str] = {}


@cache
def _state_class(step: Step) -> Any:
    for helper in _own_functions(step):
        checked_kernel(helper)

    @compilable
    class UserState(NamedTuple):
        x: Vector
        memory: Vector
        parameters: tuple[Any, ...]

        def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
            answer = step(t, self.x.copy(), oracle, rng, self.memory, *self.parameters)
            if answer is None:
                raise OracleError("the learner's step must return the next point as a NumPy array")
            x = np.asarray(answer)
            if x.ndim != 1 or x.size != self.x.size:
                raise OracleError("the learner's step returned a point of the wrong shape; it must be (d,)")
            if not np.isfinite(x).all():
                raise OracleError("the learner's step returned NaN or infinity")
            copy_into(self.x, x)

    # The engine tells a user's code by its module, and Numba tells classes apart by name.
    UserState.__module__, UserState.__name__ = "user", f"UserState{next(_serial)}"
    return UserState


def _own_functions(step: Step) -> set[Step]:
    """The step, and the helpers in its file."""
    neighbours = filter(inspect.isfunction, step.__globals__.values())
    return {step, *(function for function in neighbours if function.__module__ == step.__module__)}


@dataclass
class _Interpreted:
    """The engine compiles only tuples, so this wrapper keeps a state in Python."""

    x: Vector
    step: Callable[[int, Oracle, Generator], None]


@dataclass(frozen=True)
class Algorithm(Learner):
    """A learner given by `step(t, x, oracle, rng, memory, *parameters)`, which returns x_{t+1}.

    `oracle.value(y)` and `oracle.gradient(y)` ask about F_t.

    Args:
        step: A function of plain NumPy. It draws its random numbers from `rng`.
        name: Its label in tables and figures.
        feedback: "value" or "gradient": which of the two the oracle answers.
        budget: The most queries in one round.
        parameters: They are passed to `step` after `memory`.
        memory: The rows of the array `memory`, which has d columns, starts at 0 and lasts for one game.

    >>> def step(t, x, oracle, rng, memory, eta):
    ...     return x - eta * oracle.gradient(x)
    >>> Algorithm(step, name="My OGD", feedback="gradient", parameters=(0.5,)).budget
    1
    """

    step: Step
    _: KW_ONLY
    name: str = "Your learner"
    feedback: Feedback = "value"
    budget: int = 1
    parameters: tuple[Any, ...] = ()
    memory: int = 1
    _compiled: bool | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        require_keys("oracle", [self.feedback], ["gradient", "value"])
        require_count(budget=self.budget, memory=self.memory)
        if not inspect.isfunction(self.step):
            raise InputError(f"step must be a function, not {self.step!r}")
        try:
            inspect.signature(self.step).bind(*range(5), *self.parameters)
        except TypeError:
            wanted = f"(t, x, oracle, rng, memory) and then {len(self.parameters)} tuned parameter(s)"
            raise InputError(f"step must take {wanted}, but takes {inspect.signature(self.step)}") from None

    def begin(self, x: Vector) -> LearnerState:
        state: LearnerState = _state_class(self.step)(x, np.zeros((self.memory, x.size)), tuple(self.parameters))
        compiled = not self.why_not_compiled(x.size) if self._compiled is None else self._compiled
        return state if compiled else _Interpreted(x, state.step)

    def why_not_compiled(self, dim: int) -> str:
        """Nothing if it compiles. A short game in Python comes first, whose errors are the clearer."""
        if self.step not in _why_not_compiled:
            if self._play_briefly(dim, compiled=False) != self._play_briefly(dim, compiled=False):
                raise InputError("two games with one seed differ: draw from `rng`, and keep state in `memory`")
            try:
                with warnings.catch_warnings(action="ignore"):
                    self._play_briefly(dim, compiled=True)
                _why_not_compiled[self.step] = ""
            except Exception as error:  # it has just run as Python, so the fault is the compiler's
                _why_not_compiled[self.step] = _cause(str(error))
        return _why_not_compiled[self.step]

    def _play_briefly(self, dim: int, compiled: bool) -> list[float]:
        game = RunningGame(replace(self, _compiled=compiled), stiff_wave(dim, 4), window=4, rounds=16)
        game.play_to(16)
        return list(game.state.x)


def _cause(report: str) -> str:
    """The innermost complaint in Numba's long report."""
    pattern = r"(?:Untyped global|Unknown attribute|Use of unsupported|Cannot |Unsupported|Invalid use|No implem).*"
    lines = re.findall(pattern, re.sub(r"\x1b\[\d+m", "", report))
    return f"Numba says: {(lines or report.splitlines())[-1][:200].strip()}"
