"""Gradient descent with momentum: two more members of the linear span of Definition 2."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.learner import Learner
from localregret.engine.oracle import Oracle
from localregret.engine.vectors import Vector, move
from localregret.errors import require_nonnegative, require_positive


@compilable
class MomentumState(NamedTuple):
    eta: float
    beta: float
    nesterov: bool
    x: Vector
    g: Vector
    v: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        oracle.gradient_into(self.g, self.x)
        for i in range(self.v.size):
            self.v[i] = self.beta * self.v[i] + self.g[i]
        if self.nesterov:
            move(self.x, -self.eta, self.g)
            move(self.x, -self.eta * self.beta, self.v)
        else:
            move(self.x, -self.eta, self.v)


@dataclass(frozen=True)
class Momentum(Learner):
    """One gradient a round, with v_t = beta v_{t-1} + G_t(x_t).

    Heavy ball steps by -eta v_t. Nesterov's method steps by -eta (G_t + beta v_t), and so plays the
    point at which it queries, as Definition 2 requires.
    """

    eta: float
    beta: float
    nesterov: bool = False

    feedback = "gradient"

    def __post_init__(self) -> None:
        require_positive(eta=self.eta)
        require_nonnegative(beta=self.beta)

    @property
    def name(self) -> str:
        return "Nesterov" if self.nesterov else "Heavy ball"

    def begin(self, x: Vector) -> MomentumState:
        g, v = np.zeros_like(x), np.zeros_like(x)
        return MomentumState(float(self.eta), float(self.beta), self.nesterov, x, g, v)
