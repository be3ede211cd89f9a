"""How precise a user's values are, found from the values alone.

Their type does not tell: a Python float may have come from single precision, from a rounded input or from a meter.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from localregret.engine.vectors import Vector

MACHINE_EPSILON = float(np.finfo(float).eps)
# Values are examined within this distance of a point, which is doubled while they do not change.
NEARBY, DOUBLINGS = 0.1, 24
# A precision far finer than expected is accepted only after this many attempts, each at twice the distance.
ATTEMPTS = 5
# Each zoom keeps a quarter of the interval: the three cells of one third difference.
ZOOMS, INTERVALS = 15, 12
# The error of a value may be the sum of many roundings, but not more than this many times the size of one.
MOST_JUMPS = 100

UserFunction = Callable[[Vector], Any]


def or_nan(function: UserFunction) -> UserFunction:
    """The function, with NaN where it raises. Points that we choose may lie outside a user's domain."""

    def tolerant(x: Vector) -> Any:
        try:
            return function(x)
        except Exception:
            return math.nan

    return tolerant


def unit(vector: Vector) -> Vector:
    return vector / (np.linalg.norm(vector) or 1)


def call_to_call_spread(function: UserFunction, x: Vector) -> float:
    """How far answers at one point differ. Another point in between clears a cache."""
    answers = [function(y) for y in (x, np.nextafter(x, np.inf)) * 3][::2]
    return float(np.linalg.norm(np.ptp(answers, axis=0)))


def is_noisy(value: UserFunction, x: Vector) -> bool:
    """Whether calls at one point differ by more than the rounding of a sum in single precision."""
    return bool(call_to_call_spread(value, x) > 1e-6 * abs(value(x)))


@dataclass(frozen=True)
class Precision:
    """Near some point, a function changes by `change` within `reach`, with errors of standard deviation `error`."""

    error: float = 0.0
    change: float = 0.0
    reach: float = NEARBY

    @property
    def slope(self) -> float:
        return self.change / self.reach

    def step(self, order: int) -> float:
        """The step at which a Taylor term of this order is about as large as the error."""
        share = max(self.error / self.change if self.change else 0.0, MACHINE_EPSILON)
        return float(self.reach * share ** (1 / order))


UNKNOWN = Precision()


def precision_near(
    function: UserFunction, x: Vector, rng: Generator, expected_error: float = 0.0, direction: Vector | None = None
) -> Precision | None:
    """The precision along this direction, or a random one. It is None if the function does not change."""
    function, reach = or_nan(function), max(NEARBY, 1e-12 * np.abs(x).max())
    here, found = function(x), []
    for _ in range(DOUBLINGS):
        u = unit(rng.standard_normal(x.size)) if direction is None else direction
        changes = {side: abs(function(x + side * u) - here) for side in (reach, -reach)}
        if sides := [side for side, change in changes.items() if 0 < change < math.inf]:
            is_wall = changes[sides[0]] > 1000 * changes[sides[-1]]  # such as a penalty outside the domain
            found.append(_precision_of(_zoom(function, x, sides[-1 if is_wall else 0] * u), reach))
            # An exact term may be added to a rounded one, whose jumps can lie farther apart than the reach.
            if found[-1].error >= expected_error / 1000:
                return found[-1]
            if len(found) == ATTEMPTS:
                break
        reach *= 2
    return found[0] if found else None


def _zoom(function: UserFunction, x: Vector, end: Vector) -> Vector:
    """Rows of values on ever shorter parts of the way from x to x + end. Each is the nearest rough part of the last."""
    at = cache(lambda position: function(x + position / (INTERVALS * 4**ZOOMS) * end))
    first, rows = 0, []
    for cell in (4**zooms for zooms in range(ZOOMS, 0, -1)):
        rows.append([at(first + cell * i) for i in range(INTERVALS + 1)])
        thirds = np.abs(np.diff(rows[-1], 3))
        first += cell * int(np.argmax(thirds >= thirds.max() / 4))
    return np.array(rows)


def _precision_of(rows: Vector, reach: float) -> Precision:
    """A zoom divides third differences by 64 where a function is smooth, and by 4 at a kink. They stop falling at the
    size of its rounding or noise. If they fall again by much, that was a ripple of the function itself.
    """
    finite = np.isfinite(rows).all(axis=1)
    rows, widths = rows[finite], (reach / 4.0 ** np.arange(ZOOMS))[finite]
    if not rows.size:
        return UNKNOWN
    roughness = np.hypot.reduce(np.diff(rows, 3), axis=1) / math.sqrt(20 * (INTERVALS - 2))  # 20 = 1 + 9 + 9 + 1
    jump = max(*roughness[-2:], MACHINE_EPSILON * abs(rows[0, 0]) / 4)
    error = max([jump, *(now for now, then in pairwise(roughness) if now / 2 <= then and now <= MOST_JUMPS * jump)])
    changes = np.ptp(rows, axis=1)
    slopes = np.where(changes > 30 * error, changes / widths, 0)
    widest = np.argmax(slopes >= slopes.max() / 2)  # a wider part has hills and valleys, which hide the slope
    return Precision(float(error), float(changes[widest]), float(widths[widest]))
