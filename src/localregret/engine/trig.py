"""Sine and cosine as short polynomials, which inline where a call to the C library would dominate a round."""

import math

import numpy as np

from localregret.engine.compiled import fusing_kernel, in_lanes
from localregret.engine.vectors import Vector

# pi in two parts. The first has 25 bits, so its product with the half turns in any x within reach is exact.
_PI_HEAD = 3.1415926218032837
_PI_TAIL = 3.178650954705639e-08
_REACH = 1e8
_C = tuple((-1) ** n / math.factorial(2 * n + 1) for n in range(11))


@fusing_kernel
def _sine_near(x: float, turns: float, parity: float) -> float:
    """sin(x - turns pi), negated if `parity` is odd. Taylor's series errs by 1e-18 within pi/2 of 0."""
    r = (x - turns * _PI_HEAD) - turns * _PI_TAIL
    s = r * r
    s2 = s * s
    s4 = s2 * s2
    # Estrin's grouping lets the terms be computed side by side.
    low = (_C[0] + _C[1] * s) + (_C[2] + _C[3] * s) * s2
    middle = (_C[4] + _C[5] * s) + (_C[6] + _C[7] * s) * s2
    high = (_C[8] + _C[9] * s) + _C[10] * s2
    sign = 1 - 2 * abs(parity - 2 * np.rint(parity / 2))
    return float(sign * r * (low + (middle + high * s4) * s4))


@fusing_kernel
def _short_sin(x: float) -> float:
    turns = np.rint(x * (1 / math.pi))
    return _sine_near(x, turns, turns)


@fusing_kernel
def _short_cos(x: float) -> float:
    turns = np.rint(x * (1 / math.pi) + 0.5)
    return _sine_near(x, turns - 0.5, turns)


@fusing_kernel
def sin(x: float) -> float:
    return _short_sin(x) if abs(x) < _REACH else float(np.sin(x))


@fusing_kernel
def cos(x: float) -> float:
    return _short_cos(x) if abs(x) < _REACH else float(np.cos(x))


@fusing_kernel
def fill_waves(waves: Vector, count: int) -> None:
    """For the first angles in row 0, put their sines in row 1 and their cosines in row 2."""
    angles, sines, cosines, are_in_reach = waves[0], waves[1], waves[2], True
    for i in range(count):  # with no branch, the processor takes several at once
        sines[i], cosines[i] = _short_sin(angles[i]), _short_cos(angles[i])
        are_in_reach &= abs(angles[i]) < _REACH
    for i in range(0 if are_in_reach else count):
        sines[i], cosines[i] = sin(angles[i]), cos(angles[i])


# A lane that is out of reach gets NaN, and its game is then played alone.
@in_lanes(sin)
def _sin_in_reach(x: float) -> float:
    return float(np.where(abs(x) < _REACH, _short_sin(x), np.nan))


@in_lanes(cos)
def _cos_in_reach(x: float) -> float:
    return float(np.where(abs(x) < _REACH, _short_cos(x), np.nan))
