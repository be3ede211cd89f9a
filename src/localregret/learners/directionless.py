"""Algorithm 4 as our copy prints it, without the factor u_t (docs/errata.md, B12)."""

from dataclasses import dataclass
from typing import NamedTuple

from numpy.random import Generator

from localregret.compiled import compilable
from localregret.game.oracle import Oracle
from localregret.game.vectors import Vector
from localregret.learners.estimator import Estimator, ZerothOrderLearner


@compilable
class DirectionlessPlayer(NamedTuple):
    x: Vector
    estimator: Estimator

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        observed = self.estimator.probe(oracle, self.x, rng)
        for i in range(self.x.size):
            self.estimator.u[i] = 1 / self.estimator.unit[0]
        self.estimator.descend(self.x, observed)


@dataclass(frozen=True)
class Directionless(ZerothOrderLearner):
    """One value a round: every coordinate moves by -eta (d/delta) F_t(x_t + delta u_t)."""

    name = "Algorithm 4 as printed"

    def begin(self, x: Vector) -> DirectionlessPlayer:
        return DirectionlessPlayer(x, self._estimator(x.size))
