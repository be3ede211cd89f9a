"""Algorithm 1: online gradient descent."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.constants import Constants
from localregret.engine.oracle import Oracle
from localregret.engine.protocols import SteppingLearner
from localregret.engine.vectors import Vector, move
from localregret.errors import require_count, require_nonnegative, require_positive


@compilable
class OGDState(NamedTuple):
    eta: float
    x: Vector
    g: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        oracle.gradient_into(self.g, self.x)
        move(self.x, -self.eta, self.g)


@dataclass(frozen=True)
class OGD(SteppingLearner):
    """One gradient a round: x_{t+1} = x_t - eta G_t(x_t)."""

    eta: float

    name = "OGD"
    feedback = "gradient"

    def __post_init__(self) -> None:
        require_positive(eta=self.eta)

    @classmethod
    def tuned(cls, constants: Constants, dim: int, window: int, sigma: float = 0.0) -> Self:
        """Corollary 2: eta = min(1/(2 L1), 1/(sigma sqrt(w)))."""
        require_positive(L1=constants.L1)
        require_count(dim=dim, window=window)
        require_nonnegative(sigma=sigma)
        return cls(eta=1 / max(2 * constants.L1, sigma * math.sqrt(window)))

    def begin(self, x: Vector) -> OGDState:
        return OGDState(float(self.eta), x, np.zeros_like(x))
