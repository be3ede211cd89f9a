"""The moments of a learner's gradient estimate, read from its moves. This tests the very code that it runs."""

from dataclasses import dataclass

import numpy as np

from localregret.engine.vectors import Vector
from localregret.experiments.cell import Row
from localregret.experiments.game import Recorded
from localregret.learners.estimator import ZerothOrderLearner

# With this step a learner that starts at 0 stays there, yet its moves can be read to full precision.
STANDSTILL = 1e-100


@dataclass(frozen=True)
class Moments(Recorded):
    """E|g|^2 and the first coordinate of E g, after the burn-in."""

    learner: ZerothOrderLearner

    def estimates(self, seed: int) -> Vector:
        """A row for each g = (x_t - x_{t+1})/eta."""
        x, every = self.finished_game(seed).iterates, self.learner.rounds_per_estimate
        first = self.burn_in + -(self.burn_in + 1) % every  # row i is round i + 1
        return np.asarray((x[first:-1:every] - x[first + 1 :: every]) / self.learner.eta)

    def run(self, seed: int) -> list[Row]:
        g = self.estimates(seed)
        return [{"second_moment": float((g**2).sum(axis=1).mean()), "mean": float(g[:, 0].mean())}]


@dataclass(frozen=True, kw_only=True)
class Recursion(Moments):
    """The least `gain` for which |g_t|^p <= (gain |g_{t-1}|)^p + offset^p in every round, with p the `power`.

    The recursion is `broken` if that is more than the claimed gain.
    """

    claimed_gain: float
    offset: float
    power: int

    def run(self, seed: int) -> list[Row]:
        length = np.linalg.norm(self.estimates(seed), axis=1)
        excess = np.maximum(length[1:] ** self.power - self.offset**self.power, 0) ** (1 / self.power)
        with np.errstate(divide="ignore", invalid="ignore"):
            gain = float(np.where(excess == 0, 0, excess / length[:-1]).max())
        return [{"gain": gain, "broken": float(not gain <= self.claimed_gain)}]
