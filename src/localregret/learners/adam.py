"""Adam, after Kingma and Ba (2015): deterministic, but outside the linear span of Definition 2."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.learner import Learner
from localregret.engine.oracle import Oracle
from localregret.engine.vectors import Vector
from localregret.errors import require_positive

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-8


@compilable
class AdamState(NamedTuple):
    eta: float
    x: Vector
    g: Vector
    m: Vector
    v: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        oracle.gradient_into(self.g, self.x)
        for i in range(self.x.size):
            self.m[i] = BETA_1 * self.m[i] + (1 - BETA_1) * self.g[i]
            self.v[i] = BETA_2 * self.v[i] + (1 - BETA_2) * self.g[i] ** 2
            mean, mean_square = self.m[i] / (1 - BETA_1**t), self.v[i] / (1 - BETA_2**t)
            self.x[i] -= self.eta * mean / (math.sqrt(mean_square) + EPSILON)


@dataclass(frozen=True)
class Adam(Learner):
    """One gradient a round. Each coordinate steps by -eta times its gradient's running mean over its running size."""

    eta: float

    name = "Adam"
    feedback = "gradient"

    def __post_init__(self) -> None:
        require_positive(eta=self.eta)

    def begin(self, x: Vector) -> AdamState:
        g, m, v = np.zeros((3, x.size))
        return AdamState(float(self.eta), x, g, m, v)
