"""A user's own losses, as Python callables."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from localregret.engine.vectors import Vector
from localregret.errors import InputError, OracleError, require_count

# The step that balances truncation against rounding in a central difference.
DIFFERENCE_STEP = float(np.finfo(float).eps ** (1 / 3))


@dataclass(frozen=True)
class FunctionStream:
    """f_t(x) = value(t, x), for t = 1, 2, ... It runs as Python, and a query makes up to w calls.

    Without a gradient it serves learners that query values. The regret is then measured by central
    differences, which do not count as queries.

    Args:
        value: A function of (t, x) that returns a number.
        gradient: A function of (t, x) that returns d numbers, or None.
        dim: d.

    >>> import localregret as lr
    >>> slope = lr.FunctionStream(lambda t, x: 3 * x[0], lambda t, x: [3], dim=1)
    >>> lr.play(lr.Frozen(), slope, window=1, rounds=2).regret
    18.0
    """

    value: Callable[[int, Vector], float]
    gradient: Callable[[int, Vector], ArrayLike] | None = None
    _: KW_ONLY
    dim: int

    constants = None

    def __post_init__(self) -> None:
        require_count(dim=self.dim)
        if not callable(self.value) or not (self.gradient is None or callable(self.gradient)):
            raise InputError("value and gradient must be functions of (t, x)")

    def open(self, window: int, rng: Generator) -> "FunctionLoss":
        return FunctionLoss(self, window)


@dataclass
class FunctionLoss:
    stream: FunctionStream
    w: int
    rounds: range = range(0)

    def advance(self, t: int, x: Vector) -> None:
        self.rounds = range(max(1, t - self.w + 1), t + 1)

    def value(self, x: Vector) -> float:
        return float(self._mean(self.stream.value, x, "value", size=1)[0])

    def gradient_into(self, out: Vector, x: Vector) -> None:
        if self.stream.gradient is None:
            raise OracleError("the learner asked for a gradient, but this FunctionStream has none")
        out[:] = self.measure_gradient(x)

    def squared_gradient(self, x: Vector) -> float:
        gradient = self.measure_gradient(x)
        return float(gradient @ gradient)

    def measure_gradient(self, x: Vector) -> Vector:
        if self.stream.gradient is not None:
            return self._mean(self.stream.gradient, x, "gradient", size=x.size)
        steps = np.diag(DIFFERENCE_STEP * np.maximum(1, np.cbrt(np.abs(x))))
        return np.array([(self.value(x + h) - self.value(x - h)) / ((x + h) - (x - h)).sum() for h in steps])

    def _mean(self, function: Callable[[int, Vector], ArrayLike], x: Vector, name: str, size: int) -> Vector:
        total = np.zeros(size)
        for t in self.rounds:
            # A copy, so that the user's function cannot move the learner.
            answer = function(t, x.copy())
            if answer is None or np.size(answer) != size:
                raise InputError(f"{name}({t}, x) must return {size} number(s), not {answer!r}")
            total += np.ravel(answer)
        return total / self.w
