"""Games on a staircase, which is built for the learner when the experiment runs."""

from dataclasses import astuple, dataclass, replace

import numpy as np

from localregret.engine.protocols import Learner
from localregret.experiments.cell import Row
from localregret.experiments.game import Recorded
from localregret.streams.audit import sample_constants
from localregret.streams.staircase import Staircase
from localregret.streams.worst_staircase import staircase, trail_on_slope

PICTURE_POINTS = 200


@dataclass(frozen=True, kw_only=True)
class OnStaircase(Recorded):
    """Its own `stream` only sets the dimension. Sampling gives `constants_used`, the largest share of M, L0 or L1."""

    built_for: Learner | None = None
    """For a control: another learner than the one that plays."""
    steeper: float = 1.0
    """For a control: a factor on the steepest slope that fits."""

    @property
    def work(self) -> float:
        budget = (self.built_for or self.learner).budget
        # A budget beyond the window is the double loop's cap. Its staircase is so gentle that it seldom asks twice.
        n = budget if 1 < budget <= self.window else 1
        return self.rounds * n * (30_000 + 10 * n * self.window)

    def stairs(self) -> Staircase:
        target, w, T, d = self.built_for or self.learner, self.window, self.rounds, self.stream.dim
        stairs = staircase(target, window=w, rounds=T, dim=d, start=self.start)
        if self.steeper == 1:
            return stairs
        slope = self.steeper * stairs.slope
        return Staircase.along(trail_on_slope(target, slope, w, T, d, self.start), slope, d, w)

    def run(self, seed: int) -> list[Row]:
        replay = replace(self, stream=self.stairs())
        game = replay.game(seed, keep_iterates=True)
        measured = replay.measure_game(game)
        seen = sample_constants(replay.stream, self.rounds, around=np.nan_to_num(game.iterates))
        return [{**measured, "constants_used": float(np.divide(astuple(seen), astuple(self.constants)).max())}]


@dataclass(frozen=True, kw_only=True)
class StaircasePicture(OnStaircase):
    """One loss along the first coordinate. `played` marks the learner's points while that loss is in the window."""

    loss: int

    def run(self, seed: int) -> list[Row]:
        stairs = self.stairs()
        game, margin = replace(self, stream=stairs).finished_game(seed), 2 * stairs.slope
        played = game.iterates[self.loss - 1 : self.loss - 1 + self.window, 0]
        positions = np.union1d(np.linspace(played.min() - margin, played.max() + margin, PICTURE_POINTS), played)
        f = stairs.open(1, np.random.default_rng(seed))
        f.advance(self.loss, game.state.x)
        return [
            {
                "rank": rank,
                "position": x[0],
                "height": f.value(x),
                "slope": f.slope_at(x),
                "played": float(x[0] in played),
                "deterministic": True,
            }
            for rank, x in enumerate(positions[:, None])
        ]
