"""The exit status and the flags, on one tiny claim. A start takes seconds, so each run shows all that it can."""

import errno
import json
import re
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from helpers import FAILING, ROOT, TINY, contents, plain_snakemake, planned_jobs, run, tiny

from localregret import user_files
from localregret.errors import InputError
from localregret.paper.catalogue import BUILT_IN_CLAIMS, PAPER_CLAIMS
from localregret.pipeline import launch
from localregret.pipeline.folder import hold_lock

slow = pytest.mark.slow


def test_a_failed_check_exits_1_when_quiet_and_when_told_to_trust_dates(finished):
    done = tiny(finished, *FAILING, "--quiet", "--rerun-triggers", "mtime", "--until", "check", status=1)
    assert "FAIL: tiny, regret / bound" in done.stdout
    assert not (finished / "results/report.html").exists()
    # The pictures of the hard losses stay, since they depend on no result.
    assert {file.stem for file in finished.glob("results/figures/*.*")} == {"wave"}


@pytest.fixture(scope="module")
def failed(first_run, tmp_path_factory):
    """Plain Snakemake has passed here, and then failed."""
    folder = tmp_path_factory.mktemp("failed")
    shutil.copytree(first_run / "results", folder / "results")
    assert "Nothing to be done" in plain_snakemake(folder).stderr
    assert "1 check failed" in plain_snakemake(folder, FAILING[1], status=1).stdout
    assert "contradicted" in (folder / "results/report.html").read_text()
    return folder


@slow
@pytest.mark.parametrize("flags", [["--quiet", "all"], ["--verbose", "--touch", "-F"]])
def test_the_status_is_the_same_with_any_flag_and_with_nothing_to_do(failed, flags):
    before = contents(failed)
    assert "FAIL: tiny" in tiny(failed, *FAILING, *flags, status=1).stdout
    assert contents(failed) == before


@slow
@pytest.mark.parametrize("target", ["results/report.html", "results/verdicts.csv"])
def test_plain_snakemake_fails_for_a_file_as_target_though_the_file_is_there(failed, target):
    assert (failed / target).exists()
    assert "FAIL: tiny" in plain_snakemake(failed, FAILING[1], "--", target, status=1).stdout
    tiny(failed, *FAILING, status=1)  # which brings the report up to date for the next test


@slow
@pytest.mark.parametrize("flags", ["--delete-all-output", "--omit-from simulate", "--allowed-rules all report"])
def test_plain_snakemake_refuses_a_flag_that_could_lose_an_edit_or_hide_a_failure(failed, flags):
    before = contents(failed)
    assert flags.split()[0] in plain_snakemake(failed, FAILING[1], *flags.split(), status=2).stderr
    assert contents(failed) == before


@slow
def test_another_claims_failure_counts_if_a_file_that_shows_it_is_a_target(failed, tmp_path):
    shutil.copytree(failed / "results", tmp_path / "results")
    assert "tiny" not in tiny(tmp_path, "multi_gradient", *FAILING).stdout.partition("Report:")[0]
    assert "FAIL: tiny" in tiny(tmp_path, "multi_gradient", "results/verdicts.csv", *FAILING, status=1).stdout


@slow
def test_forcing_a_rule_is_a_real_run(failed):
    report = failed / "results/report.html"
    before = report.stat().st_mtime_ns
    assert "FAIL: tiny" in tiny(failed, *FAILING, "-Rverdicts", status=1).stdout
    assert report.stat().st_mtime_ns > before


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--touch"], "--touch would pass off"),
        pytest.param(["--no-hooks"], "--no-hooks would skip", marks=slow),
        pytest.param(["--allowed-rules", "tiny", "all"], "No current verdict", marks=slow),
    ],
)
def test_a_flag_that_would_keep_an_old_pass_is_refused_and_loses_nothing(finished, flags, message):
    before = contents(finished)
    done = tiny(finished, *FAILING, *flags, status=2)
    assert message in done.stderr and "consistent" not in done.stdout
    assert contents(finished) == before


@slow
def test_a_recorded_failure_passes_either_way_and_its_stored_config_repeats_the_run(failed, tmp_path):
    shutil.copytree(failed / "results", tmp_path / "results")
    (tmp_path / "why.yaml").write_text('recorded_failures: {tiny: {"regret / bound": "It is <b>too low</b>."}}')
    assert "FAIL (recorded" in plain_snakemake(tmp_path, FAILING[1], "--configfile", "why.yaml").stdout
    report = (tmp_path / "results/report.html").read_text()
    assert "It is &lt;b&gt;too low&lt;/b&gt;." in report and "differs from its preset" in report
    again = run(tmp_path, "localregret", "reproduce", "--configfile", "results/config.yaml")
    assert "Nothing to be done" in again.stderr and "FAIL (recorded" in again.stdout


def test_a_file_as_target_with_another_seed_shows_nothing_of_the_old_run(finished):
    (finished / "results/data/notes.json").write_text("mine")
    done = tiny(finished, "results/data/tiny.json", "--config", "seed=2^3")
    assert done.stdout.endswith("Preset full, seed 8.\n") and "reference" not in done.stdout
    shown = [file for file in finished.glob("results/**/*.*") if ".stamps" not in file.parts]
    assert {file.name for file in shown if file.suffix in (".html", ".png", ".svg", ".json")} == {
        "notes.json",
        "proofs.json",  # it depends on no seed
        "tiny.json",
    }
    assert not (finished / "results/verdicts.csv").exists()
    assert len(list(finished.glob("results/data/runs/tiny/wave*"))) == 2


