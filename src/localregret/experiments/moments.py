"""The moments of a learner's gradient estimate, read from its moves. This tests the very code that it runs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from localregret.engine.vectors import Vector
from localregret.experiments.cell import Row
from localregret.experiments.game import IterateExperiment, Play

# With this step a learner that starts at 0 stays there, yet its moves can be read to full precision.
STANDSTILL = 1e-100


def gradient_estimates(game: Play, seed: int) -> Vector:
    """A row for each g = (x_t - x_{t+1})/eta after the burn-in."""
    learner: Any = game.learner
    x, every = game.with_iterates(seed).iterates, learner.rounds_per_estimate
    first = game.burn_in + -(game.burn_in + 1) % every  # row i is round i + 1
    return np.asarray((x[first:-1:every] - x[first + 1 :: every]) / learner.eta)


@dataclass(frozen=True)
class Moments(IterateExperiment[Play]):
    """It measures E|g|^2 and the first coordinate of E g."""

    def run(self, seed: int) -> list[Row]:
        g = gradient_estimates(self.game, seed)
        return [{"second_moment": float((g**2).sum(axis=1).mean()), "mean": float(g[:, 0].mean())}]
