"""The regret of losses that have no gradient, from differences of their values, with an estimate of its error."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from localregret.engine.precision import UNKNOWN, Precision, UserFunction, is_noisy, or_nan, precision_near, unit
from localregret.engine.vectors import Vector
from localregret.errors import InputError

# The largest error that a reported regret may have, as a share of it. Steps grow until it is a tenth of that.
ACCURACY = 0.01
# A gradient counts as 0 below this share of the slopes nearby, or below this size.
NEGLIGIBLE_SHARE, NEGLIGIBLE_SIZE = 1e-4, 1e-12
# Rounding explains a difference of up to this many standard deviations.
DEVIATIONS = 6
MOST_DOUBLINGS, ROUNDS_BETWEEN_PROBES = 30, 32

NOISY_VALUES = (
    "the values differ from call to call, and their noise would count as regret, which is measured from their "
    "differences. Give the stream the gradient of the loss without its noise"
)


def values_along_axes(value: UserFunction, x: Vector, step: float, axes: NDArray[np.intp]) -> Vector:
    """Two rows: the values one step ahead of x along each of these axes, and one step behind."""
    values, y = np.empty((2, axes.size)), x.copy()
    for column, i in enumerate(axes):
        for row, shift in enumerate((step, -step)):
            y[i] = x[i] + shift
            values[row, column] = value(y)
        y[i] = x[i]
    return values


def slope_along(value: UserFunction, x: Vector, u: Vector, step: float) -> float:
    return float(value(x + step * u) - value(x - step * u)) / (2 * step)


def error_of_square(gradient: Vector, errors: Vector) -> float:
    """The error of |gradient|^2, if the coordinates have independent errors of these standard deviations."""
    return float(2 * np.linalg.norm(gradient * errors) + errors @ errors)


def gradient_from_values(value: UserFunction, x: Vector, precision: Precision) -> tuple[Vector, Vector]:
    """The gradient, and the standard deviation of each coordinate.

    Central differences start at a short step, which suffices in double precision. It is then doubled, in each
    coordinate for as long as a parabola fits the values to within their error, until the gradient is accurate.
    """
    here, axes, step = value(x), np.arange(x.size), precision.step(2)
    near = values_along_axes(value, x, step, axes)
    gradient, errors = (near[0] - near[1]) / (2 * step), np.full(x.size, precision.error / step)
    for doublings in range(MOST_DOUBLINGS):
        size = max(gradient @ gradient, (NEGLIGIBLE_SHARE * precision.slope) ** 2)
        if not (axes.size and error_of_square(gradient, errors) > ACCURACY / 10 * size):
            break
        far = values_along_axes(or_nan(value), x, 2 * step, axes)
        third, fourth = far[0] - far[1] - 2 * (near[0] - near[1]), far.sum(axis=0) - 4 * near.sum(axis=0) + 6 * here
        fits = np.hypot(third / math.sqrt(10), fourth / math.sqrt(70)) <= DEVIATIONS * precision.error
        if not doublings:  # these keep the shortest step, and its bias
            errors[~fits] = np.fmax(errors, np.abs(third) / (6 * step))[~fits]
        extrapolated = (near[0] - near[1] - third / 3) / (2 * step)  # Richardson's, of order 4
        axes, near = axes[fits], far[:, fits]
        gradient[axes], errors[axes] = extrapolated[fits], precision.error / step
        step *= 2
    return gradient, errors


@dataclass
class RegretFromValues:
    """It measures each round of one game in turn, and adds up the errors."""

    rng: Generator = field(default_factory=lambda: np.random.default_rng(0))
    precision: Precision = UNKNOWN
    was_flat: bool = False
    totals: list[Vector] = field(default_factory=lambda: [np.zeros(3)])
    """Up to each round: the regret, its error, and the regret that would count as 0."""

    def measure(self, value: UserFunction, x: Vector) -> float:
        t = len(self.totals)
        is_due = t.bit_count() == 1 or t % ROUNDS_BETWEEN_PROBES == 0
        if is_due:
            self._probe(value, x)
        gradient, errors = gradient_from_values(value, x, self.precision)
        if not is_due and self._may_have_coarsened(value, x, gradient, errors):
            self._probe(value, x)
            gradient, errors = gradient_from_values(value, x, self.precision)
        self.was_flat, regret = not gradient.any(), float(gradient @ gradient)
        negligible = max(NEGLIGIBLE_SHARE * self.precision.slope, NEGLIGIBLE_SIZE) ** 2
        self.totals.append(self.totals[-1] + (regret, error_of_square(gradient, errors), negligible))
        return regret

    def require_accuracy(self, after: int) -> None:
        """Refuse to report the regret of the rounds after this one, if it is not accurate."""
        regret, error, negligible = self.totals[-1] - self.totals[after]
        if error > ACCURACY * regret and regret + error > negligible:
            raise InputError(
                f"the values are too coarse to measure regret from their differences: they are rounded, or jump, by "
                f"about {math.sqrt(12) * self.precision.error:.1g}. The best step gives {regret:.3g} ± {error:.2g} for "
                f"rounds {after + 1} to {len(self.totals) - 1}, which is not within {ACCURACY:.0%}. Give the stream "
                "its gradient, or values in double precision with no rounding and no large constant added"
            )

    def _probe(self, value: UserFunction, x: Vector) -> None:
        if is_noisy(or_nan(value), x):
            raise InputError(f"round {len(self.totals)}: {NOISY_VALUES}")
        self.precision = precision_near(value, x, self.rng, self.precision.error) or self.precision

    def _may_have_coarsened(self, value: UserFunction, x: Vector, gradient: Vector, errors: Vector) -> bool:
        """Whether the values have just become flat, or a longer step in another direction gives another slope."""
        u, step = unit(self.rng.standard_normal(x.size)), max(self.precision.step(3), self.precision.reach / 50)
        gap = abs(slope_along(or_nan(value), x, u, step) - gradient @ u)
        allowed = DEVIATIONS * (errors.max() + self.precision.error / step) + NEGLIGIBLE_SHARE * self.precision.slope
        allowed += ACCURACY / 10 * np.linalg.norm(gradient) / math.sqrt(x.size)
        return bool(gap > allowed) or not (gradient.any() or self.was_flat)
