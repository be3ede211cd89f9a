"""Whether a user's gradient is noisy or does not belong to its value. Regret is measured with it."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from localregret.engine.derivatives import (
    ACCURACY,
    DEVIATIONS,
    NEGLIGIBLE_SHARE,
    NEGLIGIBLE_SIZE,
    error_of_square,
    gradient_from_values,
    slope_along,
)
from localregret.engine.precision import UNKNOWN, call_to_call_spread, is_noisy, or_nan, precision_near, unit
from localregret.engine.stream import WindowLoss
from localregret.engine.vectors import Vector
from localregret.errors import InputError

CHECKS_BETWEEN_PROBES = 64
# The points of a segment, in steps from x. They are uneven, so that no periodic loss looks the same at all of them.
POSITIONS = np.array([-2.13, -1.0, 0.0, 1.19, 2.26])

NOISY_GRADIENT = (
    "the gradient differs from call to call, and its noise would count as regret. Give the exact one, and add noise "
    "with `sigma`, or give a stream of your own an exact `squared_gradient`"
)


class GradientCheck:
    """It compares slopes with differences of values, along the gradient and along a random direction."""

    def __init__(self, loss: WindowLoss) -> None:
        self.loss, self.value, self.gradient = loss, or_nan(loss.value), or_nan(self._gradient)
        self.norm = or_nan(lambda x: math.sqrt(loss.squared_gradient(x)))
        self.rng, self.checks = np.random.default_rng(0), 0
        self.precision = UNKNOWN
        self.rounding = 0.0
        """The error in a slope that the gradient's own precision explains."""

    def after_round(self, t: int, rounds: int, played: Vector, stream_rng: Generator) -> None:
        """Refuse a faulty gradient. The stream's generator is wound back, so that the check cannot change the game."""
        period = getattr(self.loss, "rounds_between_checks", 1)
        if t < period or t % period == 0 or t == rounds:
            before = stream_rng.bit_generator.state
            if fault := self.fault_at(played):
                raise InputError(f"round {t}: {fault}")
            stream_rng.bit_generator.state = before

    def fault_at(self, x: Vector) -> str:
        """Why this round's regret at x cannot be trusted, or nothing if no reason is found."""
        self.checks += 1
        if is_due := self.checks in (1, 8) or self.checks % CHECKS_BETWEEN_PROBES == 0:
            self._probe(x)
        gradient = self.gradient(x)
        size = float(np.linalg.norm(gradient))
        if not math.isclose(self.norm(x), size, rel_tol=1e-6):
            return NOISY_GRADIENT if self._has_noisy_gradient(x, size) else self._fault_of_own_regret(x)
        tests = [(unit(gradient), size)] if x.size > 1 and size > 0 else []
        tests += [(unit(self.rng.standard_normal(x.size)), size / math.sqrt(x.size))]
        suspect = [
            (u, ACCURACY * slope) for u, slope in tests if self._fails_quick_test(x, u, gradient, ACCURACY * slope)
        ]
        if (suspect or is_due) and self._has_noisy_gradient(x, size):
            return NOISY_GRADIENT
        for u, tolerance in suspect:
            if gap := self._proved_gap(x, u, tolerance):
                self._probe_for_rounding(x, u, gap)
                if gap := self._proved_gap(x, u, tolerance):
                    return (
                        f"the gradient does not belong to the value: at x = {_short(x)}, in the direction {_short(u)}, "
                        f"it gives a slope of {gradient @ u:.3g}, where the values give {gradient @ u + gap:.3g}. "
                        "Regret is measured with the gradient, so correct it, or leave it out if the learner "
                        "queries values"
                    )
        return ""

    def _gradient(self, x: Vector) -> Vector:
        gradient = np.zeros(x.size)
        self.loss.gradient_into(gradient, x)
        return gradient

    def _slope(self, x: Vector, u: Vector) -> float:
        return float(np.sum(self.gradient(x) * u))

    def _fails_quick_test(self, x: Vector, u: Vector, gradient: Vector, tolerance: float) -> bool:
        """It compares two values. A kink between them fails it too, so they are as close as their precision allows."""
        usual, needed = self.precision.step(3), 2 * DEVIATIONS * self.precision.error / (tolerance + NEGLIGIBLE_SIZE)
        step = min(max(needed, usual / 16), 8 * usual)
        gap = slope_along(self.value, x, u, step) - np.sum(gradient * u)
        return bool(abs(gap) > tolerance + self._slack(step))

    def _slack(self, step: float) -> float:
        """The gap that rounding or noise can leave between a slope and values two steps apart."""
        return NEGLIGIBLE_SIZE + self.rounding + DEVIATIONS * self.precision.error / (2 * step)

    def _has_noisy_gradient(self, x: Vector, size: float) -> bool:
        """Small changes between calls are allowed, since a sum in single precision may be taken in another order."""
        allowed = ACCURACY * size + NEGLIGIBLE_SHARE * self.precision.slope
        return is_noisy(self.norm, x) and any(call_to_call_spread(f, x) > allowed for f in (self.gradient, self.norm))

    def _probe(self, x: Vector) -> None:
        self.precision = precision_near(self.value, x, self.rng, self.precision.error) or self.precision
        self.rounding = 0.0

    def _probe_for_rounding(self, x: Vector, u: Vector, gap: float) -> None:
        """Look for rounding that explains the gap. A gradient also jumps at a kink, so only a small jump counts."""
        self.precision = precision_near(self.value, x, self.rng, abs(gap), u) or self.precision
        rounding = DEVIATIONS * (precision_near(lambda y: self._slope(y, u), x, self.rng, direction=u) or UNKNOWN).error
        self.rounding = rounding if rounding < self.precision.slope / 20 else 0.0

    def _proved_gap(self, x: Vector, u: Vector, tolerance: float) -> float:
        """By how much the values' slope exceeds the gradient's, or 0 if that is not proved.

        A wrong gradient leaves a gap on every piece of a segment, and on longer segments too. A kink or a jump leaves
        one on a single piece, and rounding only on short segments.
        """
        proved = 0.0
        for gaps, slack in self._gaps(x, u):
            if not proved and max(gaps.min(), -gaps.max()) > tolerance + slack:
                proved = float(gaps.mean())
            elif abs(gaps.mean()) + slack < max(abs(proved) / 2, tolerance):
                return 0.0
        return proved

    def _gaps(self, x: Vector, u: Vector) -> Iterator[tuple[Vector, float]]:
        """On ever longer segments: the gap on each piece, and how much of it rounding and curvature can explain."""
        step, bend = self.precision.step(3) / 16, 0.0
        while step < 8 * self.precision.reach:
            points = [x + step * position * u for position in POSITIONS]
            values, slopes = np.array([(self.value(y), self._slope(y, u)) for y in points]).T
            gaps = np.diff(values) / np.diff(step * POSITIONS) - (slopes[1:] + slopes[:-1]) / 2
            chord = np.interp(POSITIONS, POSITIONS[[0, -1]], slopes[[0, -1]])
            bend = max(bend, np.abs(slopes - chord).max())  # five points can miss what a shorter segment has shown
            yield gaps, self._slack(step) + bend
            step *= 4

    def _fault_of_own_regret(self, x: Vector) -> str:
        """For a stream that adds noise to its gradients: whether its own `squared_gradient` belongs to its values."""
        if self.checks > 1 and self.checks % x.size:  # what follows costs 2d values
            return ""
        for _ in range(4):  # beside x, which may be a kink
            y = x + self.precision.reach / 10 * unit(self.rng.standard_normal(x.size))
            gradient, errors = gradient_from_values(self.value, y, self.precision)
            given, found = self.norm(y) ** 2, gradient @ gradient
            allowed = 2 * ACCURACY * found + DEVIATIONS * error_of_square(gradient, errors) + NEGLIGIBLE_SIZE**2
            if not abs(given - found) > allowed:
                return ""
            self._probe(y)
        return (
            f"squared_gradient does not belong to the value: at x = {_short(y)} it gives {given:.3g}, where the values "
            f"give {found:.3g}. Regret is measured with it, so it must return |grad F_t(x)|^2"
        )


def _short(x: Vector) -> str:
    return np.array2string(x, precision=3, threshold=8)
