"""The symmetric two-point estimator, averaged over K directions: localregret evaluate my_learner.py"""

import numpy as np

NAME = "Symmetric two-point"
ORACLE = "value"  # zeroth-order feedback


def BUDGET(K):
    """The number of queries per round."""
    return 2 * K


def tuning(constants, d, w, K):
    """Return the last three arguments of `step`: the step size, the smoothing radius and K."""
    # Averaging K estimates cuts their variance, which allows a larger step size.
    eta = K / (2 * constants.L1 * (d + K - 1))
    delta = 1 / np.sqrt(w)
    return eta, delta, K


def step(t, x, oracle, rng, memory, eta, delta, K):
    """Return the next point, given the point x of round t."""
    d = x.size
    g = np.zeros(d)
    for _ in range(K):
        u = rng.standard_normal(d)
        u /= np.linalg.norm(u)
        g += d * (oracle.value(x + delta * u) - oracle.value(x - delta * u)) / (2 * delta) * u
    return x - eta * g / K
