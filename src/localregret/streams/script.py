"""A script of gradients, which are the same wherever the learner asks. Real losses are then built along its path."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from localregret.engine.compiled import compilable
from localregret.engine.learner import Learner
from localregret.engine.play import RunningGame
from localregret.engine.vectors import Vector, clear, dot
from localregret.errors import InputError, OracleError

MAX_POINTS = 2**20


class TooManyPoints(InputError):
    pass


@compilable
class ScriptLoss(NamedTuple):
    gradients: Vector
    w: int
    t: NDArray[np.int64]
    noted: NDArray[np.int64]
    points: Vector
    rounds: NDArray[np.int64]

    def advance(self, t: int, x: Vector) -> None:
        self.t[0] = t
        self.note(x)

    def note(self, x: Vector) -> None:
        n = self.noted[0]
        is_new = n == 0 or self.rounds[n - 1] != self.t[0]
        for i in range(self.points.shape[1]):
            is_new = is_new or self.points[n - 1, i] != x[i]
        if is_new:
            if n == self.rounds.size:
                raise TooManyPoints(
                    "the learner plays and queries more points than the limit of 2^20: use fewer rounds"
                )
            for i in range(self.points.shape[1]):
                self.points[n, i] = x[i]
            self.rounds[n], self.noted[0] = self.t[0], n + 1

    def value(self, x: Vector) -> float:
        raise OracleError("a script has no values")

    def gradient_into(self, out: Vector, x: Vector) -> None:
        self.note(x)
        clear(out)
        for i in range(self.points.shape[1]):
            out[i] = self.gradients[self.t[0] - 1, i] * min(self.t[0], self.w) / self.w

    def squared_gradient(self, x: Vector) -> float:
        gradient = self.gradients[self.t[0] - 1]
        return float(dot(gradient, gradient) * (min(self.t[0], self.w) / self.w) ** 2)


@dataclass(frozen=True, eq=False)
class Script:
    """In round t, every loss in the window has row t of `gradients` in the first coordinates, and 0 in the rest."""

    gradients: Vector
    dim: int
    most_points: int

    constants = None

    def open(self, window: int, rng: Generator) -> ScriptLoss:
        t, noted = np.zeros((2, 1), np.int64)
        points = np.empty((self.most_points, self.gradients.shape[1]))
        return ScriptLoss(self.gradients, window, t, noted, points, np.empty(self.most_points, np.int64))


@dataclass(frozen=True, eq=False)
class Trail:
    """The first coordinates of the points that a learner played or queried, in order, and the round of each."""

    points: Vector
    rounds: NDArray[np.int64]


def follow_script(
    learner: Learner, gradients: Vector, *, window: int, dim: int, start: ArrayLike | None = None
) -> Trail:
    """Where the learner goes. It will go there again on any losses that give the same answers."""
    if learner.feedback != "gradient":
        raise InputError(
            f"this adversary answers with gradients, but {learner.name} queries values (its feedback is 'value')"
        )
    rounds = len(gradients)
    script = Script(gradients, dim, min(MAX_POINTS, rounds * (learner.budget + 1)))
    game = RunningGame(learner, script, window=window, rounds=rounds, start=start)
    game.play_to(rounds)
    if not game.deterministic:
        raise InputError(f"{learner.name} draws random numbers, and this adversary must foresee every move")
    loss = game.loss
    assert isinstance(loss, ScriptLoss)
    trail = Trail(loss.points[: loss.noted[0]], loss.rounds[: loss.noted[0]])
    if game.diverged_at or not np.isfinite(trail.points).all():
        raise InputError(f"{learner.name} reaches NaN or overflows by round {game.t}, on a steady slope")
    return trail
