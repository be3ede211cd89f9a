"""The residual estimator's bound and floor, and the egg box with its floor and its Kalman learner."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import localregret as lr
from localregret.engine.constants import UNIT
from localregret.engine.play import RunningGame
from localregret.learners.kalman import Kalman
from localregret.paper.shared.feedback import retuned_one_point, retuned_residual
from localregret.paper.theory import bounds, lower_bounds
from localregret.streams.bump import HiddenBump
from localregret.streams.egg_box import RandomEggBox


def test_the_better_tunings_and_the_residual_bound_by_hand():
    assert vars(retuned_residual(lr.Constants(1, 5, 1), 2, 1000)) == pytest.approx({"eta": 1 / 300, "delta": 0.1})
    assert vars(retuned_one_point(8, 512)) == pytest.approx({"eta": 1 / 256, "delta": math.sqrt(0.5)})
    # kappa = 1/2, gamma = 0.96 and b = 0.3 + 0.4
    found = bounds.residual_by_slope(lr.Constants(M=2, L0=5, L1=3), d=2, w=100, eta=0.005, delta=0.1)
    assert found == pytest.approx((16 + 0.09 + 0.96 * 2 * 0.49 / 4) / 0.04)
    assert (
        bounds.residual_by_slope(UNIT, 2, 100, 0.1, 0.1) == bounds.residual_by_slope(UNIT, 2, 100, 0.1, 9) == math.inf
    )


@pytest.mark.filterwarnings("ignore:the learner never left")
@settings(max_examples=60, derandomize=True, deadline=None)
@given(d=st.integers(1, 4), half=st.integers(1, 200), gain=st.floats(-5, 5), radius=st.floats(-9, 2))
def test_the_residual_estimator_pays_both_floors_on_every_path(d, half, gain, radius):
    w, kappa, delta = 2 * half, 2**gain, 2**radius
    T, learner = 4 * w, lr.ResidualOGD(kappa * delta / d, delta)
    wave = lr.stiff_wave(d, w, lower_bounds.slow_wavenumber(w, kappa, delta))
    for stream, floor in (
        (HiddenBump(d, min(delta, 1)), lower_bounds.hidden_bump(w, T, delta)),
        (wave, lower_bounds.slow_wave(w, T, kappa, delta)),
    ):
        assert UNIT.covers(stream.constants)
        assert floor <= lr.play(learner, stream, window=w, rounds=T, seed=half).regret / T <= 8 * floor


def test_the_floors_by_hand():
    assert [lower_bounds.staircase(lr.Constants(2, 5, 3), 4, n) for n in (1, 2)] == [3, 1.5]
    assert lower_bounds.staircase(lr.Constants(2, 0.5, 3), 4) == 0.25
    assert lower_bounds.hidden_bump(5, 8, 0.5) == pytest.approx((3 - 2 * math.sqrt(2)) / 8)
    assert [lower_bounds.slow_wavenumber(*a) for a in ((2, 0.1, 0.1), (2, 2, 0.1), (400, 0.5, 0.5))] == [
        1,
        1 / 16,
        1 / 20,
    ]
    assert [lower_bounds.slow_wave(w, 14, 2, 0.1) for w in (4, 5)] == pytest.approx([8 / 14 / (16 * math.pi) ** 2, 0])
    lost = math.sqrt(24 * math.exp(-12.5))
    expected = ((1 - lost) / 100 + (6 / 8 - lost) * 4 / 100) * 5 / 11 / 25
    assert lower_bounds.egg_box(RandomEggBox(8, 2), w=10, T=11, values=2) == pytest.approx(expected)


@pytest.mark.parametrize("d", [2, 64, 1024, 10**6])
def test_redrawing_costs_at_most_half_of_the_simple_floor(d):
    boxes = RandomEggBox(d, min(64, d // 2))
    assert lower_bounds.egg_box(boxes, 64, 128, 1) >= (boxes.period / (64 * boxes.r)) ** 2 / 12


@pytest.mark.parametrize(("w", "period"), [(1, 1), (4, 2), (7, 3), (3, 5)])
def test_the_window_of_egg_boxes_is_the_mean_of_its_losses(w, period):
    pairs = np.random.default_rng(1).standard_normal((30, 4, 2))
    loss, x = RandomEggBox(4, period).open(w, np.random.default_rng(1)), np.array([0.3, -1, 2, 0.7])
    for t in range(1, 30):
        loss.advance(t, x)
        a, b = sum(pairs[(i - 1) // period] for i in range(max(1, t - w + 1), t + 1)).T / w
        assert loss.value(x) == pytest.approx((a @ np.cos(2 * x) + b @ np.sin(2 * x)) / 20)


def test_a_pair_that_is_too_long_is_drawn_again():
    loss = RandomEggBox(500, 1).open(1, np.random.default_rng(0))._replace(r=0.5)
    loss.advance(1, np.zeros(500))
    assert 0.95 < np.hypot(*loss.mean).max() <= 1


def test_the_kalman_learner_is_least_squares_on_all_that_it_saw():
    """The unknowns are each period's change a round. The posterior mean is the shortest vector that fits the values."""
    d, period, rounds = 3, 2, 6
    game = RunningGame(Kalman(period), RandomEggBox(d, period), window=4, rounds=rounds, compiled=False)
    design, values = [], []
    for t in range(1, rounds + 1):
        game.play_to(t)
        weights = np.clip(t - period * np.arange(rounds // period), 0, period)
        design.append(np.kron(weights, game.state.features[: 2 * d]))
        values.append(game.loss.value(game.state.probe))
    changes = np.linalg.lstsq(np.array(design), values)[0].reshape(-1, 2 * d)
    assert game.state.mean == pytest.approx([*weights[:-1] @ changes[:-1], *changes[-1]])
    a, b = (weights @ changes + changes[-1]).reshape(2, d)
    phase = math.sqrt(d) * game.state.x
    assert a * np.cos(phase) + b * np.sin(phase) == pytest.approx(-np.hypot(a, b))
