"""The losses' side of the game. A stream describes them, and opens a window that holds the state of one game."""

from abc import abstractmethod
from typing import Any, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from localregret.engine.answers import real_numbers
from localregret.engine.constants import Constants
from localregret.engine.vectors import Vector
from localregret.errors import InputError, require_count
from localregret.files import is_ours


class WindowLoss(Protocol):
    """F_t in the current round: the sum of the last w losses, over w.

    >>> class Ramp(WindowLoss):   # f_t(x) = x_1 in every round, in a window of 4
    ...     def advance(self, t, x):
    ...         self.filled = min(t, 4) / 4
    ...     def value(self, x):
    ...         return self.filled * x[0]
    ...     def gradient_into(self, out, x):
    ...         out[:] = self.filled * np.eye(x.size)[0]
    >>> loss = Ramp()
    >>> loss.advance(2, np.zeros(3))
    >>> loss.squared_gradient(np.zeros(3))
    0.25
    """

    @abstractmethod
    def advance(self, t: int, x: Vector) -> None:
        """Enter round t, having seen the point x_t. It is called once for each t = 1, 2, ..."""

    @abstractmethod
    def value(self, x: Vector) -> float: ...

    @abstractmethod
    def gradient_into(self, out: Vector, x: Vector) -> None:
        """Write the gradient into `out`, as the oracle gets it. A stream with its own noise adds it here."""

    def squared_gradient(self, x: Vector) -> float:
        """|grad F_t(x)|^2, which is the round's regret. It must be exact, so a stream with noise needs its own."""
        gradient = np.zeros(x.size)
        self.gradient_into(gradient, x)
        return float(gradient @ gradient)


class Stream(Protocol):
    """A sequence of losses f_1, f_2, ... Any object with `dim` and `open` is one (docs/your-losses.md).

    >>> import localregret as lr
    >>> loss = lr.TravellingWave(1.0, [1], frequency=0).open(4, np.random.default_rng(0))
    >>> loss.advance(1, np.zeros(1))
    >>> loss.value(np.zeros(1))   # one cosine so far, in a window of four
    0.25
    """

    @property
    def dim(self) -> int: ...

    @property
    def constants(self) -> Constants | None:
        """Constants that are proved to hold for every f_t, if any are known."""

    def open(self, window: int, rng: Generator) -> WindowLoss:
        """Fresh running state for one game. Its random numbers must come from `rng`."""


class CheckedLoss(WindowLoss):
    """The window that a user's stream opens, with its answers checked."""

    def __init__(self, loss: Any) -> None:
        if missing := [name for name in ("advance", "value", "gradient_into") if not hasattr(loss, name)]:
            raise InputError(f"open must return a WindowLoss, but {loss!r} has no {missing[0]}")
        self.loss = loss

    def advance(self, t: int, x: Vector) -> None:
        self.loss.advance(t, x.copy())

    def value(self, x: Vector) -> float:
        return float(real_numbers(self.loss.value(x.copy()), (), "value(x)", InputError))

    def gradient_into(self, out: Vector, x: Vector) -> None:
        if (returned := self.loss.gradient_into(out, x.copy())) is not None and returned is not out:
            raise InputError("gradient_into must write into its first argument, as in out[:] = ..., and return nothing")

    def squared_gradient(self, x: Vector) -> float:
        if not hasattr(self.loss, "squared_gradient"):
            return super().squared_gradient(x)
        return float(real_numbers(self.loss.squared_gradient(x.copy()), (), "squared_gradient(x)", InputError))


def open_window(stream: Stream, window: int, rng: Generator) -> WindowLoss:
    loss = stream.open(window, rng)
    return loss if is_ours(type(loss)) else CheckedLoss(loss)


def require_stream(stream: Stream) -> None:
    if isinstance(stream, type):
        raise InputError(f"{stream.__name__} is a class: make a stream of it, as in {stream.__name__}(...)")
    if not (hasattr(stream, "dim") and hasattr(stream, "open")):
        raise InputError(f"{stream!r} is no stream: wrap a function in FunctionStream(...), or give it dim and open")
    require_count(dim=stream.dim)


def runs_as_python(stream: Stream) -> bool:
    """Whether its losses are a user's code. Ours are compiled."""
    return not is_ours(type(stream)) or getattr(stream, "wraps_users_code", False)


def first_point(start: ArrayLike | None, dim: int, name: str = "start") -> Vector:
    x = np.zeros(dim) if start is None else np.array(start, dtype=float, ndmin=1)
    if x.shape != (dim,) or not np.isfinite(x).all():
        raise InputError(f"{name} must be {dim} finite numbers, not {start!r}")
    return x
