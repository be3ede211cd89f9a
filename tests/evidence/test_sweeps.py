"""From a grid to a verdict, in one process."""

import math
import statistics
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

import localregret as lr
from localregret.evidence.aggregate import Results, aggregate
from localregret.evidence.check import judge
from localregret.evidence.tolerances import Tolerances
from localregret.experiments import store
from localregret.experiments.moments import STANDSTILL, Moments
from localregret.experiments.search import BoundSearch
from localregret.experiments.span import Span
from localregret.experiments.sweep import Sweep
from localregret.experiments.tuning import Tuning
from localregret.pipeline.config import resolve
from localregret.streams.instances import standing_sine

TOLERANCES = Tolerances(**resolve({}).tolerances)


def skip(w: int, bound: float):
    return lr.Cell(lr.Play(lr.SkipOGD(0.1, 0.1), lr.stiff_wave(2, w), window=w, rounds=4 * w), bound=bound)


def runs_of(sweep, seed=0, shards=1):
    return pd.DataFrame(row for shard in range(shards) for row in sweep.simulate(seed, shard, shards))


def table_of(builder, **settings):
    sweep = Sweep.build("claim.sweep", builder, settings)
    return aggregate(sweep, runs_of(sweep))


def test_a_cell_holds_the_mean_and_standard_error_of_its_runs():
    sweep = Sweep.build("claim.sweep", skip, {"w": 8, "bound": 1, "seeds": 5})
    regrets, cell = runs_of(sweep)["regret"].tolist(), aggregate(sweep, runs_of(sweep)).iloc[0]
    assert len(set(regrets)) == 5
    assert cell["regret"] == pytest.approx(statistics.mean(regrets))
    assert cell["regret_se"] == pytest.approx(statistics.stdev(regrets) / math.sqrt(5))


def test_numbers_ignore_shards_order_spelling_and_other_cells():
    sweep = Sweep.build("claim.sweep", skip, {"w": [8, 16], "bound": 0.5, "seeds": 7})
    table = aggregate(sweep, runs_of(sweep))
    assert table.equals(aggregate(sweep, runs_of(sweep, shards=3)))
    assert table.equals(table_of(skip, seeds="7", bound="1/2", w=["2^4", 8.0]))
    assert table["regret"].iloc[1] == table_of(skip, w=16, bound=0.5, seeds=7)["regret"].item()
    assert not table.equals(aggregate(sweep, runs_of(sweep, seed=1)))


@pytest.mark.parametrize("step", ["t", "rank"])
def test_each_round_or_rank_is_averaged_apart_and_an_overflow_spoils_its_own(step):
    sweep = Sweep.build("claim.sweep", skip, {"w": 8, "bound": 1, "seeds": 2})
    values = {"replicate": [1, 1, 1, 0, 0, 0], step: [1, 2, 3] * 2, "regret": [1, 2, -math.inf, 3, 6, 1]}
    results = Results.of([sweep] * 2, [pd.DataFrame({"cell": next(iter(sweep.cells)), **values})] * 2)
    np.testing.assert_equal(results.cells[["regret", "regret_se"]][:3].to_numpy(), [[2, 1], [4, 2], [np.nan, np.nan]])
    assert results.cells.index.is_unique and set(results.cells["grid"]) == {"bound w"}
    assert results.runs["replicate"][:6].tolist() == [0, 0, 0, 1, 1, 1] and set(results.runs["sweep"]) == {"sweep"}


def test_a_reference_may_not_share_a_measures_name():
    with pytest.raises(lr.InputError, match="'rate' is measured"):
        table_of(lambda w: lr.Cell(skip(w, 1).experiment, rate=1), w=8, seeds=1)


def test_missing_runs_give_no_table():
    sweep = Sweep.build("claim.sweep", skip, {"w": 8, "bound": 1, "seeds": 3})
    with pytest.raises(lr.InputError, match="not the 3 that the config asks for"):
        aggregate(sweep, runs_of(sweep).iloc[1:])


@pytest.mark.parametrize(
    ("bound", "seeds", "outcome"),
    [(0.9, 8, "pass"), (1e-6, 8, "fail"), (1.0, 8, "inconclusive"), (0.9, 1, "inconclusive")],
    ids=["holds", "broken", "vacuous", "one seed"],
)
def test_holds(bound, seeds, outcome):
    table = table_of(skip, w=8, bound=bound, seeds=seeds)
    assert judge("claim", lr.holds("holds", "sweep"), table, TOLERANCES).outcome == outcome


def test_one_diverged_run_is_never_averaged_away():
    @dataclass(frozen=True)
    class Unlucky(lr.Play):
        def run(self, seed):
            return [{"regret": math.nan if seed % 8 == 0 else 0.1}]

    table = table_of(
        lambda w: lr.Cell(Unlucky(lr.Frozen(), lr.BlinkingWell(1), window=w, rounds=w), bound=2), w=1, seeds=64
    )
    verdict = judge("claim", lr.holds("holds", "sweep"), table, TOLERANCES)
    assert (verdict.outcome, "diverged" in verdict.note) == ("fail", True)


