"""A learner made for the random egg box, to show how nearly its floor can be reached."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.oracle import Oracle
from localregret.engine.protocols import Learner
from localregret.engine.trig import cos, sin
from localregret.engine.vectors import Vector, dot, move
from localregret.errors import require_count


@compilable
class KalmanState(NamedTuple):
    period: int
    x: Vector
    mean: Vector
    """Of 4d unknowns: the d cosine and d sine coefficients of F_t, and then how much each changes in a round."""
    covariance: Vector
    probe: Vector
    features: Vector
    gain: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        self.predict(t)
        for _ in range(oracle.budget):
            self.observe(oracle, rng)
        d, mean = self.x.size, self.mean
        for i in range(d):  # the bottom of the next round's expected loss
            self.x[i] = math.atan2(-mean[d + i] - mean[3 * d + i], -mean[i] - mean[2 * d + i]) / math.sqrt(d)

    def predict(self, t: int) -> None:
        n, P = self.features.size, self.covariance
        if (t - 1) % self.period == 0:  # the changes are new. Their variance's size does not affect the mean
            for i in range(n, 2 * n):
                self.mean[i] = 0.0
                for j in range(2 * n):
                    P[i, j] = P[j, i] = 1.0 if i == j else 0.0
        for i in range(n):
            self.mean[i] += self.mean[n + i]
            move(P[i], 1.0, P[n + i])
        for i in range(2 * n):
            move(P[i, :n], 1.0, P[i, n:])

    def observe(self, oracle: Oracle, rng: Generator) -> None:
        """Query a point with random phases. Its value is an exact linear function of the coefficients."""
        d, h, P = self.x.size, self.features, self.covariance
        for i in range(d):
            phase = 2 * math.pi * rng.random()
            self.probe[i], h[i], h[d + i] = phase / math.sqrt(d), cos(phase) / d, sin(phase) / d
        for i in range(4 * d):
            self.gain[i] = dot(h, P[i, : 2 * d])
        variance = dot(h, self.gain[: 2 * d])
        move(self.mean, (oracle.value(self.probe) - dot(h, self.mean[: 2 * d])) / variance, self.gain)
        for i in range(4 * d):
            move(P[i], -self.gain[i] / variance, self.gain)


@dataclass(frozen=True)
class Kalman(Learner):
    """A Kalman filter on the coefficients of an egg box that is drawn afresh every `period` rounds.

    It is told the form of the losses. It forgets the box that leaves the window, and treats that as new too.
    """

    period: int
    values: int = 1

    name = "Kalman"
    feedback = "value"

    def __post_init__(self) -> None:
        require_count(period=self.period, values=self.values)

    @property
    def budget(self) -> int:
        return self.values

    def query_work(self, dim: int) -> float:
        return super().query_work(dim) + 6 * dim**2

    def begin(self, x: Vector) -> KalmanState:
        d = x.size
        mean, gain = np.zeros((2, 4 * d))
        return KalmanState(self.period, x, mean, np.zeros((4 * d, 4 * d)), np.zeros(d), np.zeros(2 * d), gain)
