"""Losses that have one slope at given points, and fall as little as they can between them (docs/beyond.md).

A step is the stretch between two neighbouring points of a loss. From both its ends the slope bends towards 0 at
the rate L1 = 1. The two outer steps reach to infinity. Successive losses share most steps, so each is stored once.
"""

import math
import warnings
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from localregret.engine.compiled import compilable, kernel, long_kernel
from localregret.engine.constants import Constants
from localregret.engine.vectors import Vector, clear
from localregret.errors import OracleError
from localregret.streams.script import Trail

Integers = NDArray[np.int64]


class Steps(NamedTuple):
    """Step j spans [left_j, right_j) in the losses first_j to last_j. They are sorted by `first`."""

    left: Vector
    right: Vector
    first: Integers
    last: Integers


def _steps_along(trail: Trail, w: int) -> Steps:
    """Loss i has the points of rounds i to i + w - 1, the rounds in which it is in the window."""
    T = int(trail.rounds[-1])
    points, starts = trail.points[:, 0].tolist(), np.searchsorted(trail.rounds, np.arange(T + w + 1)).tolist()
    ends, since = [-math.inf, math.inf], [1]  # step k spans ends[k] to ends[k + 1], and has since loss since[k]
    found: list[float] = []

    def close(k: int, i: int) -> None:
        if since[k] < i and ends[k] < ends[k + 1]:
            found.extend((since[k], i - 1, ends[k], ends[k + 1]))
        since[k] = i

    for i in range(1, T + 2):
        for x in points[starts[i - 1] : starts[i]]:
            k = bisect_left(ends, x)
            close(k - 1, i)
            close(k, i)
            del ends[k], since[k]
        for x in points[starts[i + w - 1] if i > 1 else 0 : starts[min(i, T) + w]]:
            k = bisect_right(ends, x)
            close(k - 1, i)
            ends.insert(k, x)
            since.insert(k, i)
    columns = np.array(found).reshape(-1, 4).T
    first, last, left, right = columns.take(np.lexsort(columns[::-1]), axis=1)
    return Steps(left, right, first.astype(np.int64), last.astype(np.int64))


@kernel
def ramp(slope: float, length: float) -> float:
    """How far a loss falls within this length of one of its points, for a length up to the slope."""
    return slope * length - length**2 / 2


def falls(left: Vector, right: Vector, slope: float) -> Vector:
    """How far a loss falls over each of these steps."""
    ramps = np.isfinite([left, right]).sum(axis=0)
    return np.asarray(ramps * ramp(slope, np.minimum((right - left) / 2, slope)))  # type: ignore[arg-type]


@long_kernel
def _total_height(steps: Steps, slope: float, oldest: int, t: int, x: float) -> float:
    """The sum of the losses `oldest` to t at x. Each step runs from half its fall down to minus that."""
    total = 0.0
    for j in range(steps.left.size):
        left, right = steps.left[j], steps.right[j]
        y, reach, height = min(max(x, left), right), min((right - left) / 2, slope), 0.0
        if left > -math.inf:
            height += ramp(slope, reach) / 2 - ramp(slope, min(y - left, reach))
        if right < math.inf:
            height += ramp(slope, min(right - y, reach)) - ramp(slope, reach) / 2
        total += height * max(0, min(steps.last[j], t) - max(steps.first[j], oldest) + 1)
    return total


@long_kernel
def _total_steepness(steps: Steps, slope: float, oldest: int, t: int, x: float) -> float:
    """The same for their slopes, in units of -slope. At one of its points, a loss adds exactly 1."""
    total = 0.0
    for j in range(steps.left.size):
        if (steps.left[j] <= x) & (x < steps.right[j]):
            steepness = max(0.0, 1 - min(x - steps.left[j], steps.right[j] - x) / slope)
            total += steepness * max(0, min(steps.last[j], t) - max(steps.first[j], oldest) + 1)
    return total


@compilable
class StaircaseLoss(NamedTuple):
    steps: Steps
    slope: float
    curvature: float
    lifetime: int
    """No step is part of more losses than this."""
    rounds: int
    w: int
    t: Integers
    span: Integers
    """The first step that can be in the window, and the one after the last."""

    def advance(self, t: int, x: Vector) -> None:
        if t > self.rounds:
            raise OracleError("the staircase has ended: build it for as many rounds as you play")
        self.t[0] = t
        self.span[0] = np.searchsorted(self.steps.first, t - self.w + 2 - self.lifetime)
        self.span[1] = np.searchsorted(self.steps.first, t + 1)

    def recent_steps(self) -> Steps:
        (left, right, first, last), a, b = self.steps, self.span[0], self.span[1]
        return Steps(left[a:b], right[a:b], first[a:b], last[a:b])

    def value(self, x: Vector) -> float:
        t = self.t[0]
        return self.curvature * _total_height(self.recent_steps(), self.slope, t - self.w + 1, t, x[0]) / self.w

    def slope_at(self, x: Vector) -> float:
        t = self.t[0]
        # Multiply in ScriptLoss's order: a difference in the last bit would grow, and lead the learner off its points.
        steepness = _total_steepness(self.recent_steps(), self.slope, t - self.w + 1, t, x[0])
        return -self.curvature * self.slope * steepness / self.w

    def gradient_into(self, out: Vector, x: Vector) -> None:
        clear(out)
        out[0] = self.slope_at(x)

    def squared_gradient(self, x: Vector) -> float:
        return self.slope_at(x) ** 2


@dataclass(frozen=True, eq=False)
class Staircase:
    """Losses that descend along the first coordinate, made for a game of this window and these rounds."""

    steps: Steps = field(repr=False)
    slope: float
    dim: int
    window: int
    rounds: int
    points: int
    """The most that the learner played or queried in one round."""
    curvature: float = 1.0
    """L1. The steps and `slope` are those of the losses divided by it."""

    @classmethod
    def along(cls, trail: Trail, slope: float, dim: int, window: int, curvature: float = 1.0) -> Self:
        rounds, points = int(trail.rounds[-1]), int(np.bincount(trail.rounds).max())
        return cls(_steps_along(trail, window), slope, dim, window, rounds, points, curvature)

    @property
    def constants(self) -> Constants:
        left, right, first, last = self.steps
        fall, size = falls(left, right, self.slope), last.max() + 2
        changes = np.bincount(first, fall, size) - np.bincount(last + 1, fall, size)
        L1 = self.curvature
        return Constants(M=L1 * float(changes.cumsum().max() / 2), L0=L1 * self.slope, L1=L1)

    def open(self, window: int, rng: Generator) -> StaircaseLoss:
        if window not in (1, self.window):  # a window of 1 shows the losses themselves
            warnings.warn(
                f"this staircase is for w = {self.window}, so no lower bound holds at w = {window}", stacklevel=4
            )
        lifetime = int((self.steps.last - self.steps.first).max()) + 1
        t, span = np.zeros(1, np.int64), np.zeros(2, np.int64)
        return StaircaseLoss(self.steps, self.slope, self.curvature, lifetime, self.rounds, window, t, span)
