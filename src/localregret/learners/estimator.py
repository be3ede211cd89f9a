"""The gradient estimator that all four zeroth-order learners share.

    g = (d/delta) (F_t(x + delta u) - baseline) u,    u uniform on the unit sphere

They differ in the baseline: none (4), the last probe (5), F_{t-1}(x) (8) or F_t(x) (10).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.compiled import compilable
from localregret.errors import require_positive
from localregret.game.oracle import Oracle
from localregret.game.roles import Learner
from localregret.game.vectors import Vector, draw_direction, move, shift_into


@compilable
class Estimator(NamedTuple):
    eta: float
    delta: float
    u: Vector
    unit: Vector
    """What scales u to length 1."""
    point: Vector

    def probe(self, oracle: Oracle, x: Vector, rng: Generator) -> float:
        """Draw u, and observe F_t(x + delta u)."""
        self.unit[0] = draw_direction(self.u, rng)
        shift_into(self.point, x, self.delta * self.unit[0], self.u)
        return oracle.value(self.point)

    def descend(self, x: Vector, difference: float) -> None:
        """x -= eta g, given the last probe's value less the baseline."""
        move(x, -self.eta * x.size / self.delta * self.unit[0] * difference, self.u)


@dataclass(frozen=True)
class ZerothOrderLearner(Learner):
    """A learner with step size eta that probes at radius delta."""

    eta: float
    delta: float

    feedback = "value"

    def __post_init__(self) -> None:
        require_positive(eta=self.eta, delta=self.delta)

    @property
    def mean_step(self) -> float:
        """How far it moves in a round, on average, per unit of gradient."""
        return self.eta

    def _estimator(self, dim: int) -> Estimator:
        return Estimator(float(self.eta), float(self.delta), np.zeros(dim), np.zeros(1), np.zeros(dim))