def test_a_family_is_scored_by_its_worst_member():
    def family(w: int):
        for wave in lr.wave_family(1, w):
            yield lr.Cell(lr.Play(lr.Frozen(), wave, window=w, rounds=7 * w, burn_in=w), member=str(wave.wavenumber))

    curve = lr.Panel("", "sweep", "w").resolve(table_of(family, w=[64, 128], seeds=1))["curves"][0]
    assert curve["y"] == pytest.approx([2 / math.pi**2] * 2, rel=1e-3)


def test_moments_read_skipogds_estimate_in_even_rounds_only():
    for w in (2, 3):
        row = Moments(lr.SkipOGD(STANDSTILL, 2), standing_sine(1), window=w, rounds=20, burn_in=w).run(0)[0]
        assert row == pytest.approx({"mean": math.sin(2) / 2, "second_moment": (math.sin(2) / 2) ** 2})


def test_the_span_test_tells_a_gradient_step_from_a_random_one():
    chain = lr.SineChain(8)
    inside, outside = (Span(who, chain, window=4, rounds=6).run(0) for who in (lr.OGD(1), lr.SkipOGD(1, 0.1)))
    assert [row["uncovered"] for row in inside] == [0, 1, 2, 3, 4, 5]
    assert (inside[0]["most_off_span"], outside[0]["most_gained"]) == (0, 8)
    assert outside[0]["most_off_span"] > 0.1


def test_tuning_finds_what_a_full_search_finds():
    candidates = tuple(lr.SkipOGD(eta, delta) for eta in (0.02, 0.3, 3) for delta in (0.01, 0.3))
    streams = [*lr.wave_family(2, 32)[:3], lr.BlinkingWell(2)]
    suite = tuple(lr.Play(candidates[0], stream, window=32, rounds=128) for stream in streams)
    worst = {c: max(lr.play(c, s, window=32, rounds=128, seed=9).regret for s in streams) for c in candidates}
    assert Tuning(candidates, suite, (), 1, 1).choose([9]) == min(worst, key=worst.get)

    seeds = [9, 10, 11, 12]
    for c in candidates:
        means = [sum(lr.play(c, s, window=32, rounds=128, seed=seed).regret for seed in seeds) / 4 for s in streams]
        worst[c] = max(means)
    assert Tuning(candidates, (), suite, 4, 1).choose(seeds) == min(worst, key=worst.get)


@dataclass
class Lookup:
    """A game whose regrets are written down, by learner and seed."""

    regrets: np.ndarray
    learner: int = 0

    def measure(self, seed):
        return {"regret": self.regrets[self.learner, seed]}


def test_tuning_picks_the_best_worst_mean_in_close_races_and_never_a_diverged_learner():
    rng = np.random.default_rng(0)
    for _ in range(50):
        regrets = rng.exponential(size=(5, 6, 4))  # games, learners, seeds
        regrets[rng.random(regrets.shape) < 0.02] = np.nan
        games = tuple(map(Lookup, regrets))
        worst = np.vstack([regrets[:3, :, 0], regrets[3:].mean(axis=2)]).max(axis=0)
        assert Tuning(tuple(range(6)), games[:3], games[3:], 4, 1).choose([0, 1, 2, 3]) == np.nanargmin(worst)


def test_a_tuning_is_measured_on_seeds_that_did_not_choose_it():
    played = []

    @dataclass
    class Spy:
        learner: object = None

        def measure(self, seed):
            played.append(seed)
            return {"regret": float(seed)}

    rows = Tuning((lr.SkipOGD(1, 1), lr.SkipOGD(2, 2)), (Spy(),), (Spy(),), selection_seeds=3, repeats=4).run(0)
    choosing, measuring = set(played[:-4]), played[-4:]
    assert (len(choosing), len(set(measuring))) == (3, 4) and not choosing & set(measuring)
    assert [row["regret"] for row in rows] == [float(seed) for seed in measuring]


def test_the_stress_tests_finalists_are_measured_on_seeds_that_did_not_choose_them(monkeypatch):
    played = []
    monkeypatch.setattr(lr.Play, "measure", lambda game, seed: played.append(seed) or {"regret": 0.0})
    rows = BoundSearch(lr.OGD, lambda game: 1e-9, draws=6, repeats=2).run(0)
    assert len(rows) == 6 and len(set(played)) == len(played) == 12


def test_stored_rows_come_back_exactly_and_other_versions_are_refused(tmp_path, monkeypatch):
    rows = [
        {"cell": "a", "regret": 0.1 + 0.2, "deterministic": True},
        {"cell": "b", "regret": math.nan, "deterministic": False},
    ]
    store.write_frame(tmp_path / "runs.parquet", pd.DataFrame(rows))
    pd.testing.assert_frame_equal(store.read_frame(tmp_path / "runs.parquet"), pd.DataFrame(rows), check_exact=True)
    monkeypatch.setattr(store, "FORMAT_VERSION", 99)
    store.write_frame(tmp_path / "runs.parquet", pd.DataFrame(rows))
    with pytest.raises(lr.InputError, match="format version 99"):
        store.read_frame(tmp_path / "runs.parquet")
