"""Whether one learner repeats another's iterates some rounds later."""

from dataclasses import dataclass, replace

import numpy as np

from localregret.engine.protocols import Learner
from localregret.experiments.cell import Row
from localregret.experiments.game import Recorded


@dataclass(frozen=True, kw_only=True)
class Lag(Recorded):
    """The largest `gap` between the learner's x_{t+lag} and the `leader`'s x_t, on one seed."""

    leader: Learner
    lag: int

    def run(self, seed: int) -> list[Row]:
        follower = self.finished_game(seed).iterates[self.lag :]
        leader = replace(self, learner=self.leader).finished_game(seed).iterates[: len(follower)]
        return [{"gap": float(np.abs(follower - leader).max())}]
