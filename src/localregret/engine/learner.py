"""The learner's side of the game. A learner describes an algorithm, and begins a state for each game."""

from abc import ABC, abstractmethod
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from localregret.engine.answers import real_numbers
from localregret.engine.live import Live
from localregret.engine.oracle import LearnerState
from localregret.engine.seeds import LEARNER, generator
from localregret.engine.vectors import Vector
from localregret.errors import InputError
from localregret.files import is_ours

Feedback = Literal["gradient", "value"]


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

    @abstractmethod
    def begin(self, x: Vector) -> LearnerState:
        """Fresh running state, which owns x and starts there."""

    def start(self, x1: ArrayLike, seed: int = 0) -> Live:
        """This learner at x1, to be driven by `ask` and `tell`. It draws the same numbers as in `play` with this seed.

        >>> import localregret as lr
        >>> live = lr.OGD(eta=0.5).start([8])
        >>> live.tell(2 * live.ask())   # the gradient of x^2
        >>> live.x, live.t
        (array([0.]), 2)
        """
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
