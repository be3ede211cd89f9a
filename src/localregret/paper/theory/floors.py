"""Our explicit lower bounds on E R / T, proved in docs/bounds.md."""

import math

from localregret.engine.constants import Constants


def chain_length(c: Constants, span: int, sigma: float) -> int:
    """The length of a sine chain that no linear-span learner finishes in `span` rounds.

    With exact gradients that is certain; with gated ones it has probability at least 1/2.
    """
    return span if sigma == 0 else math.ceil(math.sqrt(span * c.M * c.L1 / 7) / sigma)


def chain_gradient(c: Constants, length: int) -> float:
    """The least |grad f|^2 on a chain whose last coordinate is still 0."""
    return 2 * c.M * c.L1 / (189 * length)


def fixed_chain(c: Constants, w: int, T: int, sigma: float) -> float:
    """Theorem 1: every linear-span learner, on one chain for all T rounds."""
    return _expected_gradient(c, T, sigma) * (T - w + 1) / T


def restarted_chain(c: Constants, w: int, T: int, sigma: float) -> float:
    """Corollary 1: every linear-span learner, on a fresh chain every w rounds."""
    return _expected_gradient(c, w, sigma) * (w / 3) * (T // w) / T


def _expected_gradient(c: Constants, span: int, sigma: float) -> float:
    unfinished = 1.0 if sigma == 0 else 0.5
    return unfinished * chain_gradient(c, chain_length(c, span, sigma))


def random_phases(amplitude: float, wavenumber: float, w: int) -> float:
    """Every learner, whatever its oracle, on a wave whose phase is drawn afresh each round."""
    return (amplitude * wavenumber / w) ** 2 / 2
