"""The waves of the held-out suite. They were fixed before their first run, so do not tune them."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable_in_lanes
from localregret.engine.vectors import Vector, scale_into
from localregret.streams.cosines import Cosines
from localregret.streams.wave import TravellingWave, WaveLoss


@compilable_in_lanes
class SkewedLoss(NamedTuple):
    """The overtone has twice the wavevector. This needs a third of the sines that a general sum of cosines does."""

    tone: WaveLoss
    overtone: WaveLoss

    def advance(self, t: int, x: Vector) -> None:
        self.tone.advance(t, x)
        self.overtone.advance(t, x)

    def value(self, x: Vector) -> float:
        return self.tone.value(x) + self.overtone.value(x)

    def slope_at(self, x: Vector) -> float:
        return self.tone.slope_at(x) + 2 * self.overtone.slope_at(x)

    def gradient_into(self, out: Vector, x: Vector) -> None:
        scale_into(out, self.slope_at(x), self.tone.k)

    def squared_gradient(self, x: Vector) -> float:
        return float(self.slope_at(x) ** 2 * self.tone.k_squared[0])


class SkewedWave(Cosines):
    def open(self, window: int, rng: Generator) -> SkewedLoss:  # type: ignore[override]
        return SkewedLoss(*(term.open(window, rng) for term in self.terms))  # type: ignore[arg-type]


def skewed_wave(d: int, w: int, wavenumber: float) -> SkewedWave:
    """A wave and its overtone. Its shape, height, speed and direction all differ from those of the main suite."""
    heading = np.arange(1.0, d + 1)
    k, omega = wavenumber * heading / np.linalg.norm(heading), 2.2 / w
    return SkewedWave([TravellingWave(0.6, k, omega, 0.7), TravellingWave(0.1, 2 * k, 2 * omega, 2.4)])
