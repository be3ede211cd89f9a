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
from localregret.pipeline.summary import Summary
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
    name="mine", title="Mine", statement="", finding="The theorem is right.", sweeps={{"gentle": gentle}},
    grids={{"gentle": {{"w": {windows}, "seeds": 1}}}},
    checks=[lr.holds("holds", "gentle", everywhere={everywhere}), lr.breaks("breaks", "gentle:frozen")],
    panels=[lr.Panel("", "gentle", "w", y="regret")],
)
"""
GRADIENT = "lambda t, x: -np.sin(x + 3 - t / w**2)"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def planned(bound, everywhere=None, gradient=GRADIENT, options="", windows=32, edit=("", "")):
    return planned_from(CLAIM.format(**locals()).replace(*edit))


def planned_from(text):
    Path("claim.py").write_text(text)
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


def exit_status():
    summary = Summary.of(["mine"])
    summary.show(with_report=False)
    return summary.status[0]


def test_a_bound_that_is_claimed_for_its_own_losses_passes_and_its_break_shows_beside_every_verdict(capsys):
    found = findings(planned("1 / w**2", everywhere=False))
    (attack,) = found.attacks
    assert "The theorem is right" not in found.found
    assert found.tally == "2 of 2" and 2 * 32 * 7 / 8 <= attack["share"] <= 4 * 32
    assert exit_status() == 0 and "mine, holds: violated" in capsys.readouterr().out
    for name in ("verdicts.csv", "summary.md", "tables/claims.csv", "tables/claims.tex"):
        assert "BROKEN on hard ones" in Path(paths.RESULTS, name).read_text()
    exec(attack["replay"], {})
    assert float(capsys.readouterr().out) == pytest.approx(attack["share"] / 32**2)


@pytest.mark.parametrize("everywhere", [None, True])
def test_a_bound_that_hard_losses_break_is_contradicted_and_its_cell_is_named(everywhere, capsys):
    found = findings(planned("1 / w**2", everywhere))
    assert (found.qualified_status, exit_status()) == ("contradicted", 1)
    assert "The theorem is right" not in found.found
    assert (found.verdicts[0].sweep, found.verdicts[0].column) == ("HARD", "regret")
    for text in (capsys.readouterr().out, Path(paths.RESULTS, "summary.md").read_text()):
        assert "FAIL: mine, holds" in text and "OGD, w=32, on staircase" in text


@pytest.mark.parametrize("bound", ["(2 - 8) / w", "0"])
def test_a_bound_of_zero_or_less_is_contradicted(bound, capsys):
    assert (findings(planned(bound)).status, exit_status()) == ("contradicted", 1)
    assert "the regret is above a bound of 0 or less" in capsys.readouterr().out


SLOWING = """
import localregret as lr

def step(t, x, oracle, rng, memory, lifetime):
    return x - (t <= lifetime) * oracle.gradient(x)

def games({settings}):
    learner = lr.Algorithm(step, feedback="gradient", parameters=({lifetime},))
    game = lr.Play(learner, lr.stiff_wave(1, w), window=w, rounds={rounds})
    yield lr.Cell(game, bound={bound})
    yield lr.Cell(lr.Play(lr.Frozen(), game.stream, window=w, rounds=game.rounds), "frozen", bound=0.01)

CLAIM = lr.Claim(
    name="mine", title="Mine", statement="", sweeps={{"games": games}},
    grids={{"games": {{"w": 32, "seeds": 1, {grid}}}}},
    checks=[lr.holds("holds", "games", measure={measure!r}), lr.breaks("breaks", "games:frozen")],
    panels=[lr.Panel("", "games", "w", y="regret")],
)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "rounds", "lifetime", "measure", "bound", "holds"),
    [
        (None, "8 * w", "256", "regret", "4 / w", False),
        (("T", 256), "T", "256", "regret", "4 / w", False),
        (("T", 256), "T", "T", "regret", "4 / w", True),
        (("windows", 8), "windows * w", "windows * w", "total", "4 * windows", True),
        (None, "8 * w", "10**6", "total", "4 * 8", True),
        (("T", 256), "T", "T", "total", "4 * 8", False),
    ],
)
def test_a_bound_is_tried_at_a_longer_horizon_with_what_the_sweep_gives_for_it(
    setting, rounds, lifetime, measure, bound, holds, capsys
):
    """OGD keeps 4/w a round for as long as it steps. This one stops after its lifetime."""
    settings, grid = (f"w: int, {setting[0]}: int", '"{}": {}'.format(*setting)) if setting else ("w: int", "")
    found = findings(planned_from(SLOWING.format(**locals())))
    (attack,) = found.attacks
    assert found.status == ("consistent as stated" if holds else "contradicted")
    assert "at the longer horizon T = 8192" in attack["finding"]
    assert ("make T a parameter" in attack["finding"]) == (not holds)
    user_files.load.cache_clear()
    assert "learner_in_claim('claim.py'" in attack["replay"]  # so it runs in a copy of the folder too
    exec(attack["replay"], {})
    limit = 4 / 32 if measure == "regret" else 4 * 8 * (32 if holds else 1)
    assert float(capsys.readouterr().out) == pytest.approx(attack["share"] * limit)


