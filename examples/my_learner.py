"""The symmetric two-point estimator, averaged over K directions: localregret evaluate my_learner.py"""

import numpy as np

NAME = "Symmetric two-point"
ORACLE = "value"


def BUDGET(K):
    return 2 * K


def tuning(constants, d, w, K):
    # Averaging K estimates cuts their variance, which allows a longer step.
    eta = K / (2 * constants.L1 * (d + K - 1))
    delta = 1 / np.sqrt(w)
    return eta, delta, K


def step(t, x, oracle, rng, memory, eta, delta, K):
    d = x.size
    g = np.zeros(d)
    for _ in range(K):
        u = rng.standard_normal(d)
        u /= np.linalg.norm(u)
        g += d * (oracle.value(x + delta * u) - oracle.value(x - delta * u)) / (2 * delta) * u
    return x - eta * g / K
