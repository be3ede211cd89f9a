"""The two sides of the game. Each has a reusable description, and a running state for one game."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Literal, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from localregret.engine.answers import real_numbers
from localregret.engine.constants import Constants
from localregret.engine.vectors import Vector
from localregret.errors import InputError, require_whole
from localregret.files import is_ours

if TYPE_CHECKING:
    from localregret.engine.live import Live
    from localregret.engine.oracle import Oracle

Feedback = Literal["gradient", "value"]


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


STREAM, NOISE, LEARNER = range(3)


def generator(seed: int, part: int) -> Generator:
    """That of one part of a game. It is default_rng(seed).spawn(3)[part], made without the others."""
    require_whole(0, seed=seed)
    return Generator(np.random.PCG64(np.random.SeedSequence(seed, spawn_key=[part])))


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

    @property
    def is_built_in(self) -> bool:
        """Whether it runs none of a user's code."""
        return is_ours(type(self))

    def query_work(self, dim: int) -> float:
        """Roughly the nanoseconds that it spends on one query. Shards and time limits are sized by this."""
        return 25 + 3 * dim

    @abstractmethod
    def begin(self, x: Vector) -> LearnerState:
        """Fresh running state, which owns x and starts there."""

    def start(self, x1: ArrayLike, seed: int = 0) -> "Live":
        """This learner at x1, to be driven by `ask` and `tell`. It draws the same numbers as in `play` with this seed.

        >>> import localregret as lr
        >>> live = lr.OGD(eta=0.5).start([8])
        >>> live.tell(2 * live.ask())   # the gradient of x^2
        >>> live.x, live.t
        (array([0.]), 2)
        """
        from localregret.engine.live import Live  # it imports this module

        x = real_numbers(x1, (np.size(x1),), "the first point", InputError).copy()
        if not (x.size and np.isfinite(x).all()):
            raise InputError(f"the first point must be finite numbers, not {x1!r}")
        return Live(self.begin(x), generator(seed, LEARNER), self.feedback == "gradient", int(self.budget))


class SteppingLearner(Learner):
    """A learner that moves against the gradient, on average, with a step size eta."""

    eta: float

    @property
    def mean_step(self) -> float:
        """How far it moves in a round, on average, per unit of gradient."""
        return self.eta
