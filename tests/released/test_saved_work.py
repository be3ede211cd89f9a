"""The live learners, scorecards and notebooks that users saved with an earlier release still open."""

import json
import pickle
import runpy
import shutil
import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, run

from localregret.experiments.store import read_frame

RELEASED = Path(__file__).parent
LATER = json.loads((RELEASED / "6deae91/pickles/later.json").read_text())


@pytest.mark.parametrize("name", LATER)
def test_a_pickled_live_learner_goes_on_as_it_did_then(name, monkeypatch):
    if name.startswith("by_value") and sys.version_info[:2] != (3, 11):
        pytest.skip("it holds the bytecode of Python 3.11")
    monkeypatch.syspath_prepend(RELEASED / "6deae91")
    go_on = runpy.run_path(RELEASED / "6deae91/live_learners.py")["go_on"]
    live = pickle.loads((RELEASED / f"6deae91/pickles/{name}.pickle").read_bytes())
    feedback, asked = LATER[name].values()
    np.testing.assert_allclose(go_on(live, feedback, len(asked)), asked, rtol=1e-9)


@pytest.mark.parametrize("release", ["b05fe04", "6deae91"])
def test_the_runs_of_a_scorecard_open_whole(release):
    file = RELEASED / release / "scorecard/seeds.parquet"
    pd.testing.assert_frame_equal(read_frame(file), pd.read_parquet(file))


@pytest.mark.slow
def test_the_replay_lines_of_a_scorecard_print_its_numbers(monkeypatch, capsys):
    monkeypatch.chdir(ROOT / "examples")
    card = pd.read_csv(RELEASED / "6deae91/scorecard/scorecard.csv").query("instance == 'worst of all'")
    runs = pd.read_parquet(RELEASED / "6deae91/scorecard/seeds.parquet")
    assert len(card) > 5
    for row in card.itertuples():
        exec(row.replay, {})
        stored = runs.query("learner == @row.learner")["regret"]
        assert np.isclose(stored, float(capsys.readouterr().out), rtol=1e-6, atol=0).any(), row.learner


@pytest.mark.slow
@pytest.mark.parametrize("release", ["b05fe04", "6deae91"])
def test_a_new_scorecard_in_the_folder_of_an_old_one_keeps_it(release, tmp_path):
    old = shutil.copytree(RELEASED / release / "scorecard", tmp_path / "card")
    before = {file.read_bytes() for file in old.iterdir()}
    (tmp_path / "still.py").write_text(
        'ORACLE, BUDGET = "gradient", 1\ndef tuning(constants, d, w): return ()\n'
        "def step(t, x, oracle, rng, memory): return x - oracle.gradient(x) / 2\n"
    )
    sizes = "--windows", "8", "--dims", "1", "--seeds", "2", "--cores", "1"
    run(tmp_path, "localregret", "evaluate", "still.py", *sizes, "--output", "card")
    assert "rank" in pd.read_csv(old / "scorecard.csv")
    assert before <= {file.read_bytes() for file in old.rglob("*") if file.is_file()}


def test_an_executed_notebook_of_6deae91_runs_again_and_writes_the_same_checks(tmp_path, monkeypatch):
    stored, notebook = RELEASED / "6deae91/stored", RELEASED / "6deae91/notebook"
    results = shutil.copytree(stored, tmp_path / "results", ignore=shutil.ignore_patterns("tables"))
    shutil.copytree(notebook, results / "figures", ignore=shutil.ignore_patterns("*.ipynb"))
    monkeypatch.chdir(results / "figures")  # any subfolder will do
    names = {}
    for cell in nbformat.read(notebook / "multi_gradient.ipynb", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert (results / "figures/multi_gradient.png").exists()
    now, then = (pd.read_csv(folder / "tables/multi_gradient.csv") for folder in (results, stored))
    pd.testing.assert_frame_equal(now[then.columns], then)
