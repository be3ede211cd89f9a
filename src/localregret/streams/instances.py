"""The named waves of docs/instances.md. All have M, L0 and L1 of at most 1."""

import math
from functools import cache

import numpy as np

from localregret.errors import InputError
from localregret.game.vectors import Vector
from localregret.streams.wave import TravellingWave
from localregret.theory.closed_forms import wave_height

# A matched wave travels at this share of the top speed of the learner that it is built for.
LOCKING_MARGIN = 0.8


@cache
def _direction(d: int) -> tuple[float, ...]:
    u = np.random.default_rng(d).standard_normal(d)
    return tuple(u / np.linalg.norm(u))


def direction(d: int) -> Vector:
    """A random unit vector, always the same one for each d: no learner can lean on the axes."""
    return np.array(_direction(d))


def stiff_wave(d: int, w: int, wavenumber: float = 1.0) -> TravellingWave:
    """A wave that travels half a wavelength in each window."""
    return TravellingWave(1.0, wavenumber * direction(d), math.pi / w)


def matched_wave(d: int, w: int, mean_step: float, amplitude: float = 1.0) -> TravellingWave:
    """The wave that a learner with this mean step can only just ride."""
    omega = math.pi / w
    k_squared = omega / (LOCKING_MARGIN * mean_step * wave_height(amplitude, omega, w))
    if k_squared > 1:
        raise InputError(
            f"w = {w} is too small for a matched wave at a mean step of {mean_step:.3g}: "
            f"w times the step must be at least {k_squared * w * mean_step:.2g}"
        )
    return TravellingWave(amplitude, math.sqrt(k_squared) * direction(d), omega)


def wave_family(d: int, w: int) -> list[TravellingWave]:
    """Waves with |k| = 2^(-j/4), from 1 down to 1/(2 sqrt(w)): one is nearly matched to any step."""
    return [stiff_wave(d, w, 2 ** (-j / 4)) for j in range(int(4 + 2 * math.log2(w)) + 1)]


def standing_sine(d: int, wavenumber: float = 1.0, at: float = 0.0) -> TravellingWave:
    """f(x) = sin(k x_1 + at)/max(1, k^2) in every round."""
    k = wavenumber * np.eye(1, d)[0]
    return TravellingWave(1 / max(1.0, wavenumber**2), k, frequency=0.0, phase=math.pi / 2 - at)
