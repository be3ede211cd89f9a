"""The two sides of the game. Each has a reusable description, and a running state for one game."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Literal, Protocol

from numpy.random import Generator

from localregret.engine.constants import Constants
from localregret.engine.vectors import Vector

if TYPE_CHECKING:
    from localregret.engine.oracle import Oracle

Feedback = Literal["gradient", "value"]


class WindowLoss(Protocol):
    """F_t, the mean of the last w losses, in the current round."""

    def advance(self, t: int, x: Vector) -> None:
        """Enter round t, having seen the point x_t."""

    def value(self, x: Vector) -> float: ...

    def gradient_into(self, out: Vector, x: Vector) -> None:
        """The gradient as the oracle gets it. A stream with its own noise adds it here."""

    def squared_gradient(self, x: Vector) -> float:
        """|grad F_t(x)|^2, always exact."""


class Stream(Protocol):
    """A sequence of losses f_1, f_2, ..."""

    @property
    def dim(self) -> int: ...

    @property
    def constants(self) -> Constants | None:
        """Constants that are proved to hold for every f_t, if any are known."""

    def open(self, window: int, rng: Generator) -> WindowLoss: ...


class LearnerState(Protocol):
    """A learner during one game."""

    @property
    def x(self) -> Vector:
        """The point played in the current round."""

    def step(self, t: int, oracle: "Oracle", rng: Generator) -> None:
        """Query the oracle about F_t, and move x from x_t to x_{t+1}."""


class Learner(ABC):
    """An algorithm with its parameters. Playing it changes nothing in it."""

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    @abstractmethod
    def feedback(self) -> Feedback: ...

    @property
    def budget(self) -> int:
        """The most queries that it may make in one round."""
        return 1

    def query_work(self, dim: int) -> float:
        """Roughly the nanoseconds that it spends on one query. Shards and time limits are sized by this."""
        return 25 + 3 * dim

    @abstractmethod
    def begin(self, x: Vector) -> LearnerState:
        """Fresh running state, which owns x and starts there."""


class SteppingLearner(Learner):
    """A learner that moves against the gradient, on average, with a step size eta."""

    eta: float

    @property
    def mean_step(self) -> float:
        """How far it moves in a round, on average, per unit of gradient."""
        return self.eta