def test_a_second_run_is_refused_whichever_way_it_is_started(finished):
    lock = hold_lock(finished.resolve())
    assert "another run is using" in tiny(finished, "-Rnotebook", status=2).stderr
    assert "another run is using" in plain_snakemake(finished, status=2).stderr
    lock.release()


def test_a_file_system_without_locks_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("fcntl.flock", Mock(side_effect=OSError(errno.ENOLCK, "No locks available")))
    with pytest.raises(InputError, match=r"has no file locks.*pass --directory"):
        hold_lock(tmp_path)


@slow
def test_a_dry_run_lists_what_a_change_reruns_and_changes_nothing(finished):
    before, _lock = contents(finished), hold_lock(finished.resolve())
    jobs = planned_jobs(tiny(finished, "--config", "tolerances={knee: 9}", "-n"))
    assert {rule for rule, _ in jobs} == {"check", "notebook", "verdicts", "overview", "report", "all"}
    assert contents(finished) == before


def test_a_misspelt_target_starts_no_job(tmp_path):
    assert "Did you mean 'corollary_3'" in tiny(tmp_path, "corolary_3", status=2).stderr
    assert not (tmp_path / "results").exists()


@slow
def test_plain_snakemake_refuses_a_bad_config_too(tmp_path):
    (tmp_path / "mine.yaml").write_text("seed: 1\nseed: 2")
    assert 'duplicate key "seed"' in plain_snakemake(tmp_path, "--configfile", "mine.yaml", status=2).stderr
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--no-such-flag"], "unrecognized arguments: --no-such-flag"),
        (["--config", "7=7"], "valid identifier"),
        (["-Cpreset=deep"], "preset is given twice"),
    ],
)
def test_a_bad_flag_is_refused(words, message):
    with pytest.raises(InputError, match=message):
        launch.read_flags(words, Path(), {"preset": "smoke"}, slurm=False)


@pytest.mark.parametrize("seed", ["-C seed=7", "-Cseed=7", "-nCseed=7", "--config=seed=7", "--config seed=7"])
def test_every_setting_reaches_snakemake_however_it_is_spelt(seed):
    _, flags = launch.read_flags([*seed.split(), "-n", "--config=sede=8"], Path(), {"preset": "smoke"}, slurm=False)
    assert flags.config == ['preset="smoke"', "seed=7", "sede=8"]


@slow
def test_a_job_can_use_a_pool_of_processes_and_its_sys_exit_is_no_success(tmp_path):
    pooled = """
import multiprocessing

def less_one(x):
    return x - 1

def pooled(rows):
    with multiprocessing.Pool(1) as pool:
        raise SystemExit(pool.apply_async(less_one, [1]).get(60))

CLAIM.checks[0] = lr.matches("pooled", pooled)
"""
    (tmp_path / "claim.py").write_text(TINY.read_text() + pooled)
    done = run(tmp_path, "localregret", "reproduce", "--claim", "claim.py", "--until", "check", status=1)
    assert "sys.exit(0) was called" in done.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"\nraise SystemExit", r"claim.py, line 2: sys.exit\(\) was called"),
        (b"a = 1\nb = 2\0\n", "claim.py, line 2: it has a NUL byte"),
        ("a = 1".encode("utf-16"), "claim.py, line 1: .* save it as UTF-8"),
        (b"# coding: nonesuch", "claim.py: unknown encoding"),
        (b"a = 1\nb = = 2", "claim.py, line 2: invalid syntax"),
    ],
)
def test_a_file_that_does_not_load_is_refused_with_its_line(tmp_path, source, message):
    (tmp_path / "claim.py").write_bytes(source)
    with pytest.raises(InputError, match=message):
        user_files.load(tmp_path / "claim.py")


def test_the_list_of_rules_is_the_papers_contents(tmp_path):
    listed = run(tmp_path, "snakemake", "--snakefile", ROOT / "Snakefile", "--list-rules").stdout
    rules = dict(re.findall(r"^(\w+)(?: \((.*)\))?$", listed, re.MULTILINE))
    assert set(BUILT_IN_CLAIMS) < set(rules) and all(rules.values())
    assert len(PAPER_CLAIMS) == 15
    for name in PAPER_CLAIMS:
        assert re.match(f"{name.replace('_', ' ').title()}: .* (at least|O\\()", rules[name])


@slow
def test_snakemakes_own_report_shows_the_figure_and_table_with_captions(first_run, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    for _ in range(2):
        tiny(first_run, "--report", tmp_path / "report.html")
    assert [file.read_text() for file in tmp_path.glob("kept/*")] == ["mine"]
    page = (tmp_path / "report.html").read_text()
    results = json.JSONDecoder().raw_decode(page, page.index('{"results/'))[0]
    assert set(results) == {"results/figures/tiny.png", "results/tables/tiny.csv"}
    assert all("A *tiny* &lt;claim&gt;." in result["caption"] for result in results.values())
    assert "tiny are out of date" in tiny(first_run, *FAILING, "--report", tmp_path / "stale.html", status=2).stderr
    assert not (tmp_path / "stale.html").exists()
