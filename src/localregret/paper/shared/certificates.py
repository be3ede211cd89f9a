"""Finding certificates with a semidefinite programme. Nothing here is trusted: theory/checker.py judges them."""

import json
import math
import warnings
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from localregret.errors import InputError
from localregret.experiments.cell import Experiment, Row
from localregret.learners.momentum import Momentum
from localregret.learners.ogd import OGD
from localregret.paper.theory.checker import parts

# The potential looks this many rounds ahead.
LOOK_AHEAD = 3
# A certificate gives up this share of its constant, for room to round its entries to DIGITS decimals.
GIVEN_UP, DIGITS = 1e-4, 10
LEAST_ROOM = 1e-8


@dataclass(frozen=True)
class Certify(Experiment):
    """It measures whether a certificate was `found`, its constant as `certified`, and the `certificate` as JSON."""

    learner: OGD | Momentum

    def __post_init__(self) -> None:
        if self.method["beta"] >= 1:
            raise InputError("beta must be below 1")

    @property
    def method(self) -> dict[str, Any]:
        return {"beta": 0.0, "nesterov": False} | vars(self.learner)

    def describe(self) -> Row:
        return {"learner": self.learner.name, "eta": self.learner.eta}

    def run(self, seed: int) -> list[Row]:
        eta, beta = (Fraction(self.method[key]).limit_denominator(10**6) for key in ("eta", "beta"))
        certificate = find_certificate(eta, beta, self.method["nesterov"])
        constant = float(Fraction(certificate["constant"])) if certificate else math.nan
        text = json.dumps(certificate) if certificate else ""
        return [{"found": float(bool(text)), "certified": constant, "certificate": text, "deterministic": True}]


def find_certificate(eta: Fraction, beta: Fraction, nesterov: bool) -> dict[str, Any] | None:
    """First find the least constant. Then, at a slightly larger one, find the certificate with the most room."""
    import cvxpy  # slow to import, and planning never needs it

    now, later, Q = parts(eta, beta, nesterov, LOOK_AHEAD)
    now, later, size = now.astype(float), later.astype(float), LOOK_AHEAD + 1
    form, multipliers = cvxpy.Variable((size, size), symmetric=True), cvxpy.Variable((size, size), nonneg=True)
    slack = now.T @ form @ now - later.T @ form @ later - np.outer(now[1], now[1])
    # One product for the sum over pairs, since CVXPY takes longer to read many terms than to solve.
    (i, j), stacked = np.transpose(list(Q)), np.array([Q[pair].ravel() for pair in Q], float)
    slack += cvxpy.reshape(multipliers[i, j] @ stacked, slack.shape, order="C")
    constant, room = 2 * multipliers[i, j] @ (j - i), cvxpy.Variable()

    def solved(objective: Any, *constraints: Any) -> bool:
        problem = cvxpy.Problem(objective, [cvxpy.diag(multipliers) == 0, *constraints])
        try:
            with warnings.catch_warnings(action="ignore"):  # an inexact answer is fine, if the checker accepts it
                problem.solve(cvxpy.CLARABEL)
        except cvxpy.SolverError:
            return False
        return problem.status in (cvxpy.OPTIMAL, cvxpy.OPTIMAL_INACCURATE)

    if not solved(cvxpy.Minimize(constant), slack >> 0):
        return None
    claimed = Fraction(f"{constant.value * (1 + GIVEN_UP):.6g}")
    has_room = slack >> room * np.eye(size + 1), constant + room <= float(claimed)
    if not solved(cvxpy.Maximize(room), *has_room) or room.value < LEAST_ROOM:
        return None

    def rounded(matrix: Any) -> list[list[str]]:
        return [[str(round(Fraction(entry), DIGITS)) for entry in row] for row in matrix.value]

    method = {"eta": str(eta), "beta": str(beta), "nesterov": nesterov, "constant": str(claimed)}
    return method | {"form": rounded(form), "multipliers": rounded(multipliers)}
