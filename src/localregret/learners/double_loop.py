"""The multi-gradient baseline of Hazan, Singh and Zhang (2017), as the paper describes it."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.constants import Constants
from localregret.engine.oracle import Oracle
from localregret.engine.protocols import Learner
from localregret.engine.vectors import Vector, dot, move
from localregret.errors import require_count, require_positive


def mean_query_bound(c: Constants, w: int, eta: float, tol: float) -> float:
    """At most this many gradients a round, on average, with the threshold tol/w (docs/bounds.md)."""
    return 1 + 2 * c.M * w / (tol**2 * eta * (1 - c.L1 * eta / 2))


@compilable
class DoubleLoopState(NamedTuple):
    eta: float
    threshold: float
    x: Vector
    g: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        for _ in range(oracle.budget):
            oracle.gradient_into(self.g, self.x)
            if dot(self.g, self.g) <= self.threshold**2:
                break
            move(self.x, -self.eta, self.g)


@dataclass(frozen=True)
class DoubleLoop(Learner):
    """Many gradients a round: descend F_t from x_t until |grad F_t| <= threshold, and play that point."""

    eta: float
    threshold: float
    max_queries: int

    name = "Double loop"
    feedback = "gradient"

    def __post_init__(self) -> None:
        require_positive(eta=self.eta, threshold=self.threshold)
        require_count(max_queries=self.max_queries)

    @classmethod
    def tuned(cls, constants: Constants, dim: int, window: int, tol: float = 0.25) -> Self:
        """eta = 1/L1 and threshold tol/w, with a cap on queries that provably never binds."""
        require_positive(L1=constants.L1, tol=tol)
        require_count(dim=dim, window=window)
        eta = 1 / constants.L1
        # One round descends by at most 2M, which is w times the mean over rounds.
        cap = window * mean_query_bound(constants, window, eta, tol)
        return cls(eta, tol / window, math.ceil(cap))

    @property
    def budget(self) -> int:
        return self.max_queries

    def begin(self, x: Vector) -> DoubleLoopState:
        return DoubleLoopState(float(self.eta), float(self.threshold), x, np.zeros_like(x))
