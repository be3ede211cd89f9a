"""A learner made for the random egg box, to show how nearly its floor can be reached."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable, reordering_kernel
from localregret.engine.oracle import Oracle
from localregret.engine.protocols import Learner
from localregret.engine.trig import cos, sin
from localregret.engine.vectors import Vector, clear, dot, move, scale_into
from localregret.errors import require_count


@reordering_kernel
def _update_and_multiply(out: Vector, P: Vector, learnt: Vector, h: Vector) -> None:
    """P -= learnt learnt^T, and then out = P h, in one pass over the lower triangle of P."""
    for i in range(h.size):
        row, learnt_i, h_i, total = P[i], learnt[i], h[i], 0.0
        for j in range(i):
            row[j] = entry = row[j] - learnt_i * learnt[j]
            total += entry * h[j]
            out[j] += entry * h_i
        row[i] -= learnt_i**2
        out[i] = total + row[i] * h_i


@compilable
class KalmanState(NamedTuple):
    period: int
    x: Vector
    mean: Vector
    """Of 4d unknowns: the d cosine and d sine coefficients as the period began, and then their change in a round."""
    covariance: Vector
    """Its lower triangle alone, from which learnt learnt^T has yet to be taken."""
    learnt: Vector
    probe: Vector
    features: Vector
    gain: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        age = (t - 1) % self.period + 1
        if age == 1:
            self.begin_period()
        for _ in range(oracle.budget):
            self.observe(age, oracle, rng)
        d, mean = self.x.size, self.mean
        for i in range(d):  # the bottom of the next round's expected loss
            a, b = mean[i] + (age + 1) * mean[2 * d + i], mean[d + i] + (age + 1) * mean[3 * d + i]
            self.x[i] = math.atan2(-b, -a) / math.sqrt(d)

    def begin_period(self) -> None:
        """Add up the last period's changes. The next are new, and their variance's size does not affect the mean."""
        n, P, rounds = 2 * self.x.size, self.covariance, self.period
        _update_and_multiply(self.gain, P, self.learnt, self.features)
        clear(self.learnt)
        for i in range(n):
            self.mean[i] += rounds * self.mean[n + i]
            for j in range(i + 1):
                P[i, j] += rounds * (P[n + i, j] + P[n + j, i] + rounds * P[n + i, n + j])
        for i in range(n, 2 * n):
            clear(P[i])
            self.mean[i], P[i, i] = 0.0, 1.0

    def observe(self, age: int, oracle: Oracle, rng: Generator) -> None:
        """Query a point with random phases. Its value is an exact linear function h of the unknowns."""
        d, h, P, gain = self.x.size, self.features, self.covariance, self.gain
        for i in range(d):
            phase = 2 * math.pi * rng.random()
            self.probe[i], h[i], h[d + i] = phase / math.sqrt(d), cos(phase) / d, sin(phase) / d
        scale_into(h[2 * d :], age, h)
        _update_and_multiply(gain, P, self.learnt, h)
        variance = dot(h, gain)
        move(self.mean, (oracle.value(self.probe) - dot(h, self.mean)) / variance, gain)
        scale_into(self.learnt, 1 / math.sqrt(variance), gain)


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
        mean, learnt, features, gain = np.zeros((4, 4 * d))
        return KalmanState(self.period, x, mean, np.zeros((4 * d, 4 * d)), learnt, np.zeros(d), features, gain)
