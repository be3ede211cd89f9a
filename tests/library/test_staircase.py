"""The staircase against a slow and obvious version of it, and against hand calculations."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import cumulative_trapezoid

import localregret as lr
from localregret.engine.play import RunningGame
from localregret.learners.adam import Adam
from localregret.learners.momentum import Momentum
from localregret.streams import script
from localregret.streams.script import Trail
from localregret.streams.staircase import Staircase

GRID = np.linspace(-6, 6, 24001)


def obvious_loss(points, slope):
    """Its slopes and values on GRID, from the definition."""
    slopes = -np.maximum(0, slope - abs(GRID[:, None] - points).min(axis=1))
    values = cumulative_trapezoid(slopes, GRID, initial=0)
    return slopes, values - values[-1] / 2


@pytest.mark.filterwarnings("ignore:this staircase is for")
@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    rounds=st.lists(st.lists(st.integers(-16, 16), min_size=1, max_size=3), min_size=4, max_size=9),
    w=st.integers(1, 4),
    played_window=st.integers(1, 7),
    slope=st.sampled_from([0.1, 0.5, 1.3]),
)
def test_any_window_of_any_trail_matches_the_definition(rounds, w, played_window, slope):
    """The trails turn back and repeat points."""
    points, when = np.array([(x / 4, t) for t, xs in enumerate(rounds, 1) for x in xs]).T
    stairs = Staircase.along(Trail(points[:, None], when.astype(int)), slope, dim=1, window=w)
    losses = [obvious_loss(points[(i <= when) & (when < i + w)], slope) for i in range(1, len(rounds) + 1)]
    assert pytest.approx(max(values[0] for _, values in losses), abs=1e-6) == stairs.constants.M
    loss = stairs.open(played_window, None)
    for t in range(1, len(rounds) + 1):
        loss.advance(t, GRID[:1])
        slopes, values = sum(map(np.array, losses[max(0, t - played_window) : t]), np.zeros((2, 24001))) / played_window
        for k in range(0, len(GRID), 1375):
            x = GRID[k : k + 1]
            assert (loss.slope_at(x), loss.value(x)) == pytest.approx((slopes[k], values[k]), abs=1e-6)


def steady_regret_per_window(learner, w, dim=1, start=None):
    stairs = lr.staircase(learner, window=w, rounds=5 * w, dim=dim, start=start)
    assert lr.Constants(1, math.sqrt(2), 1).covers(stairs.constants)
    game = RunningGame(learner, stairs, window=w, rounds=5 * w, start=start)
    early = game.play_to(w)
    return (game.play_to(5 * w) - early) / 4


@pytest.mark.parametrize(("eta", "w", "expected"), [(0.5, 16, 512 / 121), (1, 16, 128 / 49), (3, 16, 2), (0.5, 1, 2)])
def test_ogd_pays_what_its_gaps_allow(eta, w, expected):
    """At step 1/2, each of 15 gaps falls by 7/16 and the ends by 1. So the squared slope is 2/(121/16)."""
    assert steady_regret_per_window(lr.OGD(eta), w) == pytest.approx(expected, rel=1e-8)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(eta=st.floats(0.01, 3), beta=st.floats(0, 0.99), nesterov=st.booleans(), w=st.integers(1, 60))
def test_no_momentum_escapes_the_floor(eta, beta, nesterov, w):
    assert steady_regret_per_window(Momentum(eta, beta, nesterov), w, dim=2, start=[-3, 1]) >= 2 - 1e-9


def test_a_long_replay_stays_on_its_points():
    assert steady_regret_per_window(Momentum(0.5, 1 - 2048**-0.5), 2048) == pytest.approx(2, rel=1e-9)


def test_a_learner_that_never_moves_meets_the_steepest_slope_allowed():
    assert steady_regret_per_window(lr.Frozen(), 8) == 8


def test_the_double_loop_pays_only_its_threshold():
    assert steady_regret_per_window(lr.DoubleLoop(1, 1 / 256, 10**7), 4) == pytest.approx(4 / 256**2, rel=1e-6)


CALLS = []


def looks_elsewhere(t, x, oracle, rng, memory):
    CALLS.append(t)  # Numba cannot compile this
    return x - 9 * oracle.gradient(x + 100)


def test_a_users_learner_that_queries_another_point_pays_half_the_floor():
    learner = lr.Algorithm(looks_elsewhere, feedback="gradient")
    assert steady_regret_per_window(learner, 8, dim=3) == pytest.approx(1, rel=1e-8)


def jitters_late(t, x, oracle, rng, memory):
    CALLS.append(t)
    return x - oracle.gradient(x) + (rng.random() if t > 20 else 0)


@pytest.mark.parametrize(
    ("learner", "sizes", "message"),
    [
        (lr.Algorithm(jitters_late, feedback="gradient"), (4, 32), "draws random numbers"),
        (lr.SkipOGD(0.1, 0.1), (4, 32), "SkipOGD queries values"),
        (Momentum(1, 1e30), (4, 32), "overflows"),
        (lr.OGD, (4, 32), "needs a learner"),
        (lr.OGD(1), np.int32([2**19, 2**20]), "past the limit"),
        (lr.OGD(1), (8, 4), "exceeds the number of rounds"),
        (lr.OGD(1), (0, 4), "window must be a whole number"),
        (lr.OGD(1), (2, 2**30), "past the limit"),
        (lr.OGD(1), (2**18, 2**19), "past the limit"),
    ],
)
def test_what_has_no_staircase_is_refused(learner, sizes, message):
    with pytest.raises(lr.InputError, match=message):
        lr.staircase(learner, window=sizes[0], rounds=sizes[1])


def test_another_game_than_the_one_it_was_built_for_is_not_played_in_silence():
    stairs = lr.staircase(lr.OGD(0.5), window=4, rounds=16)
    with pytest.warns(UserWarning, match="is for w = 4, so no lower bound holds at w = 8"):
        lr.play(lr.OGD(0.5), stairs, window=8, rounds=16)
    with pytest.raises(lr.OracleError, match="round 17: the staircase has ended"):
        lr.play(lr.OGD(0.5), stairs, window=4, rounds=17)


def test_a_learner_with_too_many_points_at_any_slope_is_refused(monkeypatch):
    monkeypatch.setattr(script, "MAX_POINTS", 50)
    with pytest.raises(lr.InputError, match="more points than the limit"):
        lr.staircase(lr.DoubleLoop(0.5, 1e-300, 8), window=4, rounds=16)


def test_adam_follows_its_equations():
    bowl = lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=1)
    found = lr.play(Adam(0.5), bowl, window=1, rounds=3, start=[2], keep_iterates=True).iterates.ravel()
    mean, mean_square = (0.09 * 2 + 0.1 * 1.5) / 0.19, (0.000999 * 4 + 0.001 * 2.25) / 0.001999
    assert found == pytest.approx([2, 1.5, 1.5 - 0.5 * mean / math.sqrt(mean_square)])
