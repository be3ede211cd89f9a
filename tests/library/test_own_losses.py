"""A user's losses: the three ways to give them, and what is refused or warned of."""

import math
import time
import warnings

import numpy as np
import pytest

import localregret as lr
from localregret.errors import GameWarning
from localregret.evidence.aggregate import means_over_seeds

K = np.array([0.6, -0.8])
ONE_BY_ONE = lr.FunctionStream(lambda t, x: np.cos(K @ x - t / 7), lambda t, x: -np.sin(K @ x - t / 7) * K, dim=2)
BATCH = lr.BatchStream(lambda ts, x: np.cos(K @ x - ts / 7), lambda ts, x: -np.outer(np.sin(K @ x - ts / 7), K), dim=2)


class RunningSum:
    def __init__(self, w):
        self.w, self.sum = w, 0j

    def advance(self, t, x):
        self.sum += np.exp(-1j * t / 7) - np.exp(-1j * (t - self.w) / 7) * (t > self.w)

    def value(self, x):
        return (np.exp(1j * K @ x) * np.array([self.sum])).real / self.w

    def gradient_into(self, out, x):
        out[:] = -(np.exp(1j * K @ x) * self.sum).imag / self.w * K


class OwnStream:
    dim = 2

    def open(self, window, rng):
        return RunningSum(window)


@pytest.mark.parametrize("stream", [ONE_BY_ONE, BATCH, OwnStream()], ids=lambda stream: type(stream).__name__)
@pytest.mark.parametrize("learner", [lr.OGD(0.7), lr.LoopOGD(0.1, 0.1, 2), lr.DoubleLoop(0.5, 0.05, 4)], ids=str)
def test_each_way_gives_the_regret_of_the_built_in_wave(stream, learner):
    own, built_in = (
        lr.play(learner, losses, window=5, rounds=40, seed=2, keep_regret=True)
        for losses in (stream, lr.TravellingWave(1.0, K, frequency=1 / 7))
    )
    np.testing.assert_allclose(own.regret_by_round, built_in.regret_by_round, rtol=1e-8)
    assert own.regret_by_round.sum() == pytest.approx(own.regret)


def test_regret_by_round_is_the_squared_gradient_of_each_round():
    bowl = lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=1)
    assert lr.play(lr.OGD(0.5), bowl, window=1, rounds=3, start=[4], keep_regret=True).regret_by_round.tolist() == [
        16,
        4,
        1,
    ]
    assert lr.play(lr.OGD(0.5), bowl, window=1, rounds=3, start=[4]).regret_by_round is None


def test_a_batch_without_a_gradient_serves_learners_that_query_values():
    black_box = lr.BatchStream(BATCH.value, dim=2)
    regrets = [lr.play(lr.SkipOGD(0.1, 0.1), stream, window=5, rounds=40).regret for stream in (black_box, BATCH)]
    assert regrets[0] == pytest.approx(regrets[1], rel=1e-7)
    with pytest.raises(lr.OracleError, match="this BatchStream has none"):
        lr.play(lr.OGD(0.5), black_box, window=5, rounds=40)


def test_a_batch_that_sums_its_rounds_is_refused():
    summed = lr.BatchStream(BATCH.value, lambda ts, x: BATCH.gradient(ts, x).sum(axis=0), dim=2)
    with pytest.raises(lr.InputError, match=r"gradient\(ts, x\) has the wrong shape, \(2,\); it must be \(2, 2\)"):
        lr.play(lr.OGD(0.5), summed, window=5, rounds=40)


def test_a_gradient_that_is_returned_and_not_written_is_refused(monkeypatch):
    monkeypatch.setattr(RunningSum, "gradient_into", lambda self, out, x: K)
    with pytest.raises(lr.InputError, match="must write into"):
        lr.play(lr.OGD(0.5), OwnStream(), window=5, rounds=40)


def test_a_stream_of_ones_own_can_stand_in_a_claim():
    lr.Play(lr.OGD(0.5), OwnStream(), window=4, rounds=500).audit()
    with pytest.raises(lr.InputError, match=r"L1 is declared as 0\.5, but sampling"):
        lr.Play(lr.OGD(0.5), OwnStream(), window=4, rounds=500, constants=lr.Constants(1, 1, 0.5)).audit()


@pytest.mark.parametrize("offset", [0, 1e4])
@pytest.mark.parametrize("factor", [0.01, 0.9, -1, 2, np.array([1, 0])], ids=str)
def test_a_gradient_that_does_not_belong_to_its_value_is_caught(factor, offset):
    wrong = lr.FunctionStream(
        lambda t, x: offset + ONE_BY_ONE.value(t, x), lambda t, x: factor * ONE_BY_ONE.gradient(t, x), dim=2
    )
    game = lr.Play(lr.OGD(0.1), wrong, window=2, rounds=20, constants=lr.Constants(1 + offset, 1, 1))
    for refuser in (game.audit, lambda: lr.sweep(lambda: game, {}, seeds=1)):
        with pytest.raises(lr.InputError, match="gradient does not belong to the value"):
            refuser()
    with pytest.warns(GameWarning, match="gradient does not belong to the value"):
        lr.play(lr.OGD(0.1), wrong, window=2, rounds=20)


