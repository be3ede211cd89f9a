"""A learner's worst case over a fixed suite, at the best of several tunings."""

import math
from dataclasses import dataclass, replace

import numpy as np

from localregret.learners.estimator import ZerothOrderLearner
from localregret.simulation.cell import Experiment, Row
from localregret.simulation.regret import Play


@dataclass(frozen=True)
class Tuning(Experiment):
    """Choose the candidate with the least worst regret on one seed, and measure it on another."""

    candidates: tuple[ZerothOrderLearner, ...]
    suite: tuple[Play, ...]

    @property
    def work(self) -> float:
        # Most candidates are dismissed by one game.
        return self.suite[0].work * (len(self.candidates) + 6 * len(self.suite))

    def describe(self) -> Row:
        settings = self.suite[0].describe()
        return {"learner": self.candidates[0].name, **{key: settings[key] for key in ("d", "w", "T", "trivial")}}

    def audit(self) -> None:
        for game in self.suite:
            game.audit()

    def run(self, seed: int) -> list[Row]:
        tuning_seed, fresh_seed = np.random.SeedSequence(seed).generate_state(2).tolist()
        best = self.choose(tuning_seed)
        worst = np.max([replace(game, learner=best).measure(fresh_seed)["regret"] for game in self.suite])
        return [{"regret": float(worst), "best_eta": best.eta, "best_delta": best.delta}]

    def choose(self, seed: int) -> ZerothOrderLearner:
        suite, best, least = list(self.suite), self.candidates[0], math.inf
        for learner in self.candidates:
            worst = 0.0
            for index, game in enumerate(suite):
                regret = replace(game, learner=learner).measure(seed)["regret"]
                if not regret < least:
                    suite.insert(0, suite.pop(index))  # it is likely to dismiss the next one too
                    break
                worst = max(worst, regret)
            else:
                best, least = learner, worst
        return best
