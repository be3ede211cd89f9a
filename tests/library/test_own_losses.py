"""A user's losses: the three ways to give them, their constants, and the warnings about a game."""

import time
import warnings

import numpy as np
import pytest

import localregret as lr
from localregret.errors import GameWarning
from localregret.experiments.cost import seconds_in_losses
from localregret.experiments.sweep import Sweep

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


@pytest.mark.parametrize(
    ("rounded", "least"),
    [(np.float32, 0.97), (lambda v: np.float32(100 + v), 0.95), (lambda v: round(v, 4), 0.9), (np.float16, 0.8)],
    ids=["float32", "float32 + 100", "4 decimals", "float16"],
)
@pytest.mark.parametrize("d", [1, 2])
def test_rounding_does_not_inflate_the_constants(rounded, least, d):
    stream = lr.FunctionStream(lambda t, x: rounded(np.sin(np.float32(x[0]) + np.float64(t % 7))), dim=d)
    found = lr.estimate_constants(stream, rounds=400)
    assert least < found.L0 < 1.001 and least < found.L1 < 1.001


def test_noisy_values_have_no_constants():
    rng = np.random.default_rng(0)
    with pytest.raises(lr.InputError, match="values are noisy"):
        lr.estimate_constants(lr.FunctionStream(lambda t, x: x[0] + 1e-3 * rng.standard_normal(), dim=1), rounds=20)


def test_the_time_of_a_game_is_estimated_from_the_time_of_its_losses(monkeypatch):
    clock = [0.0]

    def takes_a_second(t, x):
        clock[0] += 1
        return x[0]

    monkeypatch.setattr(time, "perf_counter", lambda: clock[0])
    with_gradient, black_box = (lr.FunctionStream(takes_a_second, g, dim=1) for g in (takes_a_second, None))
    sizes = {"window": 64, "rounds": 1000, "x": np.zeros(1)}
    # A gradient for the regret and one for the learner, of 64 losses each.
    assert seconds_in_losses(lr.OGD(0.5), with_gradient, **sizes) == 1000 * 2 * 64
    # The regret takes 2d + 3 values, and the learner one.
    assert seconds_in_losses(lr.SkipOGD(0.1, 0.1), black_box, **sizes) == 1000 * 6 * 64


def test_a_long_game_on_losses_in_python_gets_a_shard_for_each_seed_and_is_not_refused():
    game = lr.Play(lr.OGD(0.5), lr.FunctionStream(lambda t, x: x[0], dim=1), window=2**14, rounds=2**17)
    assert Sweep.of("long", lambda: game, [{}], seeds=3).shards(shard_seconds=20) == 3
