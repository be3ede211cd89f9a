"""Forms without a branch, for the kernels that would branch on a lane or call the C library."""

import math

import numpy as np

from localregret.engine.compiled import in_lanes
from localregret.engine.elementary import LARGEST_ANGLE, cos, exp, polynomial_cos, polynomial_sin, sin
from localregret.engine.vectors import Vector, copy_if

# ln 2 in two parts. The first is short, so that its product with a whole number is exact.
_LN2_HEAD, _LN2_TAIL = 0.6931471803691238, 1.9082149292705877e-10
_LARGEST_POWER = 708
_C = tuple(1 / math.factorial(n) for n in range(14))


@in_lanes(copy_if)
def _copy_where(condition: bool, out: Vector, x: Vector) -> None:
    for i in range(out.size):
        out[i] = np.where(condition, x[i], out[i])


# A lane whose angle is too large gets NaN, and its game is then played again alone.
@in_lanes(sin)
def _sin_or_nan(x: float) -> float:
    return float(np.where(abs(x) < LARGEST_ANGLE, polynomial_sin(x), np.nan))


@in_lanes(cos)
def _cos_or_nan(x: float) -> float:
    return float(np.where(abs(x) < LARGEST_ANGLE, polynomial_cos(x), np.nan))


@in_lanes(exp)
def _exp_by_series(x: float) -> float:
    """2^n e^r, with r within ln(2)/2 of 0. There Taylor's series errs by 4e-18."""
    n = np.rint(x * (1 / math.log(2)))
    r = (x - n * _LN2_HEAD) - n * _LN2_TAIL
    r2 = r * r
    r4 = r2 * r2
    low = (_C[1] + _C[2] * r) + (_C[3] + _C[4] * r) * r2
    middle = (_C[5] + _C[6] * r) + (_C[7] + _C[8] * r) * r2
    high = (_C[9] + _C[10] * r) + (_C[11] + _C[12] * r) * r2 + _C[13] * r4
    found = math.ldexp(1 + r * (low + (middle + high * r4) * r4), n)
    return float(np.where(abs(x) < _LARGEST_POWER, found, np.where(x < 0, 0.0, x * math.inf)))
