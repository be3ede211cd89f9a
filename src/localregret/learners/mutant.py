"""Deliberately broken learners. Each shows the name and parameters of the right one, so the same checks apply."""

import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable_in_lanes
from localregret.engine.learner import Feedback, Learner
from localregret.engine.oracle import LearnerState, Oracle
from localregret.engine.vectors import Vector
from localregret.learners.estimator import Estimator
from localregret.learners.frozen import FrozenState


@dataclass(frozen=True)
class Mutant(Learner):
    """A broken copy of `original`."""

    original: Any

    @property
    def name(self) -> str:
        return str(self.original.name)

    @property
    def feedback(self) -> Feedback:
        feedback: Feedback = self.original.feedback
        return feedback

    @property
    def budget(self) -> int:
        return int(self.original.budget)

    @property
    def eta(self) -> float:
        return float(self.original.eta)

    @property
    def inner_steps(self) -> int:
        return int(self.original.inner_steps)

    @property
    def rounds_per_estimate(self) -> int:
        return int(self.original.rounds_per_estimate)


@dataclass(frozen=True)
class Motionless(Mutant):
    """It never moves."""

    def begin(self, x: Vector) -> FrozenState:
        return FrozenState(x)


@dataclass(frozen=True)
class Rescaled(Mutant):
    """One parameter is multiplied by a factor, which may be negative."""

    parameter: str
    factor: float

    def begin(self, x: Vector) -> LearnerState:
        changed: Learner = copy.copy(self.original)
        # The constructor would refuse a negative step.
        object.__setattr__(changed, self.parameter, self.factor * getattr(changed, self.parameter))
        return changed.begin(x)


@compilable_in_lanes
class WrongBaselineState(NamedTuple):
    x: Vector
    estimator: Estimator
    weight: float
    baselines: Vector
    """The last two values that odd rounds observed, the older first."""

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        if t % 2 == 1:
            self.baselines[0] = self.baselines[1]
            self.baselines[1] = oracle.value(self.x)
        else:
            observed = self.estimator.probe(oracle, self.x, rng)
            self.estimator.descend(self.x, observed - self.weight * self.baselines[0])


@dataclass(frozen=True)
class WrongBaseline(Mutant):
    """SkipOGD that subtracts `weight` times F_{t-3}(x_{t-3}), where (8) has F_{t-1}(x_t)."""

    weight: float

    def begin(self, x: Vector) -> WrongBaselineState:
        return WrongBaselineState(x, self.original.begin(x).estimator, float(self.weight), np.zeros(2))
