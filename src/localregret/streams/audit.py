"""Sampling a stream: for its constants, and for points at which it breaks what was declared of it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from localregret.engine.constants import Constants
from localregret.engine.derivatives import gradient_fault, is_noisy
from localregret.engine.own_loss import open_window
from localregret.engine.play import first_point, require_stream, runs_as_python
from localregret.engine.protocols import Stream, WindowLoss
from localregret.engine.vectors import Vector
from localregret.errors import InputError, require_count, require_positive

SAMPLED_ROUNDS = 400
# Finite differences of this step err by far less than the slack.
STEP, SLACK = 1e-3, 1.001
# Values that do not notice a nudge, such as those in single precision, get a longer step.
NUDGE, LONG_STEP = 1e-10, 0.05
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
    rng, seen, sharpest = np.random.default_rng(0), list[tuple[float, float, float]](), 0.0
    for _, loss, x in _samples(stream, rounds, np.zeros(stream.dim) if around is None else around, reach, rng):
        if not seen and is_noisy(loss.value, x):
            raise InputError("the stream's values are noisy, so sampling cannot tell its constants")
        steepest = [_slopes(loss, x)] if x.size > 1 else []  # a line has only one direction
        seen += [_along(u, loss, x) for u in (*steepest, rng.standard_normal(x.size))]
        if (curvature := abs(seen[-1][2])) > sharpest and x.size > 1:  # a new record is worth a closer look
            sharpest = curvature
            seen.append(_along(_most_curved(loss, x), loss, x))
    if not np.isfinite(seen).all():
        raise InputError("the stream is NaN or infinite at a sampled point, so no constants hold for it")
    return Constants(*np.abs(seen).max(axis=0).tolist())


def _slopes(loss: WindowLoss, x: Vector) -> Vector:
    """The gradient, times 2 STEP."""
    return np.array([loss.value(x + h) - loss.value(x - h) for h in STEP * np.eye(x.size)])


def _along(u: Vector, loss: WindowLoss, x: Vector) -> tuple[float, float, float]:
    """The value, and the slope and curvature in this direction."""
    here, length = loss.value(x), np.linalg.norm(u) or 1
    step = LONG_STEP if here in (loss.value(x + NUDGE * u / length), loss.value(x - NUDGE * u / length)) else STEP
    ahead, behind = loss.value(x + step * u / length), loss.value(x - step * u / length)
    return here, (ahead - behind) / (2 * step), (ahead - 2 * here + behind) / step**2


def _most_curved(loss: WindowLoss, x: Vector) -> Vector:
    """Power iteration on the Hessian. In many dimensions, a random direction misses most of the curvature."""
    u, here = np.cos(np.arange(x.size)), _slopes(loss, x)
    for _ in range(POWER_STEPS):
        u = _slopes(loss, x + STEP * u / (np.linalg.norm(u) or 1)) - here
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


def audit_gradient(stream: Stream, rounds: int, around: Vector, reach: float = REACH) -> None:
    """Refuse a user's gradient that does not belong to its value."""
    rng = np.random.default_rng(0)
    for t, loss, x in _samples(stream, rounds, around, reach, rng, count=40) if runs_as_python(stream) else ():
        fault = ""
        with np.errstate(all="ignore"), suppress(ValueError, ArithmeticError):  # x may lie outside the losses' domain
            fault = gradient_fault(loss, x, rng) if getattr(loss, "has_gradient", True) else ""
        if fault:
            raise InputError(f"in round {t}, {fault}")


def audit(stream: Stream, declared: Constants, rounds: int) -> None:
    """Refuse constants that sampling shows to be too small, and a wrong gradient. Our own streams' are proved."""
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
    audit_gradient(stream, rounds, np.zeros(stream.dim))
