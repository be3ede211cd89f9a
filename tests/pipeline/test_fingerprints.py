"""What an edit to the project makes out of date. The edits are made to the text that the fingerprints read."""

import ast
import importlib.metadata
import sys
from dataclasses import dataclass, replace

import numba
import numpy as np
import pytest

import localregret as lr
from localregret.engine import cache
from localregret.engine.play import play_rounds
from localregret.files import PACKAGE
from localregret.fingerprint import code
from localregret.fingerprint.values import Dependencies
from localregret.paper import methods
from localregret.paper.beyond import real_data
from localregret.pipeline import fingerprints, paths
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import plan_all

CLAIMS = ["corollary_2", "corollary_3", "lemma_2", "multi_gradient", "stress_test"]
STAGES = list(paths.CLAIM_STAGES)


def hashes(**settings):
    fingerprints._code.cache_clear()
    plan = plan_all(resolve({"preset": "smoke", **settings}))
    shards = {(name, sweep): plan[name].shards(sweep) for name in CLAIMS for sweep in plan[name].claim.sweeps}
    return shards | {(name, stage): fingerprints.of_claim(stage, plan[name]) for name in CLAIMS for stage in STAGES}


@pytest.fixture(autouse=True)
def forget_pretended_edits():
    """Or a later test in this process would take them for the real code."""
    yield
    fingerprints._code.cache_clear()


@pytest.fixture(scope="module")
def before():
    return hashes()


def outdated(before, **settings):
    """The (claim, sweep) and (claim, stage) that must run again."""
    return {job for job, fingerprint in hashes(**settings).items() if fingerprint != before[job]}


def stages_of(claims, first="aggregate"):
    return {(claim, stage) for claim in claims for stage in STAGES[STAGES.index(first) :]}


@pytest.fixture
def edit(monkeypatch):
    def edit(file, old, new):
        text = (PACKAGE / file).read_text()
        assert old in text
        edited, read = text.replace(old, new).encode(), code.read_source
        monkeypatch.setattr(code, "read_source", lambda path: edited if path == PACKAGE / file else read(path))

    return edit


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("paper/theory/printed.py", "import math\n", "import math  # a comment\n\n"),
        ("learners/skip.py", "Odd rounds observe", "In odd rounds it observes"),
        ("paper/methods.py", "METHODS = [\n", 'METHODS = [\n    Method("New", Frozen, "#000000", "o"),\n'),
        ("learners/momentum.py", "-self.eta", "-2 * self.eta"),
        ("errors.py", "must be", "has to be"),
        ("commands/compare.py", "32", "33"),
    ],
    ids=[
        "a comment",
        "a docstring",
        "a new record",
        "a learner that these claims do not play",
        "a message",
        "a command",
    ],
)
def test_edits_that_rerun_nothing(before, edit, file, old, new):
    edit(file, old, new)
    assert outdated(before) == set()


def test_editing_a_learner_reruns_the_sweeps_that_play_it(before, edit):
    edit("learners/double_loop.py", "-self.eta", "-0.5 * self.eta")
    sweeps = {("multi_gradient", sweep) for sweep in ("worst_window", "window", "horizon")}
    assert outdated(before) == sweeps | stages_of(["multi_gradient"])


def test_editing_a_stream_reruns_the_sweeps_that_use_it(before, edit):
    edit("streams/well.py", "self.a * t", "2 * self.a * t")
    wells = {("corollary_2", "well"), ("corollary_3", "well_window"), ("corollary_3", "well_dimension")}
    wells |= {("lemma_2", "points"), ("lemma_2", "tight")}
    wells |= {job for job in before if job[1].startswith("worst_")}  # the suite has a well
    assert outdated(before) == wells | stages_of(["corollary_2", "corollary_3", "lemma_2", "multi_gradient"])


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("engine/vectors.py", "total += a", "total -= a"), ("experiments/sweep.py", "[:16], 16", "[:15], 16")],
    ids=["a helper of the engine", "the seeds"],
)
def test_edits_that_rerun_everything(before, edit, file, old, new):
    edit(file, old, new)
    assert outdated(before) == set(before)


def test_editing_the_real_data_reruns_its_sweep(monkeypatch):
    def shards():
        real_data.mauna_loa.cache_clear()
        return plan_all(resolve({"preset": "smoke"}))["real_data"].all_shards

    before, read = shards(), np.genfromtxt
    with monkeypatch.context() as patch:
        patch.setattr(np, "genfromtxt", lambda *words, **options: np.append(read(*words, **options)[:-1], 400))
        assert shards() != before
    assert shards() == before


def test_editing_a_bound_reruns_only_the_search_that_is_guided_by_it(before, edit):
    edit("paper/theory/bounds.py", "slack = 2 -", "slack = 3 -")
    assert {job for job in outdated(before) if job[1] not in STAGES} == {("stress_test", "search")}


