"""Normalised gradient descent: in the linear span of Definition 2, though not linear."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.learner import Learner
from localregret.engine.oracle import Oracle
from localregret.engine.vectors import Vector, dot, move
from localregret.errors import require_positive


@compilable
class NormalisedState(NamedTuple):
    eta: float
    x: Vector
    g: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        oracle.gradient_into(self.g, self.x)
        norm = math.sqrt(dot(self.g, self.g))
        if norm > 0:
            move(self.x, -self.eta / norm, self.g)


@dataclass(frozen=True)
class Normalised(Learner):
    """One gradient a round: x_{t+1} = x_t - eta G_t/|G_t|."""

    eta: float

    name = "Normalised"
    feedback = "gradient"

    def __post_init__(self) -> None:
        require_positive(eta=self.eta)

    def begin(self, x: Vector) -> NormalisedState:
        return NormalisedState(float(self.eta), x, np.zeros_like(x))
