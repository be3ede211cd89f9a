"""A game on a data set, which also scores the learner's forecasts."""

from dataclasses import dataclass

import numpy as np

from localregret.errors import InputError
from localregret.experiments.cell import Row
from localregret.experiments.game import Play, rounds_spread_over
from localregret.streams.table import TableLoss, TableStream


@dataclass(frozen=True)
class Forecast(Play):
    """At up to 40 rounds `t`: the regret and the forecasts' `loss` so far, and the queries `spent`."""

    stream: TableStream

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rounds > self.stream.rows:
            raise InputError(f"T = {self.rounds} exceeds the {self.stream.rows} rows of the table")

    @property
    def work(self) -> float:
        return super().work * self.window / 2

    def run(self, seed: int) -> list[Row]:
        game = self.game(seed)
        assert isinstance(game.loss, TableLoss)
        rows: list[Row] = []
        for t in rounds_spread_over(self.rounds, 40):
            total = game.play_to(t)
            loss = float(game.loss.suffered[0]) / t if game.diverged_at is None else np.nan
            rows.append({"t": t, "total": total, "regret": total / t, "loss": loss, "spent": game.queries})
        return [row | {"deterministic": game.deterministic} for row in rows]
