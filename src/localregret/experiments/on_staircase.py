"""A game on a staircase, which is built for the learner when the experiment runs."""

from dataclasses import astuple, dataclass

import numpy as np

from localregret.engine.learner import Learner
from localregret.experiments.cell import Row
from localregret.experiments.cost import staircase_work
from localregret.experiments.game import IterateExperiment, OpenGame
from localregret.streams.audit import sample_constants
from localregret.streams.staircase import Staircase
from localregret.streams.worst_staircase import staircase, trail_on_slope


@dataclass(frozen=True)
class OnStaircase(IterateExperiment[OpenGame]):
    """Besides regret it measures `constants_used`, the largest share of M, L0 or L1 that sampling finds."""

    built_for: Learner | None = None
    """For a control: another learner than the one that plays."""
    steeper: float = 1.0
    """For a control: a factor on the steepest slope that fits."""

    @property
    def work(self) -> float:
        budget, w = (self.built_for or self.game.learner).budget, self.game.window
        # A budget beyond the window is the double loop's cap. Its staircase is so gentle that it seldom asks twice.
        return staircase_work(w, self.game.rounds, budget if 1 < budget <= w else 1)

    def stairs(self) -> Staircase:
        game = self.game
        target, w, T, d = self.built_for or game.learner, game.window, game.rounds, game.dim
        stairs = staircase(target, window=w, rounds=T, dim=d, start=game.start)
        if self.steeper == 1:
            return stairs
        slope = self.steeper * stairs.slope
        return Staircase.along(trail_on_slope(target, slope, w, T, d, game.start), slope, d, w)

    def run(self, seed: int) -> list[Row]:
        replay = self.game.on(self.stairs())
        running = replay.begin(seed, keep_iterates=True)
        measured = replay.finish(running, running.play_to(replay.burn_in))
        seen = sample_constants(replay.stream, replay.rounds, around=np.nan_to_num(running.iterates))
        return [{**measured, "constants_used": float(np.divide(astuple(seen), astuple(replay.constants)).max())}]
