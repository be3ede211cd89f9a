"""Normalised gradient descent: in the linear span of Definition 2, though not linear."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.compiled import compilable
from localregret.errors import require_positive
from localregret.game.oracle import Oracle
from localregret.game.roles import Learner
from localregret.game.vectors import Vector, dot, move


@compilable
class NormalisedPlayer(NamedTuple):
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

    def begin(self, x: Vector) -> NormalisedPlayer:
        return NormalisedPlayer(float(self.eta), x, np.zeros_like(x))
