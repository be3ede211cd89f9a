"""A learner's regret on the worst losses that the adversary finds, and a user's bound against those losses."""

import math
from dataclasses import dataclass, replace

import numpy as np

from localregret.engine.seeds import fresh_seeds
from localregret.errors import require_count
from localregret.experiments.adversary import Adversary, Suite, every_kind
from localregret.experiments.cell import Row
from localregret.experiments.game import GameExperiment, Measures, OpenGame, measure_all
from localregret.experiments.hard import HardLoss
from localregret.experiments.replay import replay_line

FIRST_REPEATS = 8
# While the bound is undecided, the seeds are multiplied by 4, as far as these limits.
MOST_REPEATS, MOST_ROUNDS = 2048, 2**26
# An early stop needs more confidence than a verdict's 99%, since each look at the runs is one more chance to err.
CONFIDENCE_TO_STOP = 0.999


@dataclass(frozen=True)
class WorstCase(GameExperiment[OpenGame]):
    """The game on the losses where `maximised` is largest.

    The choice of those losses is partly chance, so they are measured on `repeats` seeds that had no part in it.
    """

    repeats: int
    maximised: str = "rate"
    suite: Suite = every_kind

    def __post_init__(self) -> None:
        require_count(repeats=self.repeats)

    def adversary(self, seed: int) -> Adversary:
        return Adversary(self.game, "regret" if self.maximised == "total" else self.maximised, seed, self.repeats)

    @property
    def work(self) -> float:
        return self.adversary(0).work + self.game.work * self.repeats

    def run(self, seed: int) -> list[Row]:
        loss, runs = self.find(seed)
        return [{**run, "instance": loss.name} for run in runs.values()]

    def find(self, seed: int) -> tuple[HardLoss, dict[int, Measures]]:
        """The worst losses, and the run on them with each seed. One run is enough if it draws no random number."""
        adversary = self.adversary(seed)
        loss, seeds = adversary.worst(self.suite), fresh_seeds(seed, self.repeats)
        if run := adversary.deterministic_run(loss):
            return loss, {seeds[0]: run}
        game = loss.put_into(self.game)
        return loss, dict(zip(seeds, measure_all((game, seed) for seed in seeds), strict=True))


@dataclass(frozen=True, kw_only=True)
class Attack(WorstCase):
    """A worst case with as many seeds as it takes to tell `maximised` from `bound`, and with a line that replays it."""

    bound: float
    learner_source: str = ""
    """Python that assigns the learner to the name `learner`."""

    def describe(self) -> Row:
        return {**super().describe(), "maximised": self.maximised}

    def run(self, seed: int) -> list[Row]:
        try:
            loss, runs = self.find(seed)
        except Exception as error:  # a learner may fail on losses that it was not written for; that is a verdict
            failure = ", ".join([str(error), *getattr(error, "__notes__", [])])
            return [{self.maximised: math.nan, "instance": f"hard losses ({failure})", "replay": ""}]
        more = 4 * self.repeats
        is_affordable = more <= MOST_REPEATS and more * self.game.rounds <= MOST_ROUNDS
        if is_affordable and self._is_undecided([run[self.maximised] for run in runs.values()]):
            return replace(self, repeats=more).run(seed + 1)  # the choice of the losses gains from more seeds too
        replay = replay_line(loss.put_into(self.game), list(runs), self.maximised, self.learner_source)
        return [{**run, "instance": loss.name, "replay": replay} for run in runs.values()]

    def _is_undecided(self, values: list[float]) -> bool:
        from scipy.special import stdtrit  # slow to import, and planning never needs it

        if len(values) == 1 or not np.isfinite(values).all():
            return False
        half_width = (
            stdtrit(len(values) - 1, (1 + CONFIDENCE_TO_STOP) / 2) * np.std(values, ddof=1) / len(values) ** 0.5
        )
        return bool(abs(np.mean(values) - self.bound) < half_width)
