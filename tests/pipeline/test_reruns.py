"""What runs again after each kind of change, tried on a copy of the project."""

import os
import shutil

import pandas as pd
import pytest
from helpers import ROOT, planned_jobs, published, reproduce, run

TARGETS = ("corollary_2", "multi_gradient")
AFTER_CHECKS = {"verdicts", "overview", "notebook", "report"}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in ("src", "config", "workflow", "notebooks", "reference", "examples"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "Snakefile", copy)
    reproduce(copy, *TARGETS, "--cores", "2", PYTHONPATH=str(copy / "src"))
    return copy


@pytest.fixture
def finished(project, tmp_path):
    for folder in ("results", ".snakemake"):
        shutil.copytree(project / folder, tmp_path / folder)
    return tmp_path


def jobs_after(project, file, old, new):
    """The edit keeps the file's date, as a checkout or an unpacked archive may."""
    path = project / file
    text, dates = path.read_text(), (path.stat().st_atime, path.stat().st_mtime)
    assert old in text
    try:
        path.write_text(text.replace(old, new, 1))
        os.utime(path, dates)
        jobs = planned_jobs(reproduce(project, *TARGETS, "--dry-run", PYTHONPATH=str(project / "src")))
    finally:
        path.write_text(text)
    return [job for job in jobs if job[0] not in TARGETS]


def rules(jobs):
    return {rule for rule, _ in jobs}


def test_editing_a_learner_reruns_every_simulation(project):
    jobs = jobs_after(project, "src/localregret/learners/ogd.py", "-self.eta", "-0.5 * self.eta")
    assert sum(rule == "simulate" for rule, _ in jobs) == len(list(project.glob("results/data/runs/*/*")))


def test_an_edited_learner_is_not_served_from_the_compiled_cache(project, tmp_path):
    shutil.copytree(project / "src", tmp_path / "src")
    script = "import localregret as lr; print(lr.play(lr.OGD(1), lr.stiff_wave(2, 8), window=8, rounds=9).regret)"
    before = run(tmp_path, "python", "-c", script, PYTHONPATH="src").stdout
    helper = tmp_path / "src/localregret/game/vectors.py"
    helper.write_text(helper.read_text().replace("x[i] += scale", "x[i] += 2 * scale"))
    assert run(tmp_path, "python", "-c", script, PYTHONPATH="src").stdout != before


def test_editing_a_figure_or_a_notebook_reruns_no_simulation(project):
    assert rules(jobs_after(project, "src/localregret/report/figures.py", "alpha=0.2", "alpha=0.25")) == AFTER_CHECKS
    jobs = jobs_after(project, "notebooks/rates.ipynb", "The figure", "A figure")
    assert sorted(jobs) == [("notebook", "claim=corollary_2"), ("report", "")]


def test_editing_a_claims_text_reruns_its_check(project):
    jobs = jobs_after(project, "src/localregret/claims/corollary_2.py", "one gradient a round", "one gradient")
    assert rules(jobs) == {"check", *AFTER_CHECKS}


def test_changing_one_sweep_reruns_that_sweep(project):
    jobs = jobs_after(project, "config/smoke.yaml", "w: [16, 64], seeds: 4", "w: [16, 32], seeds: 4")
    (simulated,) = [wildcards for rule, wildcards in jobs if rule == "simulate"]
    assert "claim=multi_gradient, sweep=window" in simulated
    assert not any("corollary_2" in wildcards for _, wildcards in jobs)


def test_changing_a_tolerance_reruns_checks_and_what_shows_them(project):
    assert rules(jobs_after(project, "config/config.yaml", "exponent: 0.05", "exponent: 0.06")) == {
        "check",
        *AFTER_CHECKS,
    }


def test_a_comment_in_the_config_reruns_nothing(project):
    assert jobs_after(project, "config/config.yaml", "seed: 0", "seed: 0  # as before") == []


