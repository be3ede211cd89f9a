"""A game on a data set, which also scores the learner's forecasts."""

from dataclasses import dataclass

import numpy as np

from localregret.experiments.cell import Row
from localregret.experiments.game import GameExperiment, Play, rounds_spread_over
from localregret.streams.table import TableLoss


@dataclass(frozen=True)
class Forecast(GameExperiment[Play]):
    """It measures, at up to 40 rounds `t`, the regret and the forecasts' `loss` so far, and the queries `spent`."""

    def run(self, seed: int) -> list[Row]:
        game = self.game.begin(seed)
        assert isinstance(game.loss, TableLoss)
        rows: list[Row] = []
        for t in rounds_spread_over(self.game.rounds, 40):
            total = game.play_to(t)
            loss = float(game.loss.forecast_loss[0]) / t if game.diverged_at is None else np.nan
            rows.append({"t": t, "total": total, "regret": total / t, "loss": loss, "spent": game.queries})
        return [row | {"deterministic": game.deterministic} for row in rows]
