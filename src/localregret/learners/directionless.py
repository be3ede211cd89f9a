"""Algorithm 4 as our copy prints it, without the factor u_t (docs/errata.md, B12)."""

from dataclasses import dataclass
from typing import NamedTuple

from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.oracle import Oracle
from localregret.engine.vectors import Vector
from localregret.learners.estimator import Estimator, ZerothOrderLearner


@compilable
class DirectionlessState(NamedTuple):
    x: Vector
    estimator: Estimator

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        observed = self.estimator.probe(oracle, self.x, rng)
        for i in range(self.x.size):
            self.estimator.z[i] = 1 / self.estimator.inverse_length[0]  # so that u = (1, ..., 1)
        self.estimator.descend(self.x, observed)


@dataclass(frozen=True)
class Directionless(ZerothOrderLearner):
    """One value a round: every coordinate moves by -eta (d/delta) F_t(x_t + delta u_t)."""

    name = "Algorithm 4 as printed"

    def begin(self, x: Vector) -> DirectionlessState:
        return DirectionlessState(x, self._estimator(x.size))
