"""The adversary that builds a deterministic learner's steepest staircase."""

import math
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from localregret.engine.constants import Constants
from localregret.engine.learner import Learner
from localregret.errors import InputError, require_count, require_positive
from localregret.streams.script import MAX_POINTS, TooManyPoints, Trail, follow_script
from localregret.streams.staircase import Staircase, falls

# A replay visits about 6wn steps for each of its Tn points. This much of w n T n takes a few minutes.
MAX_REPLAY_WORK = 2**35
ROUNDING = 1e-11


def trail_on_slope(
    learner: Learner, slope: float, window: int, rounds: int, dim: int, start: ArrayLike | None = None
) -> Trail:
    return follow_script(learner, np.full((rounds, 1), -slope), window=window, dim=dim, start=start)


def staircase(
    learner: Learner,
    *,
    window: int,
    rounds: int,
    dim: int = 1,
    start: ArrayLike | None = None,
    constants: Constants | None = None,
) -> Staircase:
    """The steepest staircase for a deterministic learner that queries gradients, with M = L1 = 1.

    It has one slope wherever the learner goes. If that is n points a round, counting the one played, the regret is
    at least 2/(nw) in every round from w on. The slope is L0, and at most 1 unless that lower bound needs more.
    Play it with the same learner, window and start, and without noise.

    Args:
        learner: Such as `OGD(eta)`, or an `Algorithm` of your own. It may not draw random numbers.
        window: w.
        rounds: T.
        dim: d. The losses vary along the first coordinate only.
        start: x_1, by default 0.
        constants: Other M, L0 and L1 for it to keep within. The lower bound is then min(L0^2, 2 M L1/(nw)).

    >>> import localregret as lr
    >>> stairs = lr.staircase(lr.OGD(0.5), window=64, rounds=512)
    >>> round(lr.play(lr.OGD(0.5), stairs, window=64, rounds=512).regret * 64 / 512, 2)
    4.11
    """
    from scipy.optimize import brentq  # slow to import, and planning never needs it

    require_count(window=window, rounds=rounds, dim=dim)
    if not isinstance(learner, Learner):
        raise InputError(f"a staircase needs a learner such as OGD(0.5) or Algorithm(step, ...), not {learner!r}")
    window, rounds, dim = int(window), int(rounds), int(dim)  # NumPy's integers could overflow
    _require_quick_replay(window, rounds, points=rounds)
    M, L1 = (float(constants.M), float(constants.L1)) if constants else (1.0, 1.0)
    require_positive(M=M, L0=constants.L0 if constants else 1, L1=L1)
    fitting: list[Staircase] = []

    @cache
    def excess(squared_slope: float) -> float:
        """By what share the staircase at this slope exceeds M. Each that fits is kept. Slopes are divided by L1."""
        slope = math.sqrt(squared_slope)
        try:
            trail = trail_on_slope(learner, L1 * slope, window, rounds, dim, start)
        except TooManyPoints:
            if not fitting:
                raise
            return 1.0  # too steep for a learner that goes on querying until the slope is gentle
        # One loss is quick to measure, and dismisses most slopes that are too steep.
        height = _height_of_loss(min(window, rounds - window + 1), trail, window, slope) * L1 / M
        if height <= 1 + ROUNDING:
            _require_quick_replay(window, rounds, len(trail.rounds))
            stairs = Staircase.along(trail, slope, dim, window, L1)
            if (height := stairs.constants.M / M) <= 1 + ROUNDING:
                fitting.append(stairs)
        return 0.0 if abs(height - 1) <= ROUNDING else height - 1

    # The lower bound if the learner's queries are apart from the point that it plays, and if they include it.
    apart, included = (2 * M / (L1 * n * window) for n in (learner.budget + 1, max(learner.budget, 1)))
    steepest = (constants.L0 / L1) ** 2 if constants else max(included, 1.0)
    for low, high in pairwise((min(apart, steepest), min(included, steepest), steepest)):
        if excess(low) <= 0 < excess(high):
            brentq(excess, low, high, xtol=apart * 1e-9, rtol=1e-9, disp=False)
            break
    return max(fitting, key=lambda stairs: stairs.slope)


def _height_of_loss(i: int, trail: Trail, w: int, slope: float) -> float:
    points = np.sort(trail.points[(i <= trail.rounds) & (trail.rounds < i + w), 0])
    return float(falls(np.append(-math.inf, points), np.append(points, math.inf), slope).sum() / 2)


def is_quick_to_replay(window: int, rounds: int, points: int) -> bool:
    return points <= MAX_POINTS and points**2 * window / rounds <= MAX_REPLAY_WORK


def _require_quick_replay(window: int, rounds: int, points: int) -> None:
    if not is_quick_to_replay(window, rounds, points):
        raise InputError(
            f"a staircase through {points:,} points at w = {window} is past the limit: "
            "with n points a round, nT may be at most 2^20, and n^2 wT at most 2^35"
        )