TWO_POINT = """
import numpy as np
import localregret as lr

def step(t, x, oracle, rng, memory, eta, delta):
    u = rng.standard_normal(x.size)
    difference = oracle.value(x + delta * u) - oracle.value(x - delta * u)
    return x - eta * difference / (2 * delta) * u

def games(d: int, w: int):
    eta = 1 / (4 * (d + 2))
    learner = lr.Algorithm(step, feedback="value", budget=2, parameters=(eta, 1 / np.sqrt(w * d)))
    for arm, player in (("", learner), ("frozen", lr.Frozen())):
        wave = lr.stiff_wave(d, w) if arm else lr.matched_wave(d, w, eta)
        yield lr.Cell(lr.Play(player, wave, window=w, rounds=8 * w), arm, bound=0.01 if arm else {bound})

CLAIM = lr.Claim(
    name="mine", title="Mine", statement="", sweeps={{"games": games}},
    grids={{"games": {{"d": 2, "w": 256, "seeds": 8}}}},
    checks=[lr.holds("holds", "games"), lr.breaks("breaks", "games:frozen")], panels=[lr.Panel("", "games", "w")],
)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bound", "outcome"),
    [("6 * (d + 2) / w", "fail"), ("7 * (d + 2) / w", "fail"), ("(32 * (d + 2) + (3 * d + 8) / 4) / w", "pass")],
)
def test_a_constant_that_is_a_little_too_small_is_refuted(bound, outcome):
    """On the worst wave, a learner with a mean step of eta tends to 2/(w eta) = 8(d + 2)/w a round."""
    assert findings(planned_from(TWO_POINT.format(bound=bound))).verdicts[0].outcome == outcome


def test_a_true_bound_survives():
    found = findings(planned("4 / w"))
    assert (found.found, exit_status()) == ("The theorem is right.", 0)
    assert found.qualified_status == "consistent as stated" and found.attacks[0]["outcome"] == "pass"
    assert found.verdicts[0].measured == found.attacks[0]["share"] > 0.4


def test_the_hard_losses_use_the_declared_constants():
    found = findings(planned("4 / w", options="constants=lr.Constants(M=9, L0=3, L1=1)"))
    assert 9 * 0.4 < found.attacks[0]["share"] <= 9  # OGD's regret is in proportion to M


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("rounds=8 * w,", "rounds=8 * w, checkpoints=2,", "the game has checkpoints"),
        ("game = lr.Play(", "game = type('Own', (lr.Play,), {})(", "the experiment Own is not a plain lr.Play"),
    ],
)
def test_where_hard_losses_cannot_be_tried_the_status_gives_the_reason(old, new, reason):
    status = findings(planned("4 / w", edit=(old, new))).qualified_status
    assert status == f"consistent as stated on its own losses; hard losses not tried, because {reason}"
    assert reason in Path(paths.SUMMARY).read_text()
    with pytest.raises(lr.InputError, match=f"everywhere=True needs .* {reason}"):
        planned("4 / w", everywhere=True, edit=(old, new))


def test_an_attack_that_would_take_too_long_is_left_out_for_that_reason(monkeypatch):
    monkeypatch.setattr("localregret.evidence.attack.MAX_DEFAULT_WORK", 1)
    assert findings(planned("4 / w")).why_not_attacked == "one setting would take over ten minutes"


def test_more_seeds_do_not_excuse_a_cell_from_hard_losses(monkeypatch):
    _, cell = next(iter(planned("4 / w").attacks.sweep.cells.values()))
    monkeypatch.setattr("localregret.evidence.attack.MAX_DEFAULT_WORK", 2 * cell.experiment.work)
    assert planned("4 / w", edit=('"seeds": 1', '"seeds": 4096')).attacks.sweep


def test_cells_that_were_tried_do_not_hide_one_that_was_not():
    some = {"options": "checkpoints=2 * (w == 16)", "windows": [16, 32]}
    assert "other setting(s) were not tried" in findings(planned("4 / w", **some)).attacks[0]["finding"]
    with pytest.raises(lr.InputError, match=r"everywhere=True needs .* 'OGD, w=16'"):
        planned("4 / w", everywhere=True, **some)


def test_a_wrong_gradient_gets_no_verdict():
    with pytest.raises(lr.InputError, match="gradient does not belong to the value"):
        planned("0.01 / w**2", gradient=f"{GRADIENT} / 100")


def test_a_jobs_time_limit_covers_slow_losses(monkeypatch):
    an_hour_for_ogd = lambda learner, *_: 3600.0 * (learner.name == "OGD")  # noqa: E731
    monkeypatch.setattr("localregret.experiments.sweep.seconds_in_losses", an_hour_for_ogd)
    assert planned("4 / w").minutes("gentle") > 2 * 60


def test_the_table_of_measurements_has_each_cell_beside_its_bound():
    found = findings(planned("4 / w"))
    table = measurements_table(pd.read_parquet(paths.CELLS.format(claim="mine")), found.panels)
    frozen = lr.play(lr.Frozen(), lr.stiff_wave(1, 32), window=32, rounds=256).regret / 256
    assert table[["Setting", "regret", "bound"]].iloc[1].tolist() == ["Frozen, frozen, w=32", f"{frozen:.3g}", "0.125"]
