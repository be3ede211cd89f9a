"""The moments of a learner's gradient estimate, read from its moves. This tests the very code that it runs."""

from dataclasses import dataclass

import numpy as np

from localregret.experiments.cell import Row
from localregret.experiments.game import Recorded
from localregret.learners.estimator import ZerothOrderLearner

# With this step a learner that starts at 0 stays there, yet its moves can be read to full precision.
STANDSTILL = 1e-100


@dataclass(frozen=True)
class Moments(Recorded):
    """E|g|^2 and the first coordinate of E g after the burn-in, from g = (x_t - x_{t+1})/eta."""

    learner: ZerothOrderLearner

    def run(self, seed: int) -> list[Row]:
        g = -np.diff(self.finished_game(seed).iterates[self.burn_in :], axis=0) / self.learner.eta
        rounds = self.burn_in + 1 + np.arange(len(g))
        g = g[rounds % self.learner.rounds_per_estimate == 0]
        return [{"second_moment": float((g**2).sum(axis=1).mean()), "mean": float(g[:, 0].mean())}]
