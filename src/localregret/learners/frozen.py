"""The learner that never moves: a control for checks that any code would pass."""

from dataclasses import dataclass
from typing import NamedTuple

from numpy.random import Generator

from localregret.compiled import compilable
from localregret.game.oracle import Oracle
from localregret.game.roles import Learner
from localregret.game.vectors import Vector


@compilable
class FrozenPlayer(NamedTuple):
    x: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        pass


@dataclass(frozen=True)
class Frozen(Learner):
    """No queries: x_{t+1} = x_t."""

    name = "Frozen"
    feedback = "gradient"
    budget = 0

    def begin(self, x: Vector) -> FrozenPlayer:
        return FrozenPlayer(x)
