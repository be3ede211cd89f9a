"""The waves of the held-out suite. They were fixed before their first run, so do not tune them."""

import numpy as np

from localregret.streams.cosines import Cosines
from localregret.streams.wave import TravellingWave


def skewed_wave(d: int, w: int, wavenumber: float) -> Cosines:
    """A wave and its overtone. Its shape, height, speed and direction all differ from those of the main suite."""
    heading = np.arange(1.0, d + 1)
    k, omega = wavenumber * heading / np.linalg.norm(heading), 2.2 / w
    return Cosines([TravellingWave(0.6, k, omega, 0.7), TravellingWave(0.1, 2 * k, 2 * omega, 2.4)])
