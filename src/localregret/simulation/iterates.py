"""Experiments that read a learner's iterates, and so test the very code that it runs."""

from dataclasses import dataclass, replace

import numpy as np

from localregret.game.roles import Learner
from localregret.learners.estimator import ZerothOrderLearner
from localregret.learners.skip import SkipOGD
from localregret.simulation.cell import Row
from localregret.simulation.regret import Recorded

# With this step a learner that starts at 0 stays there, yet its moves can be read to full precision.
STANDSTILL = 1e-100


@dataclass(frozen=True)
class Moments(Recorded):
    """E|g|^2 and the first coordinate of E g after the burn-in, from g = (x_t - x_{t+1})/eta."""

    learner: ZerothOrderLearner

    def run(self, seed: int) -> list[Row]:
        g = -np.diff(self.finished_game(seed).iterates[self.burn_in :], axis=0) / self.learner.eta
        if isinstance(self.learner, SkipOGD):
            g = g[(self.burn_in + 1) % 2 :: 2]  # it forms an estimate in even rounds only
        return [{"second_moment": float((g**2).sum(axis=1).mean()), "mean": float(g[:, 0].mean())}]


@dataclass(frozen=True)
class Span(Recorded):
    """Round by round: the coordinates `uncovered`, their `gain`, and the share of x_t - x_1 that lies
    `off_span` of the gradients at x_1, ..., x_{t-1} (Definition 2)."""

    def run(self, seed: int) -> list[Row]:
        game = self.finished_game(seed)
        moves = game.iterates - game.iterates[0]
        uncovered = np.logical_or.accumulate(moves != 0).sum(axis=1)
        # A second game with the same seed repeats the noise that the learner was given.
        loss, gradients = self.game(seed).loss, np.zeros_like(moves)
        rows: list[Row] = []
        for t, (x, move) in enumerate(zip(game.iterates, moves, strict=True), start=1):
            seen = gradients[:t].T
            miss = move - seen @ np.linalg.lstsq(seen, move)[0]
            rows.append(
                {
                    "t": t,
                    "uncovered": int(uncovered[t - 1]),
                    "gain": int(uncovered[t - 1] - uncovered[max(t - 2, 0)]),
                    "off_span": float(np.linalg.norm(miss) / (np.linalg.norm(move) or 1)),
                    "deterministic": game.deterministic,
                }
            )
            loss.advance(t, x)
            loss.gradient_into(gradients[t - 1], x)
        return rows


@dataclass(frozen=True)
class Finish(Recorded):
    """Whether the last coordinate has been `reached` by the end of the game."""

    def run(self, seed: int) -> list[Row]:
        game = self.finished_game(seed)
        return [{"reached": float(game.iterates[:, -1].any()), "deterministic": game.deterministic}]


@dataclass(frozen=True, kw_only=True)
class Lag(Recorded):
    """The largest `gap` between the learner's x_{t+lag} and the `leader`'s x_t, on one seed."""

    leader: Learner
    lag: int

    def run(self, seed: int) -> list[Row]:
        follower = self.finished_game(seed).iterates[self.lag :]
        leader = replace(self, learner=self.leader).finished_game(seed).iterates[: len(follower)]
        return [{"gap": float(np.abs(follower - leader).max())}]
