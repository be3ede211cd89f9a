"""SkipOGD and LoopOGD (K = 1) on a travelling wave, written twice more for the speed comparison.

The fused loops draw the same random numbers as `lr.play`, so their regret must agree to rounding. They use
its inlined sine and cosine too, so that the comparison measures the cost of the engine alone.
"""

import math

import numba
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from localregret.engine.compiled import register_kernels
from localregret.engine.elementary import cos, sin

register_kernels()

Vector = NDArray[np.float64]
fused = numba.njit(fastmath={"reassoc", "contract"}, error_model="numpy")


@fused
def fused_skip(k: Vector, omega: float, w: int, T: int, eta: float, delta: float, rng: Generator) -> float:
    d, k_squared = k.size, (k * k).sum()
    x, u = np.zeros(d), np.zeros(d)
    regret = height = baseline = 0.0
    for t in range(1, T + 1):
        if t <= w:
            height = math.sin(t * omega / 2) / (w * math.sin(omega / 2))
        angle = -omega * (t - (min(t, w) - 1) / 2)
        for i in range(d):
            angle += k[i] * x[i]
        regret += (height * sin(angle)) ** 2 * k_squared
        if t % 2:
            baseline = height * cos(angle)
            continue
        for i in range(d):
            u[i] = rng.standard_normal()
        length = along = 0.0
        for i in range(d):
            length += u[i] * u[i]
            along += k[i] * u[i]
        unit = 1 / math.sqrt(length)
        step = eta * d / delta * unit * (height * cos(angle + delta * unit * along) - baseline)
        for i in range(d):
            x[i] -= step * u[i]
    return regret


@fused
def fused_loop(k: Vector, omega: float, w: int, T: int, eta: float, delta: float, rng: Generator) -> float:
    d, k_squared = k.size, (k * k).sum()
    y, u = np.zeros(d), np.zeros(d)
    regret = height = played = 0.0
    for t in range(1, T + 1):
        if t <= w:
            height = math.sin(t * omega / 2) / (w * math.sin(omega / 2))
        theta = omega * (t - (min(t, w) - 1) / 2)
        regret += (height * sin(played - theta)) ** 2 * k_squared
        for i in range(d):
            u[i] = rng.standard_normal()
        played = length = along = 0.0
        for i in range(d):
            played += k[i] * y[i]
            length += u[i] * u[i]
            along += k[i] * u[i]
        unit, angle = 1 / math.sqrt(length), played - theta
        step = eta * d / delta * unit * height * (cos(angle + delta * unit * along) - cos(angle))
        for i in range(d):
            y[i] -= step * u[i]
    return regret


def vectorised(skip: bool, k: Vector, omega: float, w: int, T: int, eta: float, delta: float, seeds: int) -> Vector:
    """Either learner in NumPy, one row a seed."""
    rng, d, k_squared = np.random.default_rng(0), k.size, k @ k
    y, played, baseline, regret = np.zeros((seeds, d)), np.zeros(seeds), np.zeros(seeds), np.zeros(seeds)
    for t in range(1, T + 1):
        n = min(t, w)
        height, theta = math.sin(n * omega / 2) / (w * math.sin(omega / 2)), omega * (t - (n - 1) / 2)
        position = y @ k
        regret += height**2 * k_squared * np.sin((position if skip else played) - theta) ** 2
        played = position
        if t % 2 or not skip:
            baseline = height * np.cos(position - theta)
        if t % 2 == 0 or not skip:
            u = rng.standard_normal((seeds, d))
            unit = np.einsum("ij,ij->i", u, u) ** -0.5
            observed = height * np.cos(position + delta * unit * (u @ k) - theta)
            y -= (eta * d / delta * unit * (observed - baseline))[:, None] * u
    return regret
