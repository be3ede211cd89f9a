"""One cosine a cos(<k, x> - theta_t) with a steadily growing phase: the travelling wave."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable_in_lanes, kernel
from localregret.engine.constants import Constants
from localregret.engine.elementary import cos, sin
from localregret.engine.vectors import Vector, dot, scale_into
from localregret.errors import InputError, require_finite, require_nonnegative


@dataclass(frozen=True)
class Wave:
    """What all single cosines share. M = a, L0 = a|k| and L1 = a|k|^2, by differentiation."""

    amplitude: float
    wavevector: tuple[float, ...] | Vector

    def __post_init__(self) -> None:
        require_nonnegative(amplitude=self.amplitude)
        k = np.array(self.wavevector, dtype=float, ndmin=1)
        if k.ndim != 1 or k.size == 0 or not np.isfinite(k).all():
            raise InputError(f"wavevector must be a list of finite numbers, not {self.wavevector!r}")
        object.__setattr__(self, "wavevector", tuple(k.tolist()))

    @property
    def dim(self) -> int:
        return len(self.wavevector)

    @property
    def wavenumber(self) -> float:
        return math.hypot(*self.wavevector)

    @property
    def constants(self) -> Constants:
        return Constants(self.amplitude, self.amplitude * self.wavenumber, self.amplitude * self.wavenumber**2)


@kernel
def interference(omega: float, n: int) -> float:
    """The length of a sum of n unit phasors, each turned by omega from the last."""
    return float(n) if omega == 0 else math.sin(n * omega / 2) / math.sin(omega / 2)


@compilable_in_lanes
class WaveLoss(NamedTuple):
    """F_t is again one wave: lower, and with the phase of the middle of the window."""

    a: float
    k: Vector
    k_squared: Vector
    omega: float
    phase: float
    w: int
    height: Vector
    theta: Vector

    def advance(self, t: int, x: Vector) -> None:
        if t <= self.w:
            self.height[0] = self.a * interference(self.omega, t) / self.w
        self.theta[0] = self.phase + self.omega * (t - (min(t, self.w) - 1) / 2)

    def value(self, x: Vector) -> float:
        return float(self.height[0] * cos(dot(self.k, x) - self.theta[0]))

    def slope_at(self, x: Vector) -> float:
        return float(-self.height[0] * sin(dot(self.k, x) - self.theta[0]))

    def gradient_into(self, out: Vector, x: Vector) -> None:
        scale_into(out, self.slope_at(x), self.k)

    def squared_gradient(self, x: Vector) -> float:
        return float(self.slope_at(x) ** 2 * self.k_squared[0])


@dataclass(frozen=True)
class TravellingWave(Wave):
    """f_t(x) = amplitude cos(<wavevector, x> - frequency t - phase).

    Args:
        amplitude: Its height a.
        wavevector: k, with one entry for each dimension.
        frequency: How far the phase moves in a round.
        phase: The phase in round 0.

    >>> TravellingWave(amplitude=2.0, wavevector=[3, 4], frequency=0.1).constants
    Constants(M=2.0, L0=10.0, L1=50.0)
    """

    frequency: float
    phase: float = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        require_finite(frequency=self.frequency, phase=self.phase)

    @property
    def omega(self) -> float:
        """The frequency without whole turns, which integer times cannot see."""
        return math.remainder(self.frequency, math.tau)

    def open(self, window: int, rng: Generator) -> WaveLoss:
        a, k, phase = float(self.amplitude), np.array(self.wavevector), float(self.phase)
        return WaveLoss(a, k, np.array([self.wavenumber**2]), self.omega, phase, window, np.zeros(1), np.zeros(1))
