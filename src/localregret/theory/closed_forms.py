"""Regret per round in the steady state, derived in docs/instances.md, and the estimators' mean."""

import math


def wave_height(amplitude: float, frequency: float, w: int) -> float:
    """The height of a travelling wave after averaging over a full window."""
    return amplitude * math.sin(w * frequency / 2) / (w * math.sin(frequency / 2))


def riding(frequency: float, wavenumber: float, mean_step: float) -> float:
    """A learner that has locked on to a travelling wave."""
    return (frequency / (wavenumber * mean_step)) ** 2


def noisy_well(L1: float, eta: float, sigma: float) -> float:
    """OGD with noisy gradients, at the bottom of the well."""
    return eta * L1 * sigma**2 / (2 - eta * L1)


def two_point_well(L1: float, d: int, eta: float, delta: float, drift: float = 0.0) -> float:
    """LoopOGD on the well, or SkipOGD, between whose two values the loss moves by `drift`."""
    return eta * L1 * d**2 * ((L1 * delta / 2) ** 2 + (drift / delta) ** 2) / (2 - eta * L1 * d)


def residual_well(L1: float, d: int, eta: float, delta: float, drift: float) -> float:
    """Residual OGD on the well, for small steps. Its two probes rise equally, which leaves the drift."""
    return eta * L1 * (d * drift / delta) ** 2 / 2


def one_point_well(L1: float, d: int, eta: float, delta: float, depth: float, blink: float) -> float:
    """One-point OGD on the well, in the limit of small delta and small noise."""
    return eta * L1 * d**2 * (depth**2 + blink**2 / 3) / (2 * delta**2)


def ball_damping(d: int, radius: float) -> float:
    """What averaging over a ball of this radius multiplies cos(x_1) by: sin(r)/r when d = 1."""
    from scipy.special import hyp0f1  # slow to import, and few jobs need it

    return float(hyp0f1(d / 2 + 1, -(radius**2) / 4))


def sphere_damping(d: int, radius: float) -> float:
    """The same for the sphere: cos(r) when d = 1."""
    return ball_damping(d - 2, radius)
