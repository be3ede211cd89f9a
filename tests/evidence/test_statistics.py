"""Intervals, fits and the comparison of reruns."""

import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from localregret.evidence.check import Check, judge
from localregret.evidence.estimate import Estimate, combine, crossing, power_law
from localregret.evidence.rerun import compare_all, compare_verdict


def mean_of(samples, cell=""):
    return Estimate(samples.mean(), stats.sem(samples), len(samples) - 1, cell)


def verdict(*estimates, name="check", accepted=(0, 2)):
    return judge("claim", Check(name, lambda _: estimates, lambda _: accepted), None, None)


def test_the_interval_is_students_at_99_percent():
    assert Estimate(1, 0.1, 15).interval == pytest.approx((1 - 0.2947, 1 + 0.2947), abs=1e-4)  # from a t table
    assert Estimate(1).interval == (1, 1)


def test_degrees_of_freedom_are_welchs():
    a, b = np.random.default_rng(0).normal(0, [[1], [3]], (2, 9))
    assert combine([stats.sem(a), stats.sem(b)], [8, 8])[1] == pytest.approx(stats.ttest_ind(a, b, equal_var=False).df)


def test_fits_recover_exact_laws():
    x = np.array([1.0, 4, 16, 64])
    assert power_law(x, [Estimate(3 / math.sqrt(v)) for v in x]).value == pytest.approx(-0.5)
    assert crossing(x, [Estimate(2 * v**2 + 162 / v**2) for v in x], (2, -2)).value == pytest.approx(3)


def test_an_exponents_interval_covers_the_truth_99_times_in_100():
    rng, x, misses = np.random.default_rng(0), np.array([1.0, 4, 16]), 0
    for _ in range(2000):
        low, high = power_law(x, [mean_of(rng.normal(1, 0.2, 16) / v) for v in x]).interval
        misses += not low < -1 < high
    assert 8 <= misses <= 35


def test_the_worst_cell_decides():
    fine, edge, unsure, out = Estimate(1), Estimate(1.9, cell="edge"), Estimate(1, 1), Estimate(3)
    assert (verdict(fine, edge).outcome, verdict(fine, edge).cell) == ("pass", "edge")
    assert (
        verdict(edge, unsure).outcome == verdict().outcome == verdict(Estimate(1, math.nan)).outcome == "inconclusive"
    )
    assert verdict(unsure, out).outcome == "fail"
    assert "diverged" in verdict(fine, Estimate(math.nan)).note


def test_a_rerun_is_identical_agrees_or_differs():
    exact, noisy = verdict(Estimate(1)), verdict(Estimate(1, 0.01, 15))
    assert compare_verdict(verdict(Estimate(1 + 5e-10)), exact, 100) == "identical"
    assert compare_verdict(verdict(Estimate(1 + 1e-7)), exact, 100) == "differs"
    assert compare_verdict(verdict(Estimate(1.04, 0.01, 15)), noisy, 100) == "agrees"
    assert compare_verdict(verdict(Estimate(1.2, 0.01, 15)), noisy, 100) == "differs"
    assert compare_verdict(replace(verdict(Estimate(1.2, 0.01, 15)), searched=True), noisy, 100) == "agrees"
    assert compare_verdict(verdict(Estimate(1), accepted=(2, 3)), exact, 100) == "differs"
    assert compare_verdict(exact, None, 100) == "not in the reference"


def test_a_search_is_compared_by_outcome_and_other_cells_by_their_margin():
    found, unsure = (replace(verdict(Estimate(1, error, 15)), searched=True) for error in (0.01, 1))
    assert compare_verdict(replace(unsure, measured=1.1), found, 100) == "differs"
    low = verdict(Estimate(0.5, 0.001, 15, "low"))
    assert compare_verdict(verdict(Estimate(1.5, 0.001, 15, "high")), low, 100) == "agrees"
    assert compare_verdict(verdict(Estimate(1.5, 0.001, 15, "low")), low, 100) == "differs"
    assert compare_verdict(verdict(Estimate(1.2, 0.001, 15, "high")), low, 100) == "differs"


def test_rounding_and_divergence_in_a_rerun():
    def word(now, then):
        return compare_verdict(*(verdict(Estimate(value), accepted=(-2, -1)) for value in (now, then)), 100)

    assert word(1e-12, 0) == word(1e6 + 1e-4, 1e6) == word(math.nan, math.nan) == "identical"
    assert word(math.nan, 1) == word(1, math.nan) == "differs"


def test_faithful_reruns_raise_no_alarm_even_when_their_worst_cells_differ():
    rng = np.random.default_rng(1)

    def run():
        cells = {"low": 0.9, "high": 1.1}
        return [
            verdict(*(mean_of(rng.normal(mean, 0.01, 16), cell) for cell, mean in cells.items()), name=str(index))
            for index in range(50)
        ]

    assert {word for _ in range(10) for _, _, word in compare_all(run(), run())} == {"agrees"}
