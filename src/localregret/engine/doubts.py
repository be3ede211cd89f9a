"""Reasons why the regret of a finished game may mislead."""

from contextlib import suppress

import numpy as np

from localregret.engine.compiled import is_compilable
from localregret.engine.derivatives import gradient_fault, is_noisy
from localregret.engine.protocols import WindowLoss
from localregret.engine.vectors import Vector

# Here floating-point numbers are 1e-4 apart, which is about how far a slow wave moves in a round.
LARGEST_COORDINATE = 1e12

NEVER_MOVED = (
    "the learner never left its first point, so the regret says nothing of how it moves. "
    "The losses may be flat there: try another `start`"
)
TOO_FAR = "the learner ended beyond 1e12, where rounding can hide how the losses change"
NOISY_BLACK_BOX = (
    "the values are noisy, and the regret is measured from their finite differences, which magnify the noise "
    "100,000 times. Give the stream the gradient of the loss without its noise"
)
NOISY_GRADIENT = "the gradient is noisy, and its noise counts as regret. Give the exact one, and add noise with `sigma`"


def doubts_about(loss: WindowLoss, first: Vector, last: Vector) -> list[str]:
    """A user's losses are probed only now, so that calling them cannot change the game."""
    doubts = [TOO_FAR] if np.abs(last).max() > LARGEST_COORDINATE else []
    if is_compilable(loss):  # it is one of ours
        return doubts
    with np.errstate(all="ignore"), suppress(Exception):  # a probe may lie outside the losses' domain
        if not getattr(loss, "has_gradient", True):
            doubts += [NOISY_BLACK_BOX] if is_noisy(loss.value, last) else []
        elif is_noisy(loss.squared_gradient, last):
            doubts += [NOISY_GRADIENT]
        else:
            faults = (gradient_fault(loss, x, np.random.default_rng(0)) for x in (first, last))
            doubts += [f"{fault}. The regret is measured with it" for fault in faults if fault][:1]
    return doubts