@pytest.mark.parametrize(
    ("value", "gradient"),
    [
        (lambda t, x: np.abs(x).sum(), lambda t, x: np.sign(x)),
        (lambda t, x: np.sin(np.float32(x[0] + t)), lambda t, x: [np.cos(np.float32(x[0] + t))]),
        (lambda t, x: np.sin(300 * x[0] + t), lambda t, x: 300 * np.cos(300 * x + t)),
        (lambda t, x: 1e9 + np.sin(x[0] + t), lambda t, x: np.cos(x + t)),
        (lambda t, x: np.float32(1e3 + np.sin(x[0] + t)), lambda t, x: np.cos(x + t)),
        (lambda t, x: x[0] - math.log(x[0]), lambda t, x: 1 - 1 / x),
    ],
    ids=["a kink", "single precision", "sharp turns", "a large offset", "both", "a small domain"],
)
def test_a_right_gradient_is_not_accused(value, gradient):
    game = lr.Play(lr.OGD(1e-3), lr.FunctionStream(value, gradient, dim=1), window=2, rounds=200, start=(0.01,))
    with warnings.catch_warnings(action="error"):
        assert np.isfinite(lr.sweep(lambda: game, {}, seeds=1)["regret"]).all()


def test_a_noisy_black_box_gets_a_warning():
    rng = np.random.default_rng(0)
    noisy = lr.FunctionStream(lambda t, x: ONE_BY_ONE.value(t, x) + 1e-3 * rng.standard_normal(), dim=2)
    with pytest.warns(GameWarning, match="values are noisy"):
        lr.play(lr.SkipOGD(0.05, 0.1), noisy, window=4, rounds=20)
    with pytest.raises(lr.InputError, match="values are noisy"):
        lr.estimate_constants(noisy, rounds=20)


@pytest.mark.parametrize("stream", [ONE_BY_ONE, BATCH], ids=lambda stream: type(stream).__name__)
def test_a_noisy_gradient_gets_a_warning_and_an_interval(stream):
    rng = np.random.default_rng(0)
    noisy = type(stream)(stream.value, lambda t, x: stream.gradient(t, x) + rng.standard_normal(2), dim=2)
    with pytest.warns(GameWarning, match="gradient is noisy"):
        table = lr.sweep(lambda: lr.Play(lr.OGD(0.1), noisy, window=4, rounds=20), {}, seeds=4)
    assert table["regret"].nunique() == 4
    assert means_over_seeds(table)["regret_se"].item() == pytest.approx(table["regret"].std() / 2)


def test_single_precision_does_not_inflate_the_constants():
    stream = lr.FunctionStream(lambda t, x: np.sin(np.float32(x[0]) + np.float32(t % 7)), dim=1)
    assert 0.97 < lr.estimate_constants(stream, rounds=400).L1 < 1.001


def test_a_start_that_is_never_left_gets_a_warning():
    with pytest.warns(GameWarning, match="never left its first point"):
        lr.play(lr.OGD(0.5), lr.BlinkingWell(2), window=4, rounds=20)
    with warnings.catch_warnings(action="error"):
        lr.play(lr.OGD(0.5), lr.BlinkingWell(2), window=4, rounds=20, start=[0.1, 0])
        lr.play(lr.Frozen(), lr.BlinkingWell(2), window=4, rounds=20)


@pytest.mark.parametrize("d", [1, 3, 20])
def test_the_estimated_constants_are_just_below_a_waves_own(d):
    k = np.random.default_rng(d).standard_normal(d)
    found = lr.estimate_constants(lr.FunctionStream(lambda t, x: 3 * np.cos(k @ x + t), dim=d), rounds=500)
    shares = np.array([found.M, found.L0, found.L1]) / (3 * np.linalg.norm(k) ** np.arange(3))
    assert shares == pytest.approx(1, abs=0.03) and shares.max() <= 1


def test_the_time_of_a_game_is_estimated_from_the_time_of_its_losses(monkeypatch):
    clock = [0.0]

    def takes_a_second(t, x):
        clock[0] += 1
        return x[0]

    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    game = lr.Play(lr.OGD(0.5), lr.FunctionStream(takes_a_second, takes_a_second, dim=1), window=64, rounds=1000)
    assert game.time_losses() == 1000 * 2 * 64  # a gradient for the regret and one for the learner, of 64 losses each
