"""OGD's exact bound, the zigzag, and the certificates with their checker."""

import itertools
import json
import math
from fractions import Fraction

import numpy as np
import pytest
from helpers import run
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize

import localregret as lr
from localregret.engine.constants import UNIT
from localregret.experiments.zigzag import Zigzag, least_bound, smoothness_violation
from localregret.learners.momentum import Momentum
from localregret.paper.shared.certificates import Certify, find_certificate
from localregret.paper.theory import bounds, checker

# For OGD at step 1. Q_01 = (2|g_0|^2 + |g_1|^2)/4, so the slack is a diagonal matrix:
# the form's 1/1000 for v, 27/20 * 1/2 + 33/100 - 1/1000 - 1 for g_0, and 27/20 * 1/4 - 33/100 for g_1.
BY_HAND = {
    "eta": "1",
    "beta": "0",
    "nesterov": False,
    "constant": "27/10",
    "form": [["1/1000", "0"], ["0", "33/100"]],
    "multipliers": [["0", "27/20"], ["0", "0"]],
}


def test_the_constant_at_known_steps():
    found = [bounds.ogd_constant(h) for h in (0.5, 1, 2 / math.sqrt(3), 1.5, 2)]
    assert found == pytest.approx([32 / 7, 8 / 3, 1.5 * math.sqrt(3), 64 / 21, math.inf])


@pytest.mark.parametrize(("eta", "c"), [(0.1, 1.11), (0.5, 2.625)])
def test_the_finite_bound_is_the_larger_root(eta, c):
    P = math.sqrt(bounds.sharp_ogd(lr.Constants(M=2, L0=5, L1=3), 7, eta))
    assert c * P**2 - 4 * 3 * eta * 5 * P / 7 == pytest.approx(8 * 2 * 3 / 7)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(eta=st.floats(0.2, 1.9), w=st.integers(24, 200), windows=st.integers(1, 6), k=st.floats(0.1, 1))
def test_the_finite_bound_holds_from_round_one(eta, w, windows, k):
    T, learner = windows * w, lr.OGD(eta)
    assert (bound := bounds.sharp_ogd(UNIT, w, eta)) < 1
    for stream in (lr.staircase(learner, window=w, rounds=T), lr.stiff_wave(2, w, k), lr.ChasingWave(1, [k])):
        assert lr.play(learner, stream, window=w, rounds=T).regret / T <= bound


def zigzag(learner, w, step):
    any_slope = lr.Constants(1, math.sqrt(2), 1)
    return Zigzag(learner, dim=2, window=w, rounds=3 * w, burn_in=2 * w, constants=any_slope, step=step)


@pytest.mark.parametrize("h", [1, 1.2, 1.7, 1.99])
def test_the_zigzag_meets_the_lemma_for_its_own_step_only(h):
    (own,), (other,) = (zigzag(lr.OGD(eta), 64, h).run(0) for eta in (h, 0.9 * h))
    assert own["violation"] < 1e-9 < other["violation"]
    assert 0.5 / 64 < own["rate"] <= bounds.sharp_ogd(lr.Constants(1, math.sqrt(2), 1), 64, h)


@pytest.mark.parametrize("w", [1, 5])
@pytest.mark.parametrize("h", [Fraction(h) for h in ("1.01", "1.5", "1.74", "1.99")], ids=str)
def test_the_zigzags_start_meets_the_lemma_in_exact_arithmetic(h, w):
    """z is in units of a, so that every number is rational."""
    beta = [h / 2 * (1 - ((2 + h) / 4) ** max(0, t - w - 1)) for t in range(32)]
    rounds, z, y = [], 0, 0
    for t in range(1, 31):
        u, step = (-1) ** t * (beta[t] + beta[t + 1]) / 2, h * min(t, w) / w
        rounds.append((z, y, u))
        z, y = z + step, y - step * u
    for (z, y, u), (z2, y2, u2) in itertools.combinations(rounds, 2):
        assert 2 * abs((u + u2) * (y - y2)) + (u - u2) ** 2 <= (1 - h**2 / 4) * (z - z2) ** 2 + (y - y2) ** 2
    game = Zigzag(lr.OGD(float(h)), dim=2, window=w, rounds=30, step=float(h))
    assert game.unit_gradients()[:, 1] == pytest.approx([float(u) for *_, u in rounds])


