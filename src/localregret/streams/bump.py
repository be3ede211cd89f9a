"""A bump that is too small for a learner's probes to touch."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.constants import Constants
from localregret.engine.vectors import Vector, dot, scale_into
from localregret.errors import require_count, require_positive

# The slope at the centre, over the radius.
STEEPNESS = math.sqrt(2) - 1


@compilable
class BumpLoss(NamedTuple):
    radius: float
    w: int
    weight: Vector
    g: Vector

    def advance(self, t: int, x: Vector) -> None:
        self.weight[0] = min(t, self.w) / self.w

    def profile(self, r: float) -> tuple[float, float]:
        """q(r) and q'(r)."""
        if r <= self.radius / math.sqrt(2):
            return STEEPNESS * self.radius - r / 2, -1 / 2
        gap = max(0.0, self.radius - r)
        return gap**2 / (2 * r), -gap / r - gap**2 / (2 * r**2)

    def value(self, x: Vector) -> float:
        return float(self.weight[0] * x[0] * self.profile(math.sqrt(dot(x, x)))[0])

    def gradient_into(self, out: Vector, x: Vector) -> None:
        r = math.sqrt(dot(x, x))
        q, derivative = self.profile(r)
        scale_into(out, self.weight[0] * derivative * x[0] / r if r > 0 else 0.0, x)
        out[0] += self.weight[0] * q

    def squared_gradient(self, x: Vector) -> float:
        self.gradient_into(self.g, x)
        return dot(self.g, self.g)


@dataclass(frozen=True)
class HiddenBump:
    """f(x) = x_1 q(|x|) in every round: as steep at 0 as its curvature allows, and 0 from `radius` on.

    Along the first axis f'' is -1 up to radius/sqrt(2), and then 1. docs/beyond.md derives the constants.
    """

    dim: int
    radius: float

    def __post_init__(self) -> None:
        require_count(dim=self.dim)
        require_positive(radius=self.radius)

    @property
    def constants(self) -> Constants:
        slope = STEEPNESS * self.radius
        return Constants(M=slope**2 / 2, L0=slope, L1=1.0)

    def open(self, window: int, rng: Generator) -> BumpLoss:
        return BumpLoss(float(self.radius), window, np.zeros(1), np.zeros(self.dim))
