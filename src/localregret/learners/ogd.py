"""Algorithm 1: online gradient descent."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable_in_lanes
from localregret.engine.constants import Constants
from localregret.engine.learner import SteppingLearner
from localregret.engine.oracle import Oracle
from localregret.engine.vectors import Vector, move
from localregret.errors import require_count, require_nonnegative, require_positive


@compilable_in_lanes
class OGDState(NamedTuple):
    eta: float
    x: Vector
    g: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        oracle.gradient_into(self.g, self.x)
        move(self.x, -self.eta, self.g)


@dataclass(frozen=True)
class OGD(SteppingLearner):
    """One gradient a round: x_{t+1} = x_t - eta G_t(x_t).

    Args:
        eta: The step size.

    >>> import localregret as lr
    >>> bowl = lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=1)
    >>> lr.play(lr.OGD(eta=0.5), bowl, window=1, rounds=3, start=[8], keep_iterates=True).iterates.ravel()
    array([8., 4., 2.])
    """

    eta: float

    name = "OGD"
    feedback = "gradient"

    def __post_init__(self) -> None:
        require_positive(eta=self.eta)

    @classmethod
    def tuned(cls, constants: Constants, dim: int, window: int, sigma: float = 0.0) -> Self:
        """Corollary 2: eta = min(1/(2 L1), 1/(sigma sqrt(w))).

        Args:
            constants: M, L0 and L1 of the losses.
            dim: d.
            window: w.
            sigma: The gradient noise.

        >>> OGD.tuned(Constants(M=1, L0=1, L1=1), dim=2, window=64)
        OGD(eta=0.5)
        """
        require_positive(L1=constants.L1)
        require_count(dim=dim, window=window)
        require_nonnegative(sigma=sigma)
        return cls(eta=1 / max(2 * constants.L1, sigma * math.sqrt(window)))

    def begin(self, x: Vector) -> OGDState:
        return OGDState(float(self.eta), x, np.zeros_like(x))