@pytest.mark.parametrize("h", [1.1, 1.9])
def test_the_zigzags_regret_tends_to_its_closed_form(h):
    game = Zigzag(lr.OGD(h), dim=2, window=8, rounds=1000, burn_in=900, step=h)
    assert game.measure(0)["rate"] == pytest.approx(8 / (7 * (4 * h - h**3) + 4))


def test_the_lemmas_conditions_on_a_parabola():
    x = np.array([[0.0], [1.0], [3.0]])
    assert smoothness_violation(x, x, x[:, 0] ** 2 / 2, 3) == 0
    assert smoothness_violation(x, 2 * x, x[:, 0] ** 2, 2) == 3  # (4 - 1) * 2^2/4, from the longer gap
    assert smoothness_violation(x, x, np.array([0, 0.25, 4.25]), 2) == 0.25
    assert [least_bound(x, x[:, 0] ** 2 / 2, w) for w in (1, 3)] == [4.5, 4.5]


def test_with_a_largest_slope_the_lemma_asks_for_room_to_climb():
    """Between two flat points 4 apart, a 1-smooth loss climbs at most 4. With slopes up to 1 it is 1/2 + 2 + 1/2."""
    x, flat = np.array([[0.0], [4.0]]), np.zeros((2, 1))
    for L0, most in ((math.inf, 4), (2, 4), (1, 3)):
        excess = [smoothness_violation(x, flat, np.array([0, climb]), 2, L0) for climb in (most, most + 0.25)]
        assert excess == [0, 0.25]


def test_the_lemmas_losses_exist_and_lead_ogd_along_the_zigzag():
    """The lemma's convex envelope, by duality: f(y) is the largest z under some concave quadratics of the gradient."""
    w, h = 8, 1.5
    game = zigzag(lr.OGD(h), w, h)
    g = game.unit_gradients()
    g /= math.sqrt(least_bound(g, game.path(g)[1], w))
    x, values = game.path(g)

    def loss(i, y):
        xs, gs, fs = (column[i - 1 : i - 1 + w] for column in (x, g, values))
        room = (gs**2).sum(axis=1) / 2
        fs = fs - ((fs + room).max() + (fs - room).min()) / 2
        upper, slopes = fs + (gs * (y - xs)).sum(axis=1) + ((y - xs) ** 2).sum(axis=1) / 2, gs + y - xs

        def slack(p):
            return np.append(upper - ((p[1:] - slopes) ** 2).sum(axis=1) / 4, 1 - p[1:] @ p[1:] / 2) - p[0]

        found = minimize(lambda p: -p[0], [-2, 0, 0], constraints={"type": "ineq", "fun": slack}, tol=1e-14).x
        return found[0], found[1:]

    for t in (4, 12, 17, 22):
        gradient = sum(loss(i, x[t - 1])[1] for i in range(max(1, t - w + 1), t + 1)) / w
        assert x[t - 1] - h * gradient == pytest.approx(x[t], abs=1e-3)
    points = x[17] + np.random.default_rng(0).standard_normal((12, 2)) * np.geomspace(0.1, 9, 12)[:, None]
    heights, gradients = map(np.array, zip(*(loss(15, y) for y in points), strict=True))
    assert abs(heights).max() <= 1 + 1e-6 and smoothness_violation(points, gradients, heights, 12) < 1e-3


