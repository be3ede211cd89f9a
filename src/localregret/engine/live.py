"""Driving a learner from outside, one measurement at a time.

A learner's step asks its oracle and waits for the answer. To turn that inside out, the round is run again from its
start, on a copy, with the answers so far. It then ends, or stops at the next query. So no call is ever left half done:
the learner can be pickled, and a call that fails changes nothing.

Users keep such pickles, so the attributes of `Live`, and the names and fields of the learners' states, must stay.
"""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from localregret.engine.answers import real_numbers
from localregret.engine.oracle import LearnerState, Oracle
from localregret.engine.vectors import Vector
from localregret.errors import InputError, OracleError

MEASUREMENT_OVERFLOWS = "this measurement makes the learner overflow. Nothing has changed"

Measurement = tuple[Vector, Vector]
"""A point, and what was measured there."""


class _Unmeasured(BaseException):
    """Stops a step at a query that has no answer yet. A user's `except Exception` does not catch it."""

    def __init__(self, point: Vector) -> None:
        self.point = point


@dataclass
class _MeasuredLoss:
    """F_t, as far as it has been measured."""

    measurements: list[Measurement]
    given: int = 0

    def answer(self, x: Vector) -> Vector:
        if self.given == len(self.measurements):
            raise _Unmeasured(x.copy())
        point, measured = self.measurements[self.given]
        if not np.array_equal(point, x):
            raise OracleError("the learner's queries changed when this round was replayed: draw only from `rng`")
        self.given += 1
        return measured

    def value(self, x: Vector) -> float:
        return float(self.answer(x))

    def gradient_into(self, out: Vector, x: Vector) -> None:
        out[:] = self.answer(x)


class Live:
    """What `learner.start` returns. Call `ask` and `tell` in turn (docs/live.md)."""

    def __init__(self, state: LearnerState, rng: Generator, gives_gradients: bool, budget: int) -> None:
        self._state, self._rng, self._t = state, rng, 1
        self._rng_at_start = deepcopy(rng.bit_generator.__getstate__())
        self._gives_gradients, self._budget = gives_gradients, budget
        self._measurements: list[Measurement] = []
        self._asked: Vector | None = None
        self._is_query = False
        """Whether the learner wants the answer. A round with no query asks for x, so that it too is one turn."""

    @property
    def x(self) -> Vector:
        """The point being played, x_t."""
        return self._state.x.copy()

    @property
    def t(self) -> int:
        """The current round, from 1. It ends with the `tell` of its last query."""
        return self._t

    @property
    def asked(self) -> Vector | None:
        """The point that waits for its measurement, if there is one."""
        return None if self._asked is None else self._asked.copy()

    def ask(self) -> Vector:
        """The next point to measure."""
        if self._asked is not None:
            raise InputError("ask() was called twice: first tell() what you measured at the point in `asked`")
        try:
            self._run_round(self._measurements)
            self._asked, self._is_query = self.x, False
        except _Unmeasured as query:
            self._asked, self._is_query = query.point, True
        except InputError as error:
            # A traceback would keep a refused optimiser alive, and a thread of it would keep Python from exiting.
            error.__context__ = None
            raise error.with_traceback(None) from None
        return self._asked.copy()

    def tell(self, measured: ArrayLike) -> None:
        """Give the value or the gradient at the point that was asked for."""
        if self._asked is None:
            raise InputError("tell() was called out of turn: first ask() for a point to measure")
        wants_gradient = self._gives_gradients if self._is_query else np.size(measured) > 1
        shape, what = (self._asked.shape, "the gradient") if wants_gradient else ((), "the value")
        answer = real_numbers(measured, shape, what, InputError).copy()
        if not np.isfinite(answer).all():
            raise InputError(f"{what} is NaN or infinite. Nothing has changed: measure the same point again")
        measurements = [*self._measurements, (self._asked, answer)] if self._is_query else []
        try:
            self._state = self._run_round(measurements)
            self._rng_at_start = deepcopy(self._rng.bit_generator.__getstate__())
            self._t, self._measurements = self._t + 1, []
        except _Unmeasured:
            self._measurements = measurements
        self._asked = None

    def _run_round(self, measurements: list[Measurement]) -> LearnerState:
        """The state that this round leaves. The generator is wound back, not copied: a user's lambda may hold it."""
        rng: Any = self._rng
        rng.bit_generator.__setstate__(deepcopy(self._rng_at_start))
        state = _copy(self._state, rng)
        loss: Any = _MeasuredLoss(measurements)
        oracle = Oracle(loss, state.x.size, self._gives_gradients, self._budget, 0.0, rng, np.zeros(1, np.int64))
        overflows = []
        try:
            with np.errstate(all="ignore", over="call", call=lambda *_: overflows.append(True)):
                state.step(self._t, oracle, rng)
        except _Unmeasured as query:
            if not np.isfinite(query.point).all():
                raise InputError(MEASUREMENT_OVERFLOWS) from None
            if self._t == 1:  # an outside optimiser has just been made, and may be refused before any measurement
                _copy(state, rng)
            raise
        except OverflowError:
            raise InputError(MEASUREMENT_OVERFLOWS) from None
        except OracleError as error:
            raise OracleError(f"round {self._t}: {error}") from None
        if not _is_finite(state, bool(overflows)):
            raise InputError(MEASUREMENT_OVERFLOWS)
        return state

    def __getstate__(self) -> bytes:
        """Plain pickle cannot store a step that is a lambda, or that a script or a notebook defines."""
        import cloudpickle

        return bytes(cloudpickle.dumps(vars(self)))

    def __setstate__(self, stored: bytes) -> None:
        import cloudpickle

        vars(self).update(cloudpickle.loads(stored))


def _copy(state: LearnerState, rng: Generator) -> LearnerState:
    try:
        return deepcopy(state, {id(kept): kept for kept in (rng, rng.bit_generator)})
    except Exception as error:
        raise InputError(
            f"live play runs each round on a copy of the learner, and copy.deepcopy cannot copy this one "
            f"({type(error).__name__}: {error}). Choose an optimiser that holds no thread, generator or open file, "
            "or use lr.play, which makes no copy"
        ) from None


def _is_finite(state: LearnerState, overflowed: bool) -> bool:
    """Checks every array of a built-in state. A user's may be infinite on purpose, so they count after an overflow."""
    parts = state if isinstance(state, tuple) else [state.x]
    if overflowed and not isinstance(state, tuple):
        parts = [*vars(state).values(), *getattr(getattr(state, "made", None), "__dict__", {}).values()]
    return all(np.isfinite(part).all() for part in parts if isinstance(part, np.ndarray))
