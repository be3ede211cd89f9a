"""The notebook of a user's claim plays that claim's game, and takes a reader's substitutions."""

import shutil
import sys
from dataclasses import replace

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from helpers import run
from matplotlib import pyplot

import localregret as lr
from localregret.commands.lab_copies import copy_notebooks
from localregret.pipeline.config import resolve
from localregret.pipeline.live_cell import live_parameters
from localregret.pipeline.plan import plan_all
from localregret.report.notebook import our_bound, rebuild, run_once, substitute

slow = pytest.mark.slow
# On the loss x²/2 with w = 1, this learner's x falls from 1 by a share in each round.
CLAIM = """
from pathlib import Path
import localregret as lr

def step(t, x, oracle, rng, memory, share):
    return x - share * oracle.gradient(x)

def bowl(T: int, a_setting_whose_long_name_makes_papermill_wrap_its_line_of_settings: float):
    losses = lr.FunctionStream(lambda t, x: x @ x / 2, lambda t, x: x, dim=1)
    shrinks = lr.Algorithm(step, name="$hrink$", feedback="gradient", parameters=(float(Path("share").read_text()),))
    for arm, learner in (("frozen", lr.Frozen()), ("", shrinks)):
        game = lr.Play(learner, losses, window=1, rounds=T, start=(1,), constants=lr.Constants(1e9, 1e9, 1))
        yield lr.Cell(game, arm, limit=3.0)

CLAIM = lr.Claim(
    name="shrink", title="Shrink", statement="", sweeps={"bowl": bowl},
    grids={"bowl": {"T": [8, 4], "a_setting_whose_long_name_makes_papermill_wrap_its_line_of_settings": 1, "seeds": 1}},
    checks=[
        lr.breaks("frozen", "bowl:frozen", "limit", "total"),
        lr.holds("total", "bowl", "limit", "total", everywhere=False),
    ],
    panels=[lr.Panel("By horizon", "bowl", "T")],
)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebook")
    (folder / "share").write_text("0.5")
    (folder / "my claim é.py").write_text(CLAIM)
    run(folder, "localregret", "reproduce", "--claim", "my claim é.py")
    copy_notebooks(folder)
    return folder


def rerun(folder, monkeypatch, old="", new=""):
    """The names that the reader's copy has defined when its live experiment ends."""
    monkeypatch.chdir(folder / "results/lab")
    monkeypatch.setattr(sys, "path", [*sys.path])
    cells = [cell.source for cell in nbformat.read("shrink.ipynb", 4).cells if cell.cell_type == "code"][:4]
    assert old in "".join(cells)
    exec("\n".join(cells).replace(old, new, 1), names := {})
    pyplot.close("all")
    return names


@slow
def test_it_plays_the_users_learner_against_the_users_bound(folder, monkeypatch):
    page = (folder / "results/notebooks/shrink.html").read_text()
    assert "<td>$hrink$</td>" in page and "<td>1.328</td>" in page and str(folder) not in page
    names = rerun(folder, monkeypatch)
    regret, bound = names["right"].lines
    assert list(regret.get_ydata()) == pytest.approx(np.cumsum([1, 1 / 4, 1 / 16, 1 / 64]) / [1, 2, 3, 4])
    assert list(bound.get_ydata()) == [3 / 4, 3 / 4]
    assert list(names["left"].lines[0].get_ydata()) == [1, 1 / 2, 1 / 4, 1 / 8]


@slow
@pytest.mark.parametrize(("place", "output"), [("notebooks", ".."), ("lab", ".")])
def test_it_opens_with_its_title_and_question_and_then_one_cell_of_parameters(folder, place, output):
    title, parameters, *rest = nbformat.read(folder / "results" / place / "shrink.ipynb", 4).cells
    assert title.source.startswith("# Shrink\n") and title.source.endswith("?")
    exec(parameters.source, values := {})
    assert (values["claim"], values["claim_file"], values["output"]) == ("shrink", "my claim é.py", output)
    assert not any("claim = " in cell.source for cell in rest)
    page = BeautifulSoup((folder / "results/notebooks/shrink.html").read_text(), "html.parser")
    assert page.select_one(".notebook").text.split()[0] == "Shrink" and page.text.count("claim = ") == 1


FLAT = "lr.FunctionStream(lambda t, x: 0.0, lambda t, x: 0 * x, dim=6)"
SLOPE = "lr.FunctionStream(lambda t, x: x.sum(), lambda t, x: np.ones(3), dim=3)"


@slow
@pytest.mark.filterwarnings("ignore::localregret.errors.GameWarning")
@pytest.mark.parametrize(
    ("old", "new", "total"),
    [
        ("learner = None", "learner = lr.Frozen()", 4),
        ("learner = None", "learner = lr.OGD(1)", 1),
        ("learner = None", "learner = lr.OGD(1e200)", np.nan),
        ("learner = None", "learner = lr.Algorithm(lambda t, x, oracle, rng, memory: 0 * x)", 1),
        ("stream = None", f"stream = {SLOPE}", 3 * 4),
        ("stream = None", f"stream = {FLAT}", 0),
        ("'T': 4", "'T': 2", 1.25),
        ("position = 1", "position = 0", 4),
    ],
)
def test_it_takes_each_substitution_that_it_invites(folder, monkeypatch, old, new, total):
    assert rerun(folder, monkeypatch, old, new)["measured"]["total"].item() == pytest.approx(total, nan_ok=True)


@slow
def test_it_moves_with_the_claims_file_and_says_when_that_is_missing(folder, tmp_path, monkeypatch, capsys):
    moved = shutil.copytree(folder, tmp_path / "moved")
    (moved / "share").write_text("1")
    assert rerun(moved, monkeypatch)["measured"]["total"].item() == 1
    next(moved.glob("*.py")).unlink()
    assert rerun(moved, monkeypatch)["history"] is None and "is missing" in capsys.readouterr().out


def test_a_learner_that_queries_values_gets_no_gradient_noise():
    game = lr.Play(lr.OGD(0.5), lr.stiff_wave(2, 8), window=8, rounds=8, sigma=1)
    assert [substitute(game, learner, None).sigma for learner in (lr.SkipOGD(0.1, 0.1), lr.OGD(1))] == [0, 1]


def test_an_experiment_of_the_users_is_run_as_it_is():
    class Echo(lr.Experiment):
        def run(self, seed):
            return {"y": 2 * seed}

    measured, course = run_once(substitute(Echo(), None, None), seed=7)
    assert (measured.to_dict("records"), course) == ([{"learner": "Echo", "y": 14}], None)
    with pytest.raises(lr.InputError, match="Echo has no field called learner"):
        substitute(Echo(), lr.Frozen(), None)


def test_our_bound_does_not_cover_a_readers_learner():
    learner = lr.Algorithm(lambda t, x, oracle, rng, memory: x)
    assert our_bound(learner, lr.stiff_wave(2, 8), 8) == our_bound(lr.Frozen(), lr.stiff_wave(2, 8), 8) == np.inf


def test_a_built_in_claim_with_no_notebook_of_its_own_plays_its_cell_too(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    planned = plan_all(resolve({}))["corollary_2"]
    planned.claim = replace(planned.claim, notebook="claim")
    live = live_parameters(planned)
    cell = rebuild(*(live[name] for name in ("claim_file", "sweep", "settings", "position")))
    assert cell.settings["learner"] == "OGD" and cell.references["bound"] > 0
