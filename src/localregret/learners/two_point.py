"""Plain OGD with the two-point estimator, which LoopOGD at K = 1 trails by a round (docs/errata.md, B8)."""

from dataclasses import dataclass
from typing import NamedTuple

from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.oracle import Oracle
from localregret.engine.vectors import Vector
from localregret.learners.estimator import Estimator, ZerothOrderLearner


@compilable
class TwoPointState(NamedTuple):
    x: Vector
    estimator: Estimator

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        self.estimator.descend(self.x, self.estimator.probe(oracle, self.x, rng) - oracle.value(self.x))


@dataclass(frozen=True)
class TwoPointOGD(ZerothOrderLearner):
    """Two values a round: x_{t+1} = x_t - eta (d/delta) (F_t(x_t + delta u_t) - F_t(x_t)) u_t."""

    name = "Two-point OGD"
    budget = 2

    def begin(self, x: Vector) -> TwoPointState:
        return TwoPointState(x, self._estimator(x.size))
