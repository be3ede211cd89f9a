"""Scaling a corollary's step and radius in the config."""

import math

import pandas as pd
import pytest
from helpers import reproduce

import localregret as lr
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import plan_all


def plan(**tuning):
    return plan_all(resolve({"preset": "smoke", "tuning": tuning}))


@pytest.mark.parametrize("name", [f"corollary_{number}" for number in range(2, 7)])
@pytest.mark.parametrize("step", [1 / 16, 8])
def test_every_cell_of_the_corollarys_learner_is_scaled_and_no_cell_is_lost(name, step):
    radius = 1 if name == "corollary_2" else 3
    scaled, papers = plan(**{name: {"step": step, "radius": radius}})[name], plan()[name]
    for new, old in zip(scaled.sweeps, papers.sweeps, strict=True):
        assert list(new.cells) == list(old.cells)
        for (_, cell), (_, before) in zip(new.cells.values(), old.cells.values(), strict=True):
            assert "printed" not in cell.references
            if not cell.arm:
                assert cell.settings["eta"] == pytest.approx(step * before.settings["eta"])
                assert cell.settings.get("delta", 1) == pytest.approx(radius * before.settings.get("delta", 1))
    assert not set(scaled.all_shards) & set(papers.all_shards)


def test_the_bound_follows_the_tuning():
    for step, constant in ((2, 4), (4, math.inf)):  # OGD: 4/(eta (2 - eta)), with eta = step/2
        for labels, cell in plan(corollary_2={"step": step})["corollary_2"].sweep("window").cells.values():
            assert cell.references["bound"] == pytest.approx(constant / labels["w"])


def test_factors_of_1_are_the_papers_tuning():
    same, papers = plan(corollary_3={"step": 1, "radius": "2^0"})["corollary_3"], plan()["corollary_3"]
    assert same.claim is papers.claim and same.all_shards == papers.all_shards


@pytest.mark.parametrize(
    ("tuning", "message"),
    [
        ({"corollary_2": {"radius": 2}}, "tuning.corollary_2: OGD has no radius"),
        ({"theorem_3": {"step": 2}}, "tuning.theorem_3: only Corollaries 2 to 6"),
        ({"corolary_3": {"step": 2}}, "Did you mean 'corollary_3'"),
        ({"corollary_3": {"eta": 2}}, "tuning.corollary_3: 'eta' is not known"),
        ({"corollary_3": {"step": 0}}, "tuning.corollary_3.step: .*greater than 0"),
        ({"corollary_3": 2}, "tuning.corollary_3: .*step"),
    ],
)
def test_a_bad_tuning_is_refused_by_name(tuning, message):
    with pytest.raises(lr.InputError, match=message):
        plan(**tuning)


@pytest.mark.slow
def test_a_scaled_tuning_gets_its_own_verdict_and_the_worst_case_of_its_own_step(tmp_path):
    def worst_cases(*settings):
        done = reproduce(tmp_path, "results/data/corollary_2.json", *settings)
        cells = pd.read_csv(tmp_path / "results/data/corollary_2.csv")
        return done.stdout, cells.query("sweep == 'worst_window' and learner == 'OGD'")["rate"].to_numpy()

    _, papers = worst_cases()
    printed, halved = worst_cases("--config", "tuning={corollary_2: {step: 1/2}}")
    assert "(step ×0.5: not the paper's tuning)" in printed and "consistent as stated" not in printed
    # OGD's exact worst case is 8 / (eta (4 - eta) w) a round, and the longest window is 1024.
    assert [papers[-1], halved[-1]] == pytest.approx([32 / 7 / 1024, 128 / 15 / 1024], rel=0.01)


@pytest.mark.slow
def test_a_step_beyond_the_proof_is_named_as_the_cause(tmp_path):
    done = reproduce(
        tmp_path, "corollary_2", "--until", "check", "--config", "tuning={corollary_2: {step: 4}}", status=1
    )
    assert "the step size is outside the range of our proof" in done.stdout and "contradicted" not in done.stdout
