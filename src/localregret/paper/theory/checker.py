"""Checks a certificate in exact arithmetic, with no solver. docs/beyond.md proves what a valid one implies.

    python -m localregret.paper.theory.checker results/data/sharp_constant.json

With L1 = 1, the method is v_k = beta v_{k-1} + g_k and x_{k+1} = x_k - eta v_k, or for Nesterov's,
x_{k+1} = x_k - eta (g_k + beta v_k). Each vector below is a row of coefficients on v_{-1}, g_0, ..., g_n.
A certificate shows that V_0 - V_1 >= |g_0|^2, for a potential V whose values of f have weights that sum to `weight`.
"""

import json
import sys
from fractions import Fraction
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np

Matrix = Any  # a NumPy array of Fractions


def parts(
    eta: Fraction, beta: Fraction, nesterov: bool, n: int
) -> tuple[Matrix, Matrix, dict[tuple[int, int], Matrix]]:
    """The state (v_{-1}, g_0, ..., g_{n-1}), the same one round later, and Q_ij for each ordered pair of points.

    Every 1-smooth function has f_i - f_j >= Q_ij = <g_i + g_j, x_i - x_j>/2 + |g_i - g_j|^2/4 - |x_i - x_j|^2/4.
    """
    v_before, *g = basis = np.eye(n + 2, dtype=object) * Fraction(1)
    v, x = v_before, [0 * v_before]
    for k in range(n):
        v = beta * v + g[k]
        x.append(x[k] - eta * (g[k] + beta * v if nesterov else v))
    Q = {}
    for i, j in permutations(range(n + 1), 2):
        dx, dg, cross = x[i] - x[j], g[i] - g[j], np.outer(g[i] + g[j], x[i] - x[j])
        Q[i, j] = (cross + cross.T + np.outer(dg, dg) - np.outer(dx, dx)) / 4
    return basis[:-1], np.array([beta * v_before + g[0], *g[1:]]), Q


def is_positive_definite(matrix: Matrix) -> bool:
    """Gaussian elimination meets only positive pivots."""
    while len(matrix) and matrix[0, 0] > 0:
        matrix = matrix[1:, 1:] - np.outer(matrix[1:, 0], matrix[0, 1:]) / matrix[0, 0]
    return len(matrix) == 0


def is_valid(certificate: dict[str, Any]) -> bool:
    """Whether it proves that w R/T is at most its `constant` times M L1, in the limit of large w and T/w."""
    exact = np.vectorize(Fraction, otypes=[object])
    try:
        eta, beta, constant = (Fraction(certificate[key]) for key in ("eta", "beta", "constant"))
        form, multipliers = exact([certificate["form"], certificate["multipliers"]])
    except (KeyError, TypeError, ValueError, ArithmeticError):
        return False
    if form.ndim != 2 or not 2 <= len(form) == len(form.T) or not isinstance(certificate.get("nesterov"), bool):
        return False
    now, later, Q = parts(eta, beta, certificate["nesterov"], len(form) - 1)
    # Since f_i - f_j is j - i drops of one round each, this is the sum of the potential's weights.
    weight = sum(multipliers[i, j] * (j - i) for i, j in Q)
    slack = now.T @ form @ now - later.T @ form @ later + sum(multipliers[pair] * Q[pair] for pair in Q)
    slack[1, 1] -= 1  # |g_0|^2
    is_in_range = 0 <= beta < 1 and (multipliers >= 0).all() and 0 <= 2 * weight <= constant
    return bool(is_in_range and is_positive_definite(slack + slack.T))


if __name__ == "__main__":
    stored = json.loads(Path(sys.argv[1]).read_bytes()).get("certificates") or sys.exit("The file has no certificates.")
    answers = [is_valid(each) for each in stored]
    for each, valid in zip(stored, answers, strict=True):
        method = {key: each.get(key) for key in ("eta", "beta", "nesterov", "constant")}
        print("valid  " if valid else "INVALID", method)
    sys.exit(0 if all(answers) else 1)
