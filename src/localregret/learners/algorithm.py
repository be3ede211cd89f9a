"""A user's learner: one function of plain NumPy, compiled when it can be."""

import inspect
import itertools
import math
import re
import traceback
import warnings
from collections.abc import Callable, Hashable
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from localregret.engine.compiled import compilable, counts_references, kernel
from localregret.engine.learner import Feedback, Learner
from localregret.engine.live import Live
from localregret.engine.oracle import LearnerState, Oracle
from localregret.engine.sealed import Sealed
from localregret.engine.vectors import Vector
from localregret.errors import InputError, OracleError, require_count, require_keys
from localregret.learners.own import move_to, move_to_answer, require_arguments, short_game_failure
from localregret.learners.user_step.captured import values_read_by
from localregret.learners.user_step.trial import first_difference

StepFunction = Callable[..., Vector]
_serial = itertools.count()
_why_not_compiled: dict[object, str] = {}
_compiles: set[object] = set()
REMEDY = "draw from `rng`, and keep state in `memory`"
STEP_OVERFLOWS = "a number in the step is too large for a float. Keep it below 1e308, as in eta * 0.5**t for eta / 2**t"


@cache
def _state_class(original: StepFunction, values_read: Hashable) -> Any:
    from localregret.learners.user_step.guarded_copy import guarded_copy  # it imports Numba

    step = guarded_copy(original)

    @kernel
    @counts_references
    def take_step(state: Any, t: int, oracle: Oracle, rng: Generator) -> None:
        answer = step(t, state.x.copy(), oracle, rng, state.memory, *state.parameters)
        if answer is None:
            raise OracleError("the learner's step must return the next point as a NumPy array")
        move_to(state.x, np.asarray(answer), state.limit)

    @compilable
    class UserState(NamedTuple):
        x: Vector
        memory: Vector
        parameters: tuple[Any, ...]
        limit: float

        def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
            take_step(self, t, oracle, rng)

    # The engine tells a user's code by its module, and Numba tells classes apart by name.
    UserState.__module__, UserState.__name__ = "user", f"UserState{next(_serial)}"
    return UserState


@dataclass
class PythonState:
    x: Vector
    memory: Vector
    parameters: tuple[Any, ...]
    limit: float
    function: StepFunction

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        try:
            answer = self.function(t, self.x.copy(), Sealed(oracle), rng, self.memory, *self.parameters)
        except OverflowError as error:
            *_, (frame, _) = traceback.walk_tb(error.__traceback__)
            if frame.f_globals is not self.function.__globals__:  # the losses overflowed, so the game has diverged
                raise
            raise OracleError(STEP_OVERFLOWS) from None
        move_to_answer(self.x, answer, self.limit)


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

    step: StepFunction
    _: KW_ONLY
    name: str = "Your learner"
    feedback: Feedback = "value"
    budget: int = 1
    parameters: tuple[Any, ...] = ()
    memory: int = 1
    _compiled: bool | None = field(default=None, repr=False)
    _limit: float = field(default=math.inf, repr=False)

    is_built_in = False

    def __post_init__(self) -> None:
        require_keys("oracle", [self.feedback], ["gradient", "value"])
        require_count(budget=self.budget, memory=self.memory)
        if not inspect.isfunction(self.step):
            raise InputError(f"step must be a function, not {self.step!r}. For a class with state, use Stateful")
        require_arguments(self.step, "step", ["t", "x", "oracle", "rng", "memory"], self.parameters)

    def begin(self, x: Vector) -> LearnerState:
        parts = x, np.zeros((self.memory, x.size)), tuple(self.parameters), self._limit
        compiled = not self._compile_failure(x) if self._compiled is None else self._compiled
        if not compiled:
            return PythonState(*parts, self.step)
        state: LearnerState = _state_class(self.step, values_read_by(self.step))(*parts)
        return state

    def start(self, x1: ArrayLike, seed: int = 0) -> Live:
        return Learner.start(replace(self, _compiled=False), x1, seed)

    def why_not_compiled(self, dim: int) -> str:
        """The reason why the step runs as Python. It is empty if the step compiles."""
        return self._compile_failure(np.zeros(dim))

    def _compile_failure(self, x: Vector) -> str:
        """A step runs as Python if it fails a short game, or if its compiled form moves differently in a trial."""
        # Integer parameters count by value, since t**p depends on the sign of p.
        use = self.step, tuple(p if isinstance(p, int) else type(p) for p in self.parameters)
        if use in _why_not_compiled:
            return _why_not_compiled[use]
        if (version := (use, values_read_by(self.step))) in _compiles:
            return ""
        as_python = replace(self, _compiled=False)
        if fault := short_game_failure(as_python, x, REMEDY):
            return fault
        try:
            with warnings.catch_warnings(action="ignore"):
                failure = first_difference(as_python, replace(self, _compiled=True), x)
        except Exception as error:  # it has just run as Python, so the fault is the compiler's
            failure = _cause(str(error) or repr(error))
        if failure:
            _why_not_compiled[use] = failure
        else:
            _compiles.add(version)
        return failure


def _cause(report: str) -> str:
    """The innermost complaint in Numba's long report."""
    pattern = r"(?:Untyped global|Unknown attribute|Use of unsupported|Cannot |Unsupported|Invalid use|No implem).*"
    lines = re.findall(pattern, re.sub(r"\x1b\[\d+m", "", report))
    return f"Numba says: {lines[-1][:200].strip()}" if lines else report.splitlines()[-1][:200].strip()