def test_one_seed_gives_the_same_bytes_whatever_the_cores_shards_and_order(project, tmp_path):
    (tmp_path / "mine.yaml").write_text("shard_seconds: 0.005\nclaims: {multi_gradient: {window: {w: [64, 2^4]}}}")
    reproduce(tmp_path, *reversed(TARGETS), "--cores", "1", "--configfile", "mine.yaml")
    assert list(tmp_path.glob("results/data/runs/*/*2of*"))
    assert published(tmp_path) == published(project)


def test_another_seed_or_preset_never_shows_this_ones_results(project, finished):
    (finished / "results/data/notes.json").write_text("mine")
    reproduce(finished, "multi_gradient", "--config", "seed=7")
    (finished / "results/data/notes.json").unlink()  # it must still be there
    verdicts = pd.read_csv(finished / "results/verdicts.csv")
    assert (set(verdicts["claim"]), set(verdicts["seed"])) == ({"multi_gradient"}, {7})
    assert not list(finished.glob("results/[ftnd]*/corollary_2.*"))
    report = (finished / "results/report.html").read_text()
    assert "partial run" in report and "Some settings differ" not in report
    figure = "results/figures/multi_gradient.png"
    assert published(finished)[figure] != published(project)[figure]

    done = run(finished, "localregret", "reproduce", "multi_gradient")
    assert "Against the reference: 6 identical" in done.stdout
    reproduce(finished, *TARGETS)
    assert published(finished) == published(project)


def test_a_failed_check_sets_the_exit_status_unless_it_is_recorded(finished):
    strict = "tolerances: {closed_form: 0.1, exponent: 0.001}\nclaims: {corollary_2: {well: {w: 4096}}}\n"
    (finished / "strict.yaml").write_text(strict)
    shutil.rmtree(finished / ".snakemake")  # without Snakemake's memory, the change must still be seen
    done = reproduce(finished, "corollary_2", "--configfile", "strict.yaml", status=1)
    assert "FAIL: corollary_2, total regret: exponent in T" in done.stdout
    report = (finished / "results/report.html").read_text()
    assert "Corollary 2</a>: not established" in report and "corollary_2 --configfile results/config.yaml" in report
    assert "Some settings differ" in report
    assert (
        "Nothing to be done"
        in reproduce(finished, "corollary_2", "--configfile", "results/config.yaml", status=1).stderr
    )
    plain = ("snakemake", "corollary_2", "-s", ROOT / "Snakefile", "--cores", "2", "--config", "preset=smoke")
    assert "A check failed" in run(finished, *plain, "--configfile", "strict.yaml", status=1).stderr

    reason = 'recorded_failures: {corollary_2: {"total regret: exponent in T": "The <b>warm-up</b> is cheap."}}'
    (finished / "strict.yaml").write_text(strict + reason)
    assert "FAIL (recorded" in run(finished, *plain, "--configfile", "strict.yaml").stdout
    assert "FAIL (recorded" in reproduce(finished, "corollary_2", "--configfile", "strict.yaml").stdout
    assert "The &lt;b&gt;warm-up&lt;/b&gt; is cheap." in (finished / "results/report.html").read_text()


def test_a_truncated_file_is_named_and_leaves_no_verdict(project, finished):
    shard = next(finished.glob("results/data/runs/multi_gradient/window-*"))
    shard.write_bytes(shard.read_bytes()[:300])
    assert f"cannot read {shard.relative_to(finished)}" in reproduce(finished, *TARGETS, status=1).stderr
    assert not (finished / "results/verdicts.csv").exists() and not (finished / "results/report.html").exists()
    shard.unlink()
    reproduce(finished, *TARGETS)
    assert published(finished) == published(project)


def test_a_notebook_that_raises_is_named(project, finished):
    notebook = project / "notebooks/rates.ipynb"
    text = notebook.read_text()
    try:
        notebook.write_text(text.replace("study.draw()", "1 / 0"))
        error = reproduce(finished, *TARGETS, status=1, PYTHONPATH=str(project / "src")).stderr
    finally:
        notebook.write_text(text)
    assert "rates.ipynb for corollary_2" in error and "ZeroDivisionError" in error
    assert "results/logs/notebook/corollary_2.log" in error
    assert not (finished / "results/report.html").exists()
