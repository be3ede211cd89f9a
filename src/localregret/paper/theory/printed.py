"""The bounds as the paper's appendix prints them, slips included (docs/errata.md).

Regret bounds are divided by T, to stand beside those of `bounds`.
"""

import math

from localregret.engine.constants import Constants


def theorem_2(c: Constants, w: int, T: int, eta: float, sigma: float = 0.0) -> float:
    """The display after (20)."""
    return 4 * c.M / eta * (1 / T + 1 / w) + 2 * eta * c.L1 * sigma**2


def theorem_3(c: Constants, d: int, w: int, T: int, delta: float) -> float:
    """The last line of (43), for eta = 1/(3 L1 d)."""
    step = 24 * c.L1 * d * c.M * (1 / T + 1 / w)
    return step + 8 * d * (c.M / (w * delta)) ** 2 + (2 * d / 3 + 2) * (c.L1 * delta) ** 2 + (c.L0 / w) ** 2


def theorem_4(c: Constants, d: int, w: int, T: int, delta: float, K: int) -> float:
    """The last line of (51), for eta = 1/(2 L1 d)."""
    return 16 * c.M * c.L1 * d * (1 / T + 1 / (w * K)) + 8 * (c.L0 / w) ** 2 + (d + 4) * (c.L1 * delta) ** 2


def theorem_5(c: Constants, d: int, w: int, T: int, eta: float, delta: float) -> float:
    """(26), whose variance term lacks its factor T (B10)."""
    variance = 2 * c.L1 * eta * (d * c.M / delta) ** 2 / T
    return 4 * c.M / eta * (1 / T + 1 / w) + variance + 2 * (c.L1 * delta) ** 2


def theorem_5_restored(c: Constants, d: int, w: int, T: int, eta: float, delta: float) -> float:
    """(26) with the factor T that its second line has."""
    return 4 * c.M / eta * (1 / T + 1 / w) + 2 * c.L1 * eta * (d * c.M / delta) ** 2 + 2 * (c.L1 * delta) ** 2


def theorem_6(c: Constants, d: int, w: int, T: int, eta: float, delta: float) -> float:
    """The display after (34), which has L1 for L1^2 (B11) and 2M for 4M (B15)."""
    variance = 24 * (c.M / (w * delta)) ** 2 + 24 * c.L0**2 + 2 * (c.M / delta) ** 2 / T
    return 2 * c.M / eta * (1 / T + 1 / w) + 2 * c.L1 * delta**2 + c.L1 * eta * d**2 * variance


def lemma_1(c: Constants, d: int, w: int, delta: float, slope: float) -> float:
    """(9)."""
    return 3 * d * slope**2 + 12 * (c.M * d / (w * delta)) ** 2 + (c.L1 * d * delta) ** 2


def lemma_2(c: Constants, d: int, delta: float, slope: float) -> float:
    """(11)."""
    return 2 * d * slope**2 + (c.L1 * d * delta) ** 2 / 2


def lemma_3_recursion(c: Constants, d: int, w: int, eta: float, delta: float) -> tuple[float, float]:
    """The gain and offset with which (27) reads |g_t|^2 <= gain^2 |g_{t-1}|^2 + offset^2."""
    return math.sqrt(3) * d * eta * c.L0 / delta, math.sqrt(12) * d * math.hypot(c.M / (w * delta), c.L0)


def lemma_3(c: Constants, d: int, w: int, eta: float, delta: float) -> float:
    """The fixed point of the recursion (27), which bounds every round as g_0 = 0."""
    gain, offset = lemma_3_recursion(c, d, w, eta, delta)
    return offset**2 / (1 - gain**2) if gain < 1 else math.inf
