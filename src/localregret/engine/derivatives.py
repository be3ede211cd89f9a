"""Slopes from values: to measure the regret of a black box, and to test a user's gradient."""

from collections.abc import Callable
from functools import partial

import numpy as np

from localregret.engine.protocols import WindowLoss
from localregret.engine.vectors import Vector

# The step that balances truncation against rounding in a central difference.
DIFFERENCE_STEP = float(np.finfo(float).eps ** (1 / 3))
# The first suits values in single precision, and the second losses that turn sharply.
TEST_STEPS = (1e-3, -1e-3, 1e-5, -1e-5)


def central_differences(value: Callable[[Vector], float], x: Vector) -> Vector:
    steps = np.diag(DIFFERENCE_STEP * np.maximum(1, np.cbrt(np.abs(x))))
    return np.array([(value(x + h) - value(x - h)) / ((x + h) - (x - h)).sum() for h in steps])


def is_noisy(measure: Callable[[Vector], float], x: Vector) -> bool:
    """Whether it differs from call to call, by more than a sum's rounding. Another point in between clears a cache."""
    values = [measure(y) for y in (x, np.nextafter(x, np.inf)) * 3][::2]
    return bool(np.ptp(values) > 1e-12 * np.abs(values).max())


def gradient_fault(loss: WindowLoss, x: Vector, rng: np.random.Generator) -> str:
    """Why the gradient at x cannot be that of the value, or nothing if it can.

    Its slope must lie among the one-sided differences, give or take their own spread. That excuses a kink and rounding.
    """
    gradient, here = np.zeros(x.size), loss.value(x)
    loss.gradient_into(gradient, x)
    if is_noisy(loss.value, x) or is_noisy(partial(WindowLoss.squared_gradient, loss), x):
        return ""
    for along in (gradient, rng.standard_normal(x.size)):
        u = along / (np.linalg.norm(along) or 1)
        slope, differences = gradient @ u, np.array([(loss.value(x + h * u) - here) / h for h in TEST_STEPS])
        rounding = 0.0 if differences.all() else 1e-4 * abs(here)  # values in single precision may not notice a step
        slack = np.ptp(differences) + 1e-2 * abs(slope) + rounding
        if slope < differences.min() - slack or slope > differences.max() + slack:
            return (
                f"the gradient does not belong to the value: at x = {np.array2string(x, precision=3, threshold=8)} "
                f"it gives a slope of {slope:.3g}, where the values give {np.median(differences):.3g}"
            )
    return ""
