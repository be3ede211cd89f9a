"""Sine, cosine and e^x. The first two are polynomials, since a call to the C library would dominate a round."""

import math

import numpy as np

from localregret.engine.compiled import fusing_kernel
from localregret.engine.vectors import Vector

# Beyond this the polynomials lose accuracy, and the C library takes over.
LARGEST_ANGLE = 1e8
# pi in two parts. The first has 25 bits, so its product with the number of half turns in an angle is exact.
_PI_HEAD = 3.1415926218032837
_PI_TAIL = 3.178650954705639e-08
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
def polynomial_sin(x: float) -> float:
    turns = np.rint(x * (1 / math.pi))
    return _sine_near(x, turns, turns)


@fusing_kernel
def polynomial_cos(x: float) -> float:
    turns = np.rint(x * (1 / math.pi) + 0.5)
    return _sine_near(x, turns - 0.5, turns)


@fusing_kernel
def sin(x: float) -> float:
    return polynomial_sin(x) if abs(x) < LARGEST_ANGLE else float(np.sin(x))


@fusing_kernel
def cos(x: float) -> float:
    return polynomial_cos(x) if abs(x) < LARGEST_ANGLE else float(np.cos(x))


@fusing_kernel
def fill_waves(waves: Vector, count: int) -> None:
    """For the first angles in row 0, put their sines in row 1 and their cosines in row 2."""
    angles, sines, cosines, are_small = waves[0], waves[1], waves[2], True
    for i in range(count):  # with no branch, the processor takes several at once
        sines[i], cosines[i] = polynomial_sin(angles[i]), polynomial_cos(angles[i])
        are_small &= abs(angles[i]) < LARGEST_ANGLE
    for i in range(0 if are_small else count):
        sines[i], cosines[i] = sin(angles[i]), cos(angles[i])


@fusing_kernel
def exp(x: float) -> float:
    """NumPy's, under a name of ours so that the lanes can replace it."""
    return float(np.exp(x))
