"""The blinking well, on which all regret comes from noise and from estimating the gradient."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable_in_lanes
from localregret.engine.constants import Constants
from localregret.engine.elementary import exp
from localregret.engine.vectors import Vector, dot, scale_into
from localregret.errors import require_count, require_nonnegative, require_positive


@compilable_in_lanes
class WellLoss(NamedTuple):
    a: float
    precision: float
    b: float
    w: int
    depth: Vector
    level: Vector

    def advance(self, t: int, x: Vector) -> None:
        if t <= self.w:
            self.depth[0] = self.a * t / self.w
            self.level[0] = self.b * t / self.w
        else:
            # The mean of the last w signs is a triangle wave of period 2w.
            self.level[0] = self.b * (self.w - 2 * abs(t % (2 * self.w) - self.w)) / self.w

    def value(self, x: Vector) -> float:
        return float(self.level[0] - self.depth[0] * exp(-self.precision * dot(x, x) / 2))

    def curvature_at(self, radius_squared: float) -> float:
        return float(self.depth[0] * self.precision * exp(-self.precision * radius_squared / 2))

    def gradient_into(self, out: Vector, x: Vector) -> None:
        scale_into(out, self.curvature_at(dot(x, x)), x)

    def squared_gradient(self, x: Vector) -> float:
        radius_squared = dot(x, x)
        return self.curvature_at(radius_squared) ** 2 * radius_squared


@dataclass(frozen=True)
class BlinkingWell:
    """f_t(x) = -depth exp(-|x|^2/(2 width^2)) + blink (-1)^floor((t-1)/w), where w is the game's window.

    With a = depth and s = width: the slope (a r/s^2) exp(-r^2/(2 s^2)) peaks at r = s, which gives
    L0 = a/(s sqrt(e)), and the curvature peaks at the bottom, which gives L1 = a/s^2.

    Args:
        dim: d.
        depth: How far the bottom lies below the plain.
        width: The standard deviation of its Gaussian shape.
        blink: How far the whole loss moves up and down.

    >>> BlinkingWell(dim=2, depth=1.0, width=0.5, blink=0.0).constants.L1
    4.0
    """

    dim: int
    depth: float = 0.5
    width: float = math.sqrt(0.5)
    blink: float = 0.5

    def __post_init__(self) -> None:
        require_count(dim=self.dim)
        require_positive(depth=self.depth, width=self.width)
        require_nonnegative(blink=self.blink)

    @property
    def constants(self) -> Constants:
        a, s = self.depth, self.width
        return Constants(M=a + self.blink, L0=a / (s * math.sqrt(math.e)), L1=a / s**2)

    def open(self, window: int, rng: Generator) -> WellLoss:
        a, b = float(self.depth), float(self.blink)
        return WellLoss(a, 1 / self.width**2, b, window, np.zeros(1), np.zeros(1))
