"""A measured number with its uncertainty."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

CONFIDENCE = 0.99
Values = NDArray[np.float64]


def critical_value(dof: float, confidence: float = CONFIDENCE) -> float:
    """How many standard errors a two-sided Student-t interval spans on each side."""
    from scipy.special import stdtrit  # slow to import, and planning never needs it

    return float(stdtrit(dof, (1 + confidence) / 2))


@dataclass(frozen=True)
class Source:
    """Where in a claim's table a number was read, and how the number follows from that column."""

    sweep: str = ""
    column: str = ""
    formula: str = ""


@dataclass(frozen=True)
class Estimate:
    value: float
    """NaN if a run diverged."""
    std_error: float = 0.0
    """0 if nothing was random, and NaN if one seed cannot tell."""
    dof: float = math.inf
    cell: str = ""
    seeds: float = field(default=1, compare=False)
    """How many runs each of its means is over."""
    source: Source = field(default=Source(), compare=False)

    def computed_as(self, formula: str) -> "Estimate":
        return replace(self, source=replace(self.source, formula=formula))

    @property
    def interval(self) -> tuple[float, float]:
        half = critical_value(self.dof) * self.std_error if self.std_error else 0.0
        return self.value - half, self.value + half

    def seeds_for(self, half_width: float) -> float:
        """About how many seeds would narrow the interval to this, on each side. It is infinite beyond a million.

        >>> Estimate(0, std_error=1, dof=99, seeds=100).seeds_for(0.258)
        9972
        """

        def is_enough(seeds: int) -> bool:
            growth = seeds / self.seeds
            return critical_value((self.dof + 1) * growth - 1) * self.std_error / math.sqrt(growth) < half_width

        counts = range(int(self.seeds) + 1, 10**6)
        place = bisect_left(counts, True, key=is_enough)
        return counts[place] if place < len(counts) else math.inf


def combine(errors: Sequence[float], dofs: Sequence[float]) -> tuple[float, float]:
    """The standard error of a sum of independent parts, and its Welch-Satterthwaite degrees of freedom."""
    total = math.hypot(*errors)
    if not total > 0:
        return total, math.inf
    inverse = sum((error / total) ** 4 / dof for error, dof in zip(errors, dofs, strict=True) if error)
    return total, 1 / inverse if inverse else math.inf


def propagate(function: Callable[[Values], float], parts: Sequence[Estimate], cell: str = "") -> Estimate:
    """A smooth function of independent estimates, by the delta method. It has the source of the first of them."""
    source = parts[0].source
    values, nudge = np.array([part.value for part in parts]), 1e-2
    errors = np.array([part.std_error for part in parts])
    if np.isnan(values).any():
        return Estimate(math.nan, math.nan, cell=cell, source=source)
    with np.errstate(all="ignore"):
        value = float(function(values))
        if np.isnan(errors).any():
            return Estimate(value, math.nan, cell=cell, source=source)
        shifts = [(function(values + h) - function(values - h)) / (2 * nudge) for h in np.diag(nudge * errors)]
    error, dof = combine(shifts, [part.dof for part in parts])
    return Estimate(value, error, dof, cell, max(part.seeds for part in parts), source)


def power_law(x: Values, y: Sequence[Estimate], cell: str = "") -> Estimate:
    """The least-squares slope of log y against log x."""
    centred = np.log(x) - np.log(x).mean()
    return propagate(lambda values: float(centred @ np.log(values) / (centred @ centred)), y, cell)


def crossing(x: Values, y: Sequence[Estimate], powers: tuple[float, float], cell: str = "") -> Estimate:
    """Fit y = A x^p + B x^q by relative error, and return the x at which the two terms are equal."""
    p, q = powers

    def solve(values: Values) -> float:
        design = np.column_stack([x**p, x**q]) / values[:, None]
        if not np.isfinite(design).all():  # a value of 0 has no relative error
            return math.nan
        scale = np.linalg.norm(design, axis=0)
        A, B = np.linalg.lstsq(design / scale, np.ones_like(x))[0] / scale
        return float((B / A) ** (1 / (p - q)))

    return propagate(solve, y, cell)
