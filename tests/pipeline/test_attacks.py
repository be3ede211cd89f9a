"""A user's bound meets hard losses. The stages run in this process, as far as the verdicts."""

from pathlib import Path

import pandas as pd
import pytest

import localregret as lr
from localregret import user_files
from localregret.fingerprint.code import read_source
from localregret.pipeline import paths, stages
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import PlannedClaim
from localregret.pipeline.summary import show_summary
from localregret.report.findings import Findings
from localregret.report.measurements import measurements_table
from localregret.report.verdicts import write_verdicts

# OGD pays almost nothing on this slow wave, and between 2/w and 4/w a round on the worst losses.
CLAIM = """
import numpy as np
import localregret as lr

def gentle(w: int):
    stream = lr.FunctionStream(lambda t, x: np.cos(x[0] + 3 - t / w**2), {gradient}, dim=1)
    for arm, learner in (("", lr.OGD(1.0)), ("frozen", lr.Frozen())):
        game = lr.Play(learner, stream if not arm else lr.stiff_wave(1, w), window=w, rounds=8 * w, {options})
        yield lr.Cell(game, arm, bound={bound})

CLAIM = lr.Claim(
    name="mine", title="Mine", statement="", sweeps={{"gentle": gentle}},
    grids={{"gentle": {{"w": {windows}, "seeds": 1}}}},
    checks=[lr.holds("holds", "gentle", everywhere={everywhere}), lr.breaks("breaks", "gentle:frozen")],
    panels=[lr.Panel("", "gentle", "w", y="regret")],
)
"""
GRADIENT = "lambda t, x: -np.sin(x + 3 - t / w**2)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def planned(bound, everywhere=False, gradient=GRADIENT, options="", windows=32):
    Path("claim.py").write_text(CLAIM.format(**locals()))
    user_files.load.cache_clear()
    read_source.cache_clear()
    claim = PlannedClaim(resolve({}), Path("claim.py").resolve())
    claim.check_sweeps()
    return claim


def findings(claim):
    for sweep in claim.simulated:
        for shard in claim.shards(sweep):
            stages.simulate(claim, sweep, shard)
    stages.aggregate(claim)
    stages.check(claim)
    write_verdicts(Path(paths.RESULTS), ["mine"])
    return Findings.load(paths.RESULTS, "mine")


def test_a_false_bound_is_shown_to_be_broken_wherever_its_verdict_is(capsys):
    found = findings(planned("1 / w**2"))
    (attack,) = found.attacks
    assert found.tally == "2 of 2" and 2 * 32 * 7 / 8 <= attack["share"] <= 4 * 32
    assert show_summary(["mine"], with_report=False) and "mine, holds: broken" in capsys.readouterr().out
    for name in ("verdicts.csv", "summary.md", "tables/claims.csv", "tables/claims.tex"):
        assert "BROKEN on hard ones" in Path(paths.RESULTS, name).read_text()
    exec(attack["replay"], {})
    assert float(capsys.readouterr().out) == pytest.approx(attack["share"] / 32**2)


def test_a_false_bound_on_all_losses_is_contradicted_and_its_cell_is_named(capsys):
    assert findings(planned("1 / w**2", everywhere=True)).status == "contradicted"
    assert not show_summary(["mine"], with_report=False)
    for text in (capsys.readouterr().out, Path(paths.RESULTS, "summary.md").read_text()):
        assert "FAIL: mine, holds" in text and "OGD, w=32, on staircase" in text


def test_a_true_bound_survives():
    found = findings(planned("4 / w", everywhere=True))
    assert found.qualified_status == "consistent as stated" and found.attacks[0]["outcome"] == "pass"
    assert found.verdicts[0].measured == found.attacks[0]["share"] > 0.4


def test_the_hard_losses_use_the_declared_constants():
    found = findings(planned("4 / w", options="constants=lr.Constants(M=9, L0=3, L1=1)"))
    assert 9 * 0.4 < found.attacks[0]["share"] <= 9  # OGD's regret is in proportion to M


def test_a_game_that_cannot_be_moved_says_so():
    assert "not tried" in findings(planned("4 / w", options="checkpoints=2")).attacks[0]["finding"]
    with pytest.raises(lr.InputError, match="everywhere=True needs"):
        planned("4 / w", everywhere=True, options="checkpoints=2")


def test_cells_that_were_tried_do_not_hide_one_that_was_not():
    some = {"options": "checkpoints=2 * (w == 16)", "windows": [16, 32]}
    assert "other cell(s) not tried" in findings(planned("4 / w", **some)).attacks[0]["finding"]
    with pytest.raises(lr.InputError, match=r"everywhere=True needs .* 'OGD, w=16'"):
        planned("4 / w", everywhere=True, **some)


def test_a_wrong_gradient_gets_no_verdict():
    with pytest.raises(lr.InputError, match="gradient does not belong to the value"):
        planned("0.01 / w**2", gradient=f"{GRADIENT} / 100")


def test_a_jobs_time_limit_covers_slow_losses(monkeypatch):
    monkeypatch.setattr(lr.Play, "time_losses", lambda game: 3600.0 * (game.learner.name == "OGD"))
    assert planned("4 / w").minutes("gentle") > 2 * 60


def test_the_table_of_measurements_has_each_cell_beside_its_bound():
    found = findings(planned("4 / w"))
    table = measurements_table(pd.read_parquet(paths.CELLS.format(claim="mine")), found.panels)
    frozen = lr.play(lr.Frozen(), lr.stiff_wave(1, 32), window=32, rounds=256).regret / 256
    assert table[["Cell", "regret", "bound"]].iloc[1].tolist() == ["Frozen, frozen, w=32", f"{frozen:.3g}", "0.125"]