def test_a_changed_reference_is_aggregated_again_over_the_same_runs(before, monkeypatch):
    monkeypatch.setattr("localregret.paper.theory.printed.lemma_2", lambda *_: 7.0)
    assert outdated(before) == stages_of(["lemma_2"])


def test_editing_a_claims_text_or_check_reruns_its_check(before, monkeypatch):
    module = sys.modules["localregret.paper.claims.corollary_3"]
    name = next(check.name for check in module.CLAIM.checks if check.headline == "w")
    other = lr.exponent(name, "worst_window", "w", -2, headline="w")
    checks = [replace(other, searched=True) if c.name == other.name else c for c in module.CLAIM.checks]
    for claim in (replace(module.CLAIM, title="Another"), replace(module.CLAIM, checks=checks)):
        monkeypatch.setattr(module, "CLAIM", claim)
        assert outdated(before) == stages_of(["corollary_3"], "check")


def test_editing_a_figure_or_a_colour_reruns_notebooks_only(before, edit, monkeypatch):
    monkeypatch.setitem(methods.PENS, "Double loop", ("#000000", "o"))
    assert outdated(before) == {("multi_gradient", "notebook")}
    edit("report/figures.py", "linewidth=0.8", "linewidth=0.9")
    assert outdated(before) == stages_of(CLAIMS, "notebook")


def test_changing_the_config(before):
    assert outdated(before, tolerances={"exponent": 0.06}) == stages_of(CLAIMS, "check")
    assert outdated(before, seed=1) == set(before)
    one_sweep = {"multi_gradient": {"window": {"w": [16, 32]}}}
    assert outdated(before, claims=one_sweep) == {("multi_gradient", "window")} | stages_of(["multi_gradient"])


@pytest.fixture
def upgrade(monkeypatch):
    def upgrade(library):
        version = importlib.metadata.version
        monkeypatch.setattr(importlib.metadata, "version", lambda name: "99" if name == library else version(name))
        code._library_version.cache_clear()

    yield upgrade
    code._library_version.cache_clear()


@pytest.mark.parametrize("library", ["numpy", "numba", "llvmlite"])
def test_a_new_version_of_a_library_that_simulates_reruns_everything(before, upgrade, library):
    upgrade(library)
    assert outdated(before) == set(before)


def test_a_new_version_of_another_library_reruns_no_simulation(before, upgrade):
    upgrade("pandas")
    assert outdated(before) == stages_of(CLAIMS)


def test_an_experiment_defined_in_a_claims_module_depends_on_its_code_but_not_on_the_claims_text(edit):
    home = "localregret.paper.claims.lemma_1"
    experiment = dataclass(frozen=True)(type("Own", (lr.Play,), {"__module__": home}))
    game = experiment(lr.Frozen(), lr.BlinkingWell(1), window=1, rounds=1)
    first = Dependencies.of(game, built_by=home, run_by=[], without_claim=True).digest
    edit("paper/claims/lemma_1.py", 'title="Lemma 1"', 'title="Another"')
    assert Dependencies.of(game, built_by=home, run_by=[], without_claim=True).digest == first
    edit("paper/claims/lemma_1.py", "depth=0.01", "depth=0.02")
    assert Dependencies.of(game, built_by=home, run_by=[], without_claim=True).digest != first


def test_compiled_code_is_named_by_what_is_inlined(edit):
    def name():
        return cache._name_of(play_rounds, (numba.typeof(lr.SkipOGD(1, 1).begin(np.zeros(1))),))

    first = name()
    edit("learners/ogd.py", "-self.eta", "self.eta")
    assert name() == first
    edit("learners/estimator.py", "x[i] -=", "x[i] +=")
    assert name() != first


def test_a_source_has_one_digest_in_every_python():
    """The README's figure carries such digests. Python 3.12 gave functions a new field, and 3.13 changed ast.dump."""
    (function,) = ast.parse("def f(): 'a docstring'; return f'{None:{0}}'").body
    inner = [("JoinedStr", "values"), [1], ("FormattedValue", "value", "conversion"), -1, ("Constant", "value"), 0]
    outer = [("JoinedStr", "values"), [1], ("FormattedValue", "value", "conversion", "format_spec"), *inner, -1]
    body = [[1], ("Return", "value"), *outer, ("Constant",)]
    assert code._flatten(function) == [("FunctionDef", "name", "args", "body"), *body, ("arguments",), "f"]


def test_a_sum_of_many_terms_has_a_digest():
    digests = {code._digest(b"x + " * 1500 + last, without_claim=False) for last in (b"0", b"False", b"None", b"''")}
    assert len(digests) == 4