def test_the_checker_accepts_a_certificate_made_by_hand_and_no_forgery():
    assert checker.is_valid(BY_HAND)
    for change in (
        {"constant": "269/100"},
        {"eta": "1/2"},
        {"eta": None},
        {"constant": math.inf},
        {"nesterov": "false"},
        {"form": [["1"]]},
        {"form": [], "multipliers": []},
        {"beta": "1/2"},
        {"form": [["0", "0"], ["0", "33/100"]]},
        {"form": [["1/1000", "0"], ["0", "34/100"]]},
        {"form": [["1/1000", "1/10"], ["0", "33/100"]]},
        {"multipliers": [["0", "133/100"], ["0", "0"]]},
        {"multipliers": [["0", "27/20"], ["-1/1000000", "0"]], "constant": "3"},
    ):
        assert not checker.is_valid(BY_HAND | change), change


@pytest.mark.parametrize(
    ("eta", "beta", "is_in_range"), [("1/2", "1/10", True), ("1/2", "-1/10", False), ("-1/2", "3/2", False)]
)
def test_the_checker_refuses_momentum_outside_0_to_1_even_if_the_potential_falls(eta, beta, is_in_range):
    """The proof also needs the potential to be bounded, which it shows only in that range."""
    certificate = find_certificate(Fraction(eta), Fraction(beta), nesterov=False)
    assert certificate and checker.is_valid(certificate) == is_in_range


def test_exact_elimination_agrees_with_eigenvalues():
    rng, answers = np.random.default_rng(0), []
    for _ in range(100):
        root = rng.integers(-3, 4, (4, 4))
        matrix = root @ root.T - Fraction(1, 3) * np.eye(4, dtype=object)
        answers.append(checker.is_positive_definite(matrix))
        assert answers[-1] == (np.linalg.eigvalsh(matrix.astype(float)).min() > 0)
    assert 20 < sum(answers) < 80


@pytest.mark.parametrize("nesterov", [False, True])
def test_the_checkers_inequalities_are_those_of_the_real_learner(nesterov):
    """On a parabola of curvature 1, every pair of points has f_i - f_j = Q_ij."""
    bowl = lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=1)
    x = lr.play(Momentum(0.3, 0.6, nesterov), bowl, window=1, rounds=5, start=[1], keep_iterates=True).iterates[:, 0]
    now, later, Q = checker.parts(Fraction(3, 10), Fraction(3, 5), nesterov, 3)
    basis = x  # seen from round 2: the momentum is the first gradient, and each gradient equals its point
    for (i, j), matrix in Q.items():
        assert basis @ matrix.astype(float) @ basis == pytest.approx((x[i + 1] ** 2 - x[j + 1] ** 2) / 2)
    assert now.astype(float) @ basis == pytest.approx(x[:4])
    assert later.astype(float) @ basis == pytest.approx([0.6 * x[0] + x[1], *x[2:]])


@pytest.mark.parametrize(("eta", "exact"), [("1/2", 32 / 7), ("3/2", 64 / 21)])
def test_the_solver_certifies_ogds_constant(eta, exact):
    certificate = find_certificate(Fraction(eta), Fraction(0), nesterov=False)
    assert checker.is_valid(certificate) and exact < Fraction(certificate["constant"]) < 1.0002 * exact


def test_a_little_momentum_is_certified_below_ogds_best():
    certificate = find_certificate(Fraction(5733, 5000), Fraction(1, 50), nesterov=False)
    assert checker.is_valid(certificate) and Fraction(certificate["constant"]) ** 2 < Fraction(27, 4)


def test_an_unstable_method_gets_no_certificate():
    (row,) = Certify(lr.OGD(2.5)).run(0)
    assert (row["found"], row["certificate"]) == (0, "")


def test_the_checkers_command_fails_on_a_forgery_and_loads_no_solver(tmp_path):
    command = ("python", "-X", "importtime", "-m", checker.__name__, "stored.json")
    for constant, status in (("27/10", 0), ("2", 1)):
        (tmp_path / "stored.json").write_text(json.dumps({"certificates": [BY_HAND | {"constant": constant}]}))
        done = run(tmp_path, *command, status=status)
        assert ("INVALID" in done.stdout) == bool(status) and "cvxpy" not in done.stderr
