"""A learner made for the random egg box, to show how close one can come to that lower bound."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.elementary import cos, sin
from localregret.engine.learner import Learner
from localregret.engine.oracle import Oracle
from localregret.engine.vectors import Vector, clear, dot, move, scale_into
from localregret.errors import require_count


@compilable
class KalmanState(NamedTuple):
    """There are 4d unknowns: the d cosine and d sine coefficients as the period began, and their change in a round.

    Their covariance is diag(`prior`, identity), less g g^T for each row g of `gains` that this period has filled.
    """

    period: int
    x: Vector
    mean: Vector
    prior: Vector
    gains: Vector
    probe: Vector
    features: Vector

    def step(self, t: int, oracle: Oracle, rng: Generator) -> None:
        age = (t - 1) % self.period + 1
        if age == 1 and t > 1:
            self.begin_period()
        for query in range(oracle.budget):
            self.observe((age - 1) * oracle.budget + query, age, oracle, rng)
        d, mean = self.x.size, self.mean
        for i in range(d):  # the bottom of the next round's expected loss
            a, b = mean[i] + (age + 1) * mean[2 * d + i], mean[d + i] + (age + 1) * mean[3 * d + i]
            self.x[i] = math.atan2(-b, -a) / math.sqrt(d)

    def begin_period(self) -> None:
        """Add up the last period's changes. The next are new, and their variance's size does not affect the mean."""
        n, gains = len(self.prior), self.gains
        move(self.mean[:n], self.period, self.mean[n:])
        clear(self.mean[n:])
        for k in range(len(gains)):
            move(gains[k, :n], self.period, gains[k, n:])
        for i in range(n):
            self.prior[i, i] += self.period**2
            for k in range(len(gains)):
                move(self.prior[i], -gains[k, i], gains[k])

    def observe(self, seen: int, age: int, oracle: Oracle, rng: Generator) -> None:
        """Query a point with random phases. Its value is an exact linear function h of the unknowns."""
        d, h, gain = self.x.size, self.features, self.gains[seen]
        for i in range(d):
            phase = 2 * math.pi * rng.random()
            self.probe[i], h[i], h[d + i] = phase / math.sqrt(d), cos(phase) / d, sin(phase) / d
        for i in range(2 * d):  # here and in the next loop, gain = covariance h
            gain[i] = dot(self.prior[i], h)
            gain[2 * d + i] = h[2 * d + i] = age * h[i]
        for k in range(seen):
            move(gain, -dot(self.gains[k], h), self.gains[k])
        variance = dot(h, gain)
        move(self.mean, (oracle.value(self.probe) - dot(h, self.mean)) / variance, gain)
        scale_into(gain, 1 / math.sqrt(variance), gain)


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

    def begin(self, x: Vector) -> KalmanState:
        d = x.size
        (mean, features), gains = np.zeros((2, 4 * d)), np.zeros((self.period * self.values, 4 * d))
        return KalmanState(self.period, x, mean, np.zeros((2 * d, 2 * d)), gains, np.zeros(d), features)
