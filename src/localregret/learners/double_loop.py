"""The multi-gradient baseline of Hazan, Singh and Zhang (2017), as the paper describes it."""

import math
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.constants import Constants
from localregret.engine.learner import Learner
from localregret.engine.oracle import Oracle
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
    """Many gradients a round: descend F_t from x_t until |grad F_t| <= threshold, and play that point.

    Args:
        eta: The step size.
        threshold: The length of gradient at which a round ends.
        max_queries: The most gradients that one round may use.

    >>> import localregret as lr
    >>> bowl = lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=1)
    >>> learner = lr.DoubleLoop(eta=0.5, threshold=1, max_queries=99)
    >>> lr.play(learner, bowl, window=1, rounds=1, start=[8]).queries   # at 8, 4, 2 and 1
    4
    """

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
        """eta = 1/L1 and threshold tol/w, with a cap on queries that provably never binds.

        Args:
            constants: M, L0 and L1 of the losses.
            dim: d.
            window: w.
            tol: The threshold, times w.

        >>> DoubleLoop.tuned(Constants(M=1, L0=1, L1=1), dim=2, window=64)
        DoubleLoop(eta=1.0, threshold=0.00390625, max_queries=262208)
        """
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
