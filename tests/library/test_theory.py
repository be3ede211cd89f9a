"""The bounds against the corollaries' closed forms in docs/bounds.md, and against runs."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import localregret as lr
from localregret.experiments.search import GAME_GENES, MAX_TERMS, TERM_GENES, decode
from localregret.paper.methods import BY_THEOREM
from localregret.paper.shared.games import guarantees, on_matched_wave, on_well
from localregret.paper.theory import bounds, closed_forms, floors, printed
from localregret.paper.theory.symbols import total

M, L0, L1, D, W = 3.0, 2.0, 5.0, 4, 4096
C = lr.Constants(M, L0, L1)
COROLLARIES = [
    16 * L1 * M / (3 * W),
    (24 * L1 * D * M + D / 3 * (L1 / 2 + 2 * M) ** 2 + (L1**2 + (L1 + 2 * L0 / 64) ** 2) / 3) / W,
    16 * L1 * D * M / W + (8 * L0**2 + (1 / 4 + 1 / D) * L1**2) / W**2,
    (4 * D * M + L1**2 + L1 * D * M**2) / 16,
    D / 64 * (12 * M * L0 + 3 * L1 / (4 * L0) * (2 * M / 64 + math.sqrt(2) * L0) ** 2) + L1**2 / W,
]


@pytest.mark.parametrize(("method", "expected"), list(zip(BY_THEOREM.values(), COROLLARIES, strict=True)))
def test_each_theorem_gives_its_corollary(method, expected):
    game = lr.Play(method.tuned(C, D, W), lr.BlinkingWell(D), window=W, rounds=W, constants=C)
    assert guarantees(game)["bound"] == pytest.approx(expected)


def test_the_printed_bounds_give_the_totals_worked_out_for_the_errata():
    assert printed.theorem_5(lr.Constants(1, 1, 1), 1, 100, 20000, 1, 0.05) * 20000 == pytest.approx(1704)
    tall = lr.Constants(1000, 1000, 1000)
    assert printed.theorem_6(tall, 1, 1000, 10000, 1e-5, math.pi) * 10000 == pytest.approx(4.80e9, rel=1e-3)


def test_floors():
    assert floors.restarted_chain(C, 10, 35, 0) * 35 == pytest.approx(2 / 567 * M * L1 * 3)
    assert floors.fixed_chain(C, 10, 70, 2) * 70 == pytest.approx(61 * M * L1 / (189 * 7))  # n = ceil(sqrt(150)/2)


def test_a_step_outside_a_proof_has_no_bound():
    too_far = [bounds.theorem_2(C, W, 0.4), bounds.theorem_3(C, D, W, 0.06, 1), bounds.theorem_6(C, D, W, 0.2, 1)]
    assert all(sum(terms.values()) == math.inf for terms in too_far)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(1, 50), st.integers(1, 10**6), st.floats(1e-4, 10), st.floats(0, 2))
def test_our_bounds_imply_the_printed_ones(d, w, delta, slope):
    slack = 1 + 1e-12
    assert bounds.lemma_1(C, d, w, delta, slope) <= slack * printed.lemma_1(C, d, w, delta, slope)
    assert bounds.lemma_2(C, d, delta, slope) <= slack * printed.lemma_2(C, d, delta, slope)
    assert sum(bounds.theorem_3(C, d, w, 1 / (3 * L1 * d), delta).values()) <= printed.theorem_3(C, d, w, w, delta)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(2, 6), st.integers(0, 2**32))
def test_bounds_hold_on_random_games(theorem, seed):
    method = BY_THEOREM[theorem]
    game = decode(method.learner, np.random.default_rng(seed).random(GAME_GENES + MAX_TERMS * TERM_GENES))
    assert np.mean([game.measure(run)["regret"] for run in range(4)]) <= total(method.bound, game)


def test_ogd_rides_the_matched_wave_at_eight_tenths_of_its_steepest_slope():
    cell = on_matched_wave(lr.OGD(0.5), 3, 1024)
    by_hand = 0.8 * math.pi / 1024 * (2 / math.pi) / 0.5
    assert cell.references["closed_form"] == pytest.approx(by_hand, rel=1e-5)
    assert cell.experiment.measure(0)["rate"] == pytest.approx(by_hand, rel=2e-3)


@pytest.mark.parametrize("learner", [lr.SkipOGD(0.1, 0.02), lr.LoopOGD(0.1, 0.02, 1), lr.ResidualOGD(0.002, 0.02)])
def test_closed_forms_on_the_well(learner):
    cell = on_well(learner, 2, 2**14)
    measured = np.mean([cell.experiment.measure(seed)["rate"] for seed in range(16)])
    assert measured == pytest.approx(cell.references["closed_form"], rel=0.06)


def test_damping():
    assert closed_forms.ball_damping(1, 2) == pytest.approx(math.sin(2) / 2)
    assert closed_forms.sphere_damping(1, 2) == pytest.approx(math.cos(2))
    assert closed_forms.sphere_damping(3, 2) == pytest.approx(math.sin(2) / 2)
