"""Random egg boxes, which change faster than values can reveal them (docs/beyond.md)."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.constants import UNIT
from localregret.engine.elementary import fill_waves
from localregret.engine.vectors import Vector, dot, scale_into
from localregret.errors import require_count


@compilable
class EggBoxLoss(NamedTuple):
    """F_t is again an egg box, whose coefficients are the window's means."""

    period: int
    r: float
    w: int
    rng: Generator
    boxes: Vector
    """The coefficients (a_i, b_i)/r of the latest boxes, in a ring."""
    mean: Vector
    waves: Vector
    g: Vector

    def slot_of_round(self, t: int) -> int:
        return (t - 1) // self.period % len(self.boxes)

    def advance(self, t: int, x: Vector) -> None:
        new, old = self.boxes[self.slot_of_round(t)], self.boxes[self.slot_of_round(t - self.w)]
        for i in range(x.size if (t - 1) % self.period == 0 else 0):
            a = b = math.inf
            while a**2 + b**2 > self.r**2:
                a, b = self.rng.standard_normal(), self.rng.standard_normal()
            new[0, i], new[1, i] = a / self.r, b / self.r
        for k in range(2):
            for i in range(x.size):
                self.mean[k, i] += (new[k, i] - (old[k, i] if t > self.w else 0.0)) / self.w

    def waves_at(self, x: Vector) -> tuple[Vector, Vector]:
        """The sine and the cosine of each sqrt(d) x_i."""
        scale_into(self.waves[0], math.sqrt(x.size), x)
        fill_waves(self.waves, x.size)
        return self.waves[1], self.waves[2]

    def value(self, x: Vector) -> float:
        total, (sin, cos) = 0.0, self.waves_at(x)
        for i in range(x.size):
            total += self.mean[0, i] * cos[i] + self.mean[1, i] * sin[i]
        return total / x.size

    def gradient_into(self, out: Vector, x: Vector) -> None:
        k, (sin, cos) = math.sqrt(x.size), self.waves_at(x)
        for i in range(x.size):
            out[i] = (self.mean[1, i] * cos[i] - self.mean[0, i] * sin[i]) / k

    def squared_gradient(self, x: Vector) -> float:
        self.gradient_into(self.g, x)
        return dot(self.g, self.g)


@dataclass(frozen=True)
class RandomEggBox:
    """f(x) = sum_i [a_i cos(sqrt(d) x_i) + b_i sin(sqrt(d) x_i)]/(r d), drawn afresh every `period` rounds.

    Each pair (a_i, b_i) is standard normal, and is drawn again if it is longer than r. So M = L0 = L1 = 1.

    Args:
        dim: d.
        period: The rounds between two draws. For a learner with q values a round, d/(2q) is hardest.

    >>> RandomEggBox(dim=8, period=4).r
    5.0
    """

    dim: int
    period: int

    constants = UNIT

    def __post_init__(self) -> None:
        require_count(dim=self.dim, period=self.period)

    @property
    def r(self) -> float:
        """The lower bound needs r^2 >= 2 ln(48 d). With 5, r is the same for every d that a grid allows."""
        return max(5.0, math.sqrt(2 * math.log(48 * self.dim)))

    def open(self, window: int, rng: Generator) -> EggBoxLoss:
        boxes = np.zeros((window // self.period + 2, 2, self.dim))
        mean, waves, g = np.zeros((2, self.dim)), np.zeros((3, self.dim)), np.zeros(self.dim)
        return EggBoxLoss(self.period, self.r, window, rng, boxes, mean, waves, g)
