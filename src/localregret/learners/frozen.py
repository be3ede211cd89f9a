"""The learner that never moves: a control for checks that any code would pass."""

from dataclasses import dataclass
from typing import NamedTuple

from numpy.random import Generator

from localregret.engine.compiled import compilable_in_lanes
from localregret.engine.learner import Learner
from localregret.engine.oracle import Oracle
from localregret.engine.vectors import Vector


@compilable_in_lanes
class FrozenState(NamedTuple):
    x: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        pass


@dataclass(frozen=True)
class Frozen(Learner):
    """No queries: x_{t+1} = x_t.

    >>> import localregret as lr
    >>> lr.play(lr.Frozen(), lr.stiff_wave(2, 8), window=8, rounds=40).queries
    0
    """

    name = "Frozen"
    feedback = "gradient"
    budget = 0

    def begin(self, x: Vector) -> FrozenState:
        return FrozenState(x)
