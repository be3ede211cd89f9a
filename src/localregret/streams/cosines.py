"""Sums of cosines whose phases travel, are random, or chase the learner."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from localregret.engine.compiled import compilable_in_lanes
from localregret.engine.constants import Constants
from localregret.engine.elementary import cos, sin
from localregret.engine.vectors import SharedVector, Vector, clear, dot
from localregret.errors import InputError, require_finite
from localregret.streams.wave import TravellingWave, Wave, interference

TRAVELLING, RANDOM, CHASING = range(3)


@compilable_in_lanes
class CosinesLoss(NamedTuple):
    """Term j of F_t is re_j cos<k_j, x> + im_j sin<k_j, x>: one phasor, whatever the window."""

    a: SharedVector
    k: Vector
    motion: NDArray[np.int64]
    omega: SharedVector
    phase: SharedVector
    w: int
    rng: Generator
    height: Vector
    re: Vector
    im: Vector
    history: Vector
    """The last w phasors of each term that has no closed form."""
    g: Vector

    def advance(self, t: int, x: Vector) -> None:
        n, stored = min(t, self.w), 0
        for j in range(self.a.size):
            share = self.a[j] / self.w
            if self.motion[j] == TRAVELLING:
                if t <= self.w:
                    self.height[j] = share * interference(self.omega[j], n)
                if t <= self.w or self.omega[j] != 0:
                    theta = self.phase[j] + self.omega[j] * (t - (n - 1) / 2)
                    self.re[j], self.im[j] = self.height[j] * cos(theta), self.height[j] * sin(theta)
                continue
            is_random = self.motion[j] == RANDOM
            theta = 2 * np.pi * self.rng.random() if is_random else dot(self.k[j], x) - self.phase[j]
            re, im, slot = share * cos(theta), share * sin(theta), t % self.w
            self.re[j] += re - self.history[slot, stored, 0]
            self.im[j] += im - self.history[slot, stored, 1]
            self.history[slot, stored, 0], self.history[slot, stored, 1] = re, im
            stored += 1

    def value(self, x: Vector) -> float:
        total = 0.0
        for j in range(self.a.size):
            angle = dot(self.k[j], x)
            total += self.re[j] * cos(angle) + self.im[j] * sin(angle)
        return total

    def gradient_into(self, out: Vector, x: Vector) -> None:
        clear(out)
        for j in range(self.a.size):
            angle = dot(self.k[j], x)
            slope = self.im[j] * cos(angle) - self.re[j] * sin(angle)
            for i in range(out.size):
                out[i] += slope * self.k[j, i]

    def squared_gradient(self, x: Vector) -> float:
        self.gradient_into(self.g, x)
        return dot(self.g, self.g)


@dataclass(frozen=True)
class RandomPhases(Wave):
    """f_t(x) = amplitude cos(<wavevector, x> - theta_t), with theta_t independent and uniform.

    Args:
        amplitude: Its height a.
        wavevector: k, with one entry for each dimension.

    >>> RandomPhases(amplitude=1.0, wavevector=[0, 0.5]).constants
    Constants(M=1.0, L0=0.5, L1=0.25)
    """

    def open(self, window: int, rng: Generator) -> CosinesLoss:
        return Cosines([self]).open(window, rng)


@dataclass(frozen=True)
class ChasingWave(Wave):
    """An adversary: f_t(x) = amplitude cos(<wavevector, x - x_t> + lead) has a crest beside x_t.

    Args:
        amplitude: Its height a.
        wavevector: k, with one entry for each dimension.
        lead: The phase at x_t.

    >>> ChasingWave(amplitude=1.0, wavevector=[0, 0.5]).dim
    2
    """

    lead: float = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        require_finite(lead=self.lead)

    def open(self, window: int, rng: Generator) -> CosinesLoss:
        return Cosines([self]).open(window, rng)


Term = TravellingWave | RandomPhases | ChasingWave


@dataclass(frozen=True)
class Cosines:
    """A sum of waves.

    M = sum a_j. The Hessian lies between minus and plus sum a_j k_j k_j^T, whose largest eigenvalue is
    therefore L1. L0 is the smaller of sum a_j |k_j| (triangle inequality) and sqrt(M L1) (Cauchy-Schwarz).

    Args:
        terms: Travelling, random and chasing waves of one dimension.

    >>> Cosines([RandomPhases(1.0, [1]), ChasingWave(3.0, [1])]).constants.M
    4.0
    """

    terms: Sequence[Term]

    def __post_init__(self) -> None:
        object.__setattr__(self, "terms", tuple(self.terms))
        if len({term.dim for term in self.terms}) != 1:
            raise InputError("a sum of cosines needs at least one wave, and all of one dimension")

    @property
    def dim(self) -> int:
        return self.terms[0].dim

    @cached_property
    def constants(self) -> Constants:
        a, k = self._arrays()
        curvature = np.linalg.norm(np.sqrt(a)[:, None] * k, ord=2) ** 2
        slope = min(a @ np.linalg.norm(k, axis=1), np.sqrt(a.sum() * curvature))
        return Constants(float(a.sum()), float(slope), float(curvature))

    def _arrays(self) -> tuple[Vector, Vector]:
        a = np.array([term.amplitude for term in self.terms], dtype=float)
        return a, np.array([term.wavevector for term in self.terms])

    def open(self, window: int, rng: Generator) -> CosinesLoss:
        a, k = self._arrays()
        motion, omega, phase = map(np.array, zip(*map(_motion, self.terms), strict=True))
        history = np.zeros((window, np.count_nonzero(motion != TRAVELLING), 2))
        height, re, im = np.zeros((3, a.size))
        return CosinesLoss(a, k, motion, omega, phase, window, rng, height, re, im, history, np.zeros(self.dim))


def _motion(term: Term) -> tuple[int, float, float]:
    if isinstance(term, TravellingWave):
        return TRAVELLING, term.omega, float(term.phase)
    if isinstance(term, ChasingWave):
        return CHASING, 0.0, float(term.lead)
    return RANDOM, 0.0, 0.0
