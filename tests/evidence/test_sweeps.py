"""From a grid to a verdict, in one process."""

import math
import statistics
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

import localregret as lr
from localregret.evidence.aggregate import Results, aggregate
from localregret.evidence.check import Tolerances, judge
from localregret.experiments import store
from localregret.experiments.moments import STANDSTILL, Moments
from localregret.experiments.sweep import Sweep
from localregret.paper.claims.corollary_1 import Span
from localregret.paper.shared.bound_search import BoundSearch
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
        row = Moments(lr.Play(lr.SkipOGD(STANDSTILL, 2), standing_sine(1), window=w, rounds=20, burn_in=w)).run(0)[0]
        assert row == pytest.approx({"mean": math.sin(2) / 2, "second_moment": (math.sin(2) / 2) ** 2})


def test_the_span_test_tells_a_gradient_step_from_a_random_one():
    chain = lr.SineChain(8)
    games = (lr.Play(learner, chain, window=4, rounds=6) for learner in (lr.OGD(1), lr.SkipOGD(1, 0.1)))
    inside, outside = (Span(game).run(0) for game in games)
    assert [row["uncovered"] for row in inside] == [0, 1, 2, 3, 4, 5]
    assert (inside[0]["most_off_span"], outside[0]["most_gained"]) == (0, 8)
    assert outside[0]["most_off_span"] > 0.1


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


def test_a_csv_file_has_no_formula_in_its_header_or_its_cells(tmp_path):
    store.write_csv(tmp_path / "table.csv", pd.DataFrame({"=1+1": ["@a"], "+x": [-1], 7: ["b"]}))
    assert (tmp_path / "table.csv").read_text() == "'=1+1,'+x,7\n'@a,-1,b\n"
