"""A learner's worst case over a fixed suite, at the best of several tunings."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from localregret.experiments.cell import Experiment, Row
from localregret.experiments.game import Play
from localregret.learners.estimator import ZerothOrderLearner


@dataclass(frozen=True)
class Tuning(Experiment):
    """Choose the candidate whose worst game is best, then measure that worst game on fresh seeds.

    One seed a game is enough to choose by, except in the `high_variance_games`, where a rare accident can
    set the mean. Those are also played on `selection_seeds` seeds. The choice is measured on `repeats` others.
    """

    candidates: tuple[ZerothOrderLearner, ...]
    suite: tuple[Play, ...]
    high_variance_games: tuple[Play, ...]
    selection_seeds: int
    repeats: int

    @property
    def work(self) -> float:
        choosing = 4 * (len(self.candidates) + self.selection_seeds * len(self.high_variance_games))
        return replace(self.suite[0], learner=self.candidates[0]).work * (choosing + self.repeats * len(self.suite))

    def describe(self) -> Row:
        settings = self.suite[0].describe()
        return {
            "learner": self.candidates[0].name,
            **{key: settings[key] for key in ("d", "w", "T", "trivial")},
        }

    def audit(self) -> None:
        for game in self.suite:
            game.audit()

    def run(self, seed: int) -> list[Row]:
        seeds = np.random.default_rng(seed).integers(2**63, size=self.selection_seeds + self.repeats).tolist()
        best = self.choose(seeds[: self.selection_seeds])
        regrets = np.array([list(_regrets(best, game, seeds[self.selection_seeds :])) for game in self.suite])
        worst = regrets[regrets.mean(axis=1).argmax()]  # argmax picks a NaN, if there is one
        return [{"regret": regret, "best_eta": best.eta, "best_delta": best.delta} for regret in worst.tolist()]

    def choose(self, seeds: list[int]) -> ZerothOrderLearner:
        """Best first: a candidate's worst game so far can only grow, so only the leader need play on."""
        trials = [(game, seeds[:1]) for game in self.suite] + [(game, seeds) for game in self.high_variance_games]
        queue = [(0.0, index, _worst_so_far(learner, trials)) for index, learner in enumerate(self.candidates)]
        while (worst := next(queue[0][2], None)) is not None:
            heapq.heapreplace(queue, (worst, *queue[0][1:]))
        return self.candidates[queue[0][1]]


def _worst_so_far(learner: ZerothOrderLearner, trials: list[tuple[Play, list[int]]]) -> Iterator[float]:
    """After each run, a floor under the learner's worst mean regret: runs still to come count as 0."""
    worst = 0.0
    for game, seeds in trials:
        for total in accumulate(_regrets(learner, game, seeds)):
            worst = max(worst, np.nan_to_num(total / len(seeds), nan=np.inf))
            yield worst


def _regrets(learner: ZerothOrderLearner, game: Play, seeds: list[int]) -> Iterator[float]:
    play = replace(game, learner=learner)
    return (play.measure(seed)["regret"] for seed in seeds)
