"""A user's own losses, as Python callables."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from localregret.engine.answers import real_numbers
from localregret.engine.derivatives import RegretFromValues
from localregret.engine.stream import WindowLoss
from localregret.engine.vectors import Vector
from localregret.errors import InputError, OracleError, require_count


@dataclass(frozen=True)
class CallableStream:
    value: Callable[[Any, Vector], ArrayLike]
    gradient: Callable[[Any, Vector], ArrayLike] | None = None
    _: KW_ONLY
    dim: int

    constants = None
    wraps_users_code = True

    def __post_init__(self) -> None:
        require_count(dim=self.dim)
        if not callable(self.value) or not (self.gradient is None or callable(self.gradient)):
            raise InputError("value and gradient must be functions of (t, x)")


@dataclass(frozen=True)
class FunctionStream(CallableStream):
    """f_t(x) = value(t, x), for t = 1, 2, ... It runs as Python, and a query makes up to w calls.

    Without a gradient it serves learners that query values. The regret is then measured by central
    differences, which do not count as queries. It is refused if the values are too coarse for that.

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

    makes_a_call_for_each_loss = True

    def open(self, window: int, rng: Generator) -> "FunctionLoss":
        return FunctionLoss(self, window)


@dataclass(frozen=True)
class BatchStream(CallableStream):
    """Like `FunctionStream`, but one call covers the whole window, so NumPy can do the loop over rounds.

    Args:
        value: A function of (ts, x) that returns one number for each round in the array ts.
        gradient: A function of (ts, x) that returns a row of d numbers for each round, or None.
        dim: d.

    >>> import localregret as lr
    >>> slopes = lr.BatchStream(lambda ts, x: ts * x[0], lambda ts, x: ts[:, None], dim=1)
    >>> lr.play(lr.Frozen(), slopes, window=2, rounds=3).regret   # (1/2)^2 + (3/2)^2 + (5/2)^2
    8.75
    """

    value: Callable[[NDArray[np.int64], Vector], ArrayLike]
    gradient: Callable[[NDArray[np.int64], Vector], ArrayLike] | None = None

    def open(self, window: int, rng: Generator) -> "BatchLoss":
        return BatchLoss(self, window)


@dataclass
class CallableLoss(WindowLoss):
    stream: CallableStream
    w: int
    rounds: range = range(0)
    latest: tuple[object, Vector] | None = None
    """The last gradient, with its round and point. Most learners query the very one that the regret has just used."""
    from_values: RegretFromValues | None = field(init=False)

    def __post_init__(self) -> None:
        self.from_values = RegretFromValues() if self.stream.gradient is None else None

    @abstractmethod
    def total(self, name: str, x: Vector, shape: tuple[int, ...]) -> Vector:
        """The stream's "value" or "gradient", summed over the window. It gets a copy of x, which it may change."""

    @property
    def rounds_between_checks(self) -> int:
        """Each f_t lies in w windows, so a check of every w-th window sees them all."""
        return min(self.w, 16)

    def advance(self, t: int, x: Vector) -> None:
        self.rounds = range(max(1, t - self.w + 1), t + 1)

    def value(self, x: Vector) -> float:
        return float(self.total("value", x, ()) / self.w)

    def gradient_into(self, out: Vector, x: Vector) -> None:
        if self.from_values:
            raise OracleError(f"the learner asked for a gradient, but this {type(self.stream).__name__} has none")
        out[:] = self.measure_gradient(x)

    def squared_gradient(self, x: Vector) -> float:
        if self.from_values:
            return self.from_values.measure(self.value, x)
        gradient = self.measure_gradient(x)
        return float(gradient @ gradient)

    def measure_gradient(self, x: Vector) -> Vector:
        where = self.rounds.stop, x.tobytes()
        if self.latest is None or self.latest[0] != where:
            self.latest = where, self.total("gradient", x, x.shape) / self.w
        return self.latest[1]


class FunctionLoss(CallableLoss):
    def total(self, name: str, x: Vector, shape: tuple[int, ...]) -> Vector:
        function, total = getattr(self.stream, name), np.zeros(x.size if shape else 1)
        for t in self.rounds:
            answer = function(t, x.copy())
            flat = answer if answer is None else np.ravel(answer)
            total += real_numbers(flat, total.shape, f"{name}({t}, x)", InputError)
        return total.reshape(shape)


class BatchLoss(CallableLoss):
    def total(self, name: str, x: Vector, shape: tuple[int, ...]) -> Vector:
        ts = np.arange(self.rounds.start, self.rounds.stop)
        rows = real_numbers(getattr(self.stream, name)(ts, x.copy()), (ts.size, *shape), f"{name}(ts, x)", InputError)
        return np.asarray(np.ones(ts.size) @ rows)  # far quicker than sum() down a narrow array
