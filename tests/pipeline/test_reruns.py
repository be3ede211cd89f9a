"""Real edits to a copy of the project, and the jobs that then run. test_fingerprints.py tries many more edits."""

import shutil

import pandas as pd
import pytest
from helpers import ROOT, planned_jobs, published, reproduce, run

import localregret as lr

pytestmark = pytest.mark.slow
TARGETS = ("corollary_2", "multi_gradient")

# Its `descend` and its field `value` share their names with methods of other compiled classes.
NEW_LEARNER = """
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from localregret.engine.compiled import compilable
from localregret.engine.learner import SteppingLearner


@compilable
class HalvedState(NamedTuple):
    eta: float
    x: np.ndarray
    value: np.ndarray

    def descend(self, rate):
        for i in range(self.x.size):
            self.x[i] -= rate * self.value[i]

    def step(self, t, oracle, rng):
        oracle.gradient_into(self.value, self.x)
        self.descend(self.eta / 2)


@dataclass(frozen=True)
class Halved(SteppingLearner):
    eta: float
    name, feedback = "Halved", "gradient"

    def begin(self, x):
        return HalvedState(self.eta, x, np.zeros_like(x))
"""
NEW_RECORD = """from localregret.learners.extra.halved import Halved

METHODS = [
    Method(
        "Halved", Halved, "#117733", "*", tuning=lambda c: Halved(1 / c.L1),
        bound=lambda c, w, eta: bounds.theorem_2(c, w, eta / 2),
    ),
"""
NEW_CLAIM = """
import localregret as lr
from localregret.learners.extra.halved import Halved
from localregret.paper.shared.games import guarantees, with_burn_in


def wave(w: int):
    for arm, learner in (("", Halved(1.0)), ("frozen", lr.Frozen())):
        game = with_burn_in(learner, lr.stiff_wave(2, w), w)
        yield lr.Cell(game, arm, **guarantees(game, Halved(1.0)))


CLAIM = lr.Claim(
    name="halved", title="Halved", statement="", sweeps={"wave": wave}, grids={"wave": {"w": [64, 128], "seeds": 1}},
    checks=[lr.holds("regret / bound", "wave"), lr.breaks("frozen", "wave:frozen")],
    panels=[lr.Panel("", "wave:*", "w")],
)
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    reproduce(folder, *TARGETS, "--cores", "2")
    return folder


@pytest.fixture
def project(original, tmp_path):
    for folder in ("src", "config", "docs", "workflow", "notebooks", "reference", "examples", "proofs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("Snakefile", "reproduce"):  # with ./reproduce, the copy shows the commands of a clone
        shutil.copy(ROOT / file, tmp_path)
    shutil.copytree(original / "results", tmp_path / "results")
    return tmp_path


def in_copy(project, *words, **options):
    return reproduce(project, *words, PYTHONPATH=str(project / "src"), **options)


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def jobs_of_claims(done):
    return sorted((rule, wildcards.split(",")[0]) for rule, wildcards in planned_jobs(done) if wildcards)


def test_a_new_method_takes_its_file_a_record_and_a_claim_and_reruns_no_other_claim(project):
    package = project / "src/localregret"
    learner = package / "learners/extra/halved.py"
    learner.parent.mkdir()
    learner.write_text(NEW_LEARNER)
    edit(package / "paper/methods.py", "METHODS = [\n", NEW_RECORD)
    (package / "paper/beyond/halved.py").write_text(NEW_CLAIM)
    its_jobs = [(rule, "claim=halved") for rule in ("aggregate", "check", "notebook", "simulate")]
    assert jobs_of_claims(in_copy(project, *TARGETS, "halved", "--dry-run")) == its_jobs

    def regret():
        in_copy(project, "results/data/halved.csv")
        return pd.read_csv(project / "results/data/halved.csv").query("learner == 'Halved'")["total"].iloc[0]

    def of_ogd(eta):
        return pytest.approx(lr.play(lr.OGD(eta), lr.stiff_wave(2, 64), window=64, rounds=512).regret)

    assert regret() == of_ogd(0.5)
    edit(learner, "self.eta / 2", "self.eta * 0.25")  # neither the old shard nor the old compiled code may be used
    assert regret() == of_ogd(0.25)


def test_editing_a_notebook_reruns_the_claims_that_use_it_and_a_fault_in_it_is_named(project):
    edit(project / "notebooks/rates.ipynb", "study.draw(points, plot)", "1 / 0")
    assert jobs_of_claims(in_copy(project, *TARGETS, "--dry-run")) == [("notebook", "claim=corollary_2")]
    error = in_copy(project, *TARGETS, status=1).stderr
    assert "rates.ipynb for corollary_2" in error and "ZeroDivisionError" in error
    assert "results/logs/notebook/corollary_2.log" in error
    assert not (project / "results/report.html").exists()


def test_editing_a_notebooks_cell_changes_the_figure_in_the_report(original, project):
    edit(project / "notebooks/rates.ipynb", "linewidth=0.8)", "linewidth=0.8); axes.set_facecolor('#abcdef')")
    in_copy(project, *TARGETS)
    figure = "results/figures/corollary_2.1.svg"
    assert "#abcdef" in (project / figure).read_text() and "#abcdef" not in (original / figure).read_text()


def test_editing_the_docs_renews_the_report_alone(project):
    edit(project / "docs/bounds.md", "## Setting", "## Setting\n\nA new remark.")
    jobs = {rule for rule, _ in planned_jobs(in_copy(project, *TARGETS, "--dry-run"))}
    assert jobs - {"article"} == {"report", *TARGETS}  # the article names the commit, which a copy lacks


def test_one_seed_gives_the_same_bytes_whatever_the_cores_shards_and_order(original, tmp_path):
    (tmp_path / "mine.yaml").write_text("shard_seconds: 0.005\nclaims: {multi_gradient: {window: {w: [128, 2^4]}}}")
    reproduce(tmp_path, *reversed(TARGETS), "--cores", "1", "--configfile", "mine.yaml")
    assert list(tmp_path.glob("results/data/runs/*/*2of*"))
    assert published(tmp_path) == published(original)


def test_another_seed_or_preset_never_shows_this_ones_results(original, project):
    reproduce(project, "multi_gradient", "--config", "seed=7")
    verdicts = pd.read_csv(project / "results/verdicts.csv")
    assert (set(verdicts["claim"]), set(verdicts["seed"])) == ({"multi_gradient"}, {7})
    assert not list(project.glob("results/[ftnd]*/corollary_2.*")) + list(project.glob("results/report/*/corollary_2*"))
    report = (project / "results/report.html").read_text()
    assert "partial run" in report and "differs from its preset" not in report
    figure = "results/figures/multi_gradient.png"
    assert published(project)[figure] != published(original)[figure]

    done = run(project, "localregret", "reproduce", "multi_gradient")
    assert "Against the reference: 8 identical" in done.stdout
    reproduce(project, *TARGETS)
    assert published(project) == published(original)


def test_numbers_that_differ_from_the_reference_fail_the_run_though_every_check_passes(project):
    shutil.rmtree(project / "results")
    edit(project / "src/localregret/learners/estimator.py", "= eta * d / delta", "= 0.97 * eta * d / delta")
    command = ("localregret", "reproduce", "lemma_2")
    said = run(project, *command, status=1, PYTHONPATH=str(project / "src")).stdout
    assert "FAIL" not in said and "differed from the reference run of this preset and seed" in said
    assert "DIFFERS: lemma" in (project / "results/summary.md").read_text()
    assert "This run differs from" in (project / "results/report.html").read_text()


def test_a_claim_that_only_needs_judging_again_stays_in_the_report(project):
    assert "FAIL" not in reproduce(project, "corollary_2", "--config", "tolerances={exponent: 0.25}").stdout
    verdicts = pd.read_csv(project / "results/verdicts.csv").set_index(["claim", "check"])
    assert verdicts["expected"]["multi_gradient", "double loop: exponent of worst-case regret in w"] == "[-2.25, -1.75]"
