"""Sampling a stream: for its constants, and for points at which it breaks what was declared of it."""

from collections.abc import Iterator
from dataclasses import asdict

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from localregret.engine.constants import Constants
from localregret.engine.derivatives import DEVIATIONS, values_along_axes
from localregret.engine.gradient_check import GradientCheck
from localregret.engine.precision import UNKNOWN, Precision, is_noisy, precision_near, unit
from localregret.engine.stream import Stream, WindowLoss, first_point, open_window, require_stream, runs_as_python
from localregret.engine.vectors import Vector
from localregret.errors import InputError, require_count, require_positive

SAMPLED_ROUNDS = 400
# Finite differences of this step err by far less than the slack.
STEP, SLACK = 1e-3, 1.001
# Rounded values get these steps too.
LONG_STEPS = (0.01, 0.05, 0.25)
# By default, points lie up to this far out in each coordinate, and down to 3,000 times closer.
REACH = 10**1.5
POWER_STEPS = 6


def _samples(
    stream: Stream, rounds: int, around: Vector, reach: float, rng: Generator, count: int = SAMPLED_ROUNDS
) -> Iterator[tuple[int, WindowLoss, Vector]]:
    """Rounds spread over 1..`rounds`, each with its loss f_t and a point. `around` is one point, or one a round."""
    loss, now = open_window(stream, 1, rng), 0
    in_order = runs_as_python(stream)  # a user's stream may count on seeing every round once
    for t in np.linspace(1, rounds, count).astype(int).tolist():
        scale = 10 ** rng.uniform(-2, 1.5) * (reach / REACH)
        x = scale * rng.standard_normal(stream.dim) + (around if around.ndim == 1 else around[t - 1])
        for entered in range(now + 1, t + 1) if in_order else [t]:
            loss.advance(entered, x)
        now = t
        yield t, loss, x


def sample_constants(
    stream: Stream, rounds: int = SAMPLED_ROUNDS, around: Vector | None = None, reach: float = REACH
) -> Constants:
    """Differences of values never exceed the true constants, so these are lower bounds."""
    rng, probing = np.random.default_rng(0), np.random.default_rng(1)
    largest, sharpest, precision = np.zeros(3), 0.0, UNKNOWN
    for _, loss, x in _samples(stream, rounds, np.zeros(stream.dim) if around is None else around, reach, rng):
        directions = [_slopes(loss, x, precision)] if x.size > 1 else []  # a line has only one direction
        directions.append(rng.standard_normal(x.size))
        seen = [_along(unit(u), loss, x, precision) for u in directions]
        if seen[-1][2] > sharpest and x.size > 1:  # the most curved point so far, so search its directions
            sharpest = seen[-1][2]
            directions.append(_most_curved(loss, x, precision))
            seen.append(_along(unit(directions[-1]), loss, x, precision))
        if runs_as_python(stream) and (np.max(seen, axis=0) > largest).any():  # the new maximum may be rounding
            if is_noisy(loss.value, x):
                raise InputError("the stream's values are noisy, so sampling cannot tell its constants")
            precision = precision_near(loss.value, x, probing, precision.error) or precision
            seen = [_along(unit(u), loss, x, precision) for u in directions]
        largest = np.max([largest, *seen], axis=0)
        if not np.isfinite(largest).all():
            raise InputError("the stream is NaN or infinite at a sampled point, so no constants hold for it")
    return Constants(*largest.tolist())


def _slopes(loss: WindowLoss, x: Vector, precision: Precision) -> Vector:
    """A multiple of the gradient."""
    ahead, behind = values_along_axes(loss.value, x, max(STEP, precision.step(3)), np.arange(x.size))
    return np.asarray(ahead - behind)


def _along(u: Vector, loss: WindowLoss, x: Vector, precision: Precision) -> Vector:
    """The size of the value, and of the slope and the curvature in this direction, less what rounding may add."""
    here, error = loss.value(x), DEVIATIONS * precision.error
    steps = np.array([STEP, *LONG_STEPS] if precision.step(2) > 1e-6 else [STEP])
    ahead, behind = np.array([(loss.value(x + step * u), loss.value(x - step * u)) for step in steps]).T
    slopes = (np.abs(ahead - behind) - 2 * error) / (2 * steps)
    curvatures = (np.abs(ahead - 2 * here + behind) - 4 * error) / steps**2
    return np.array([abs(here), slopes.max(), curvatures.max()])


def _most_curved(loss: WindowLoss, x: Vector, precision: Precision) -> Vector:
    """Power iteration on the Hessian. In many dimensions, a random direction misses most of the curvature."""
    u, here = np.cos(np.arange(x.size)), _slopes(loss, x, precision)
    for _ in range(POWER_STEPS):
        u = _slopes(loss, x + max(STEP, precision.step(4)) * unit(u), precision) - here
    return u


def estimate_constants(
    stream: Stream, *, rounds: int, around: ArrayLike | None = None, reach: float = REACH
) -> Constants:
    """The largest value, slope and curvature that sampling finds. The true M, L0 and L1 may be larger.

    Args:
        stream: The losses.
        rounds: T. It samples 400 points, in rounds spread over 1 to T.
        around: The centre of those points, by default 0.
        reach: The standard deviation of the farthest ones. Others are up to 3,000 times closer.

    >>> import localregret as lr
    >>> found = lr.estimate_constants(lr.FunctionStream(lambda t, x: 2 * np.sin(3 * x[0] + t), dim=1), rounds=100)
    >>> round(found.M), round(found.L0), round(found.L1)
    (2, 6, 18)
    """
    require_stream(stream)
    require_count(rounds=rounds)
    require_positive(reach=reach)
    return sample_constants(stream, rounds, first_point(around, stream.dim, "around"), reach)


def audit_gradient(stream: Stream, rounds: int) -> None:
    """Every game checks a user's gradient along its own path. This refuses a wrong one before any game is played."""
    check = None
    for t, loss, x in _samples(stream, rounds, np.zeros(stream.dim), REACH, np.random.default_rng(0), count=40):
        if getattr(loss, "from_values", None):
            return
        check = check or GradientCheck(loss)
        with np.errstate(all="ignore"):
            if fault := check.fault_at(x):
                raise InputError(f"round {t}: {fault}")


def audit(stream: Stream, declared: Constants, rounds: int) -> None:
    """Refuse constants that sampling shows to be too small, and a wrong gradient. Built-in streams have proofs."""
    if not runs_as_python(stream) and stream.constants is not None and declared.covers(stream.constants):
        return
    found = asdict(sample_constants(stream, rounds))
    for name, seen in found.items():
        if seen > SLACK * getattr(declared, name) + 1e-8 * declared.M:
            needed = ", ".join(f"{key} >= {value:.3g}" for key, value in found.items())
            raise InputError(
                f"{name} is declared as {getattr(declared, name):g}, but sampling the stream found {seen:.4g}. "
                f"Its constants are {needed}"
            )
    if runs_as_python(stream):
        audit_gradient(stream, rounds)
