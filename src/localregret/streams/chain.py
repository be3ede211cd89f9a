"""The sine chain, the instance behind the lower bounds. With s_i = sin x_i and s_0 = 1,

h(x)  = -s_1 - sum_{i=2..n} (s_{i-1}|s_{i-1}| + s_{i-1}^2 s_i)
d_i h = -cos(x_i) (s_{i-1}^2 + 2|s_i| + 2 s_i s_{i+1})        (for i = n, the first term alone)

A gradient reveals at most one new coordinate, and is not small until the last one has moved.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from localregret.engine.compiled import compilable
from localregret.engine.constants import Constants
from localregret.engine.elementary import fill_waves, sin
from localregret.engine.vectors import Vector, clear, copy_into, dot
from localregret.errors import require_count, require_nonnegative


@compilable
class ChainLoss(NamedTuple):
    """F_t is a weighted sum of the chains in the window: the current one and the one before."""

    n: int
    height: float
    scale: float
    gate: float
    """The probability that a noisy gradient shows its new coordinate."""
    w: int
    rng: Generator
    weights: Vector
    current: np.ndarray
    waves: Vector
    g: Vector
    at: Vector
    """The point whose exact gradient g is. A round needs it twice, for the regret and for the query."""

    def advance(self, t: int, x: Vector) -> None:
        chain = min((t - 1) // self.w, self.weights.size - 1)
        share = min(t - chain * self.w, self.w) / self.w
        self.current[0], self.at[0] = chain, math.nan
        self.weights[chain] = share
        if chain > 0:
            self.weights[chain - 1] = 1 - share

    def value(self, x: Vector) -> float:
        total = 0.0
        for chain in range(self.weights.size):
            h, before = 0.0, 1.0
            for i in range(self.n):
                s = sin(x[chain * self.n + i] / self.scale)
                h -= before**2 * s + (s * abs(s) if i < self.n - 1 else 0.0)
                before = s
            total += self.weights[chain] * self.height * h
        return total

    def frontier(self, x: Vector, chain: int) -> int:
        """How many coordinates of this chain there are up to the last that has moved."""
        own, moved = x[chain * self.n : (chain + 1) * self.n], 0
        for i in range(own.size):
            moved = max(moved, i + 1 if own[i] != 0 else 0)
        return moved

    def update_gradient(self, x: Vector) -> None:
        """Make g the exact gradient at x, unless it already is."""
        is_known = True
        for i in range(x.size):
            is_known &= x[i] == self.at[i]
        if not is_known:
            copy_into(self.at, x)
            self.exact_gradient_into(self.g, x)

    def exact_gradient_into(self, out: Vector, x: Vector) -> None:
        clear(out)
        angles, s, cos = self.waves[0], self.waves[1], self.waves[2]
        for chain in range(max(self.current[0] - 1, 0), self.current[0] + 1):
            # Past the first coordinate that has yet to move, the gradient is 0.
            count = min(self.frontier(x, chain) + 1, self.n)
            own, slopes = x[chain * self.n :], out[chain * self.n :]
            for i in range(count):
                angles[i] = own[i] / self.scale
            fill_waves(self.waves, count)
            size, before, last = self.weights[chain] * self.height / self.scale, 1.0, count - 1
            for i in range(last):
                slopes[i] = -size * cos[i] * (before**2 + 2 * abs(s[i]) + 2 * s[i] * s[i + 1])
                before = s[i]
            slopes[last] = -size * cos[last] * before**2

    def gradient_into(self, out: Vector, x: Vector) -> None:
        """Hide the entry that would reveal a new coordinate, unless the gate opens."""
        self.update_gradient(x)
        copy_into(out, self.g)
        if self.gate < 1:
            moved, is_open = self.frontier(x, self.current[0]), self.rng.random() < self.gate
            if moved < self.n:
                i = self.current[0] * self.n + moved
                out[i] = out[i] / self.gate if is_open else 0.0

    def squared_gradient(self, x: Vector) -> float:
        self.update_gradient(x)
        return dot(self.g, self.g)


@dataclass(frozen=True)
class SineChain:
    """f(x) = h(x/scale)/(2n) on n = `length` coordinates, hard for a learner that starts at 0.

    Every w rounds it moves to n fresh coordinates, until it has used `chains` such groups; one group
    is the time-invariant chain. With sigma > 0 a Bernoulli gate makes gradients noisy: unbiased, with
    variance at most sigma^2.

    |h| <= 2n, |d_i h| <= 3, and each row of h's Hessian sums to at most 7 in size. So scale^2 = 7/(2n)
    gives M = L1 = 1 and L0^2 = 9/14.

    Args:
        length: n, the coordinates of one chain.
        chains: How many chains follow each other.
        sigma: The size of the gradient noise.

    >>> SineChain(length=8, chains=4).dim
    32
    """

    length: int
    chains: int = 1
    sigma: float = 0.0

    def __post_init__(self) -> None:
        require_count(length=self.length, chains=self.chains)
        require_nonnegative(sigma=self.sigma)

    @property
    def dim(self) -> int:
        return self.length * self.chains

    @property
    def constants(self) -> Constants:
        return Constants(M=1.0, L0=math.sqrt(9 / 14), L1=1.0)

    @property
    def scale(self) -> float:
        return math.sqrt(7 / (2 * self.length))

    def open(self, window: int, rng: Generator) -> ChainLoss:
        n, height = int(self.length), 1 / (2 * self.length)
        gate = min(1.0, (height / self.scale / self.sigma) ** 2) if self.sigma else 1.0
        weights, current, g = np.zeros(self.chains), np.zeros(1, np.int64), np.zeros(self.dim)
        return ChainLoss(
            n, height, self.scale, gate, window, rng, weights, current, np.zeros((3, n)), g, np.full(self.dim, math.nan)
        )
