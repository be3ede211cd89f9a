"""The exit status and the flags, on one tiny claim."""

import json
import re

import pytest
from helpers import FAILING, ROOT, TINY, contents, plain_snakemake, planned_jobs, published, run, tiny

from localregret.paper.catalogue import BUILT_IN_CLAIMS, PAPER_CLAIMS
from localregret.pipeline.lock import hold_lock

slow = pytest.mark.slow


def test_a_failed_check_exits_1_when_quiet_and_when_told_to_trust_dates(finished):
    done = tiny(finished, *FAILING, "--quiet", "--rerun-triggers", "mtime", "--until", "check", status=1)
    assert "FAIL: tiny, regret / bound" in done.stdout
    assert not list(finished.glob("results/report.html")) + list(finished.glob("results/figures/**/*.*"))


@slow
@pytest.mark.parametrize("flags", [["--quiet"], ["--quiet", "all"], ["--verbose"], ["--touch", "-F"], ["-Rverdicts"]])
def test_the_status_is_the_same_with_any_flag_and_with_nothing_to_do(failed, flags):
    assert "FAIL: tiny" in tiny(failed, *FAILING, *flags, status=1).stdout


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("failed")
    tiny(folder, *FAILING, status=1)
    assert "contradicted" in (folder / "results/report.html").read_text()
    return folder


@slow
@pytest.mark.parametrize("flags", [["--no-hooks"], ["--allowed-rules", "tiny", "all"]])
def test_a_flag_that_would_keep_an_old_pass_gives_no_status_0(finished, flags):
    assert "consistent" not in tiny(finished, *FAILING, *flags, status=2).stdout


@slow
def test_plain_snakemake_fails_on_a_failed_check_unless_it_is_recorded(finished):
    assert "consistent as stated" in plain_snakemake(finished).stdout
    assert "A check failed" in plain_snakemake(finished, FAILING[1], status=1).stderr
    (finished / "why.yaml").write_text('recorded_failures: {tiny: {"regret / bound": "It is <b>too low</b>."}}')
    assert "FAIL (recorded" in plain_snakemake(finished, FAILING[1], "--configfile", "why.yaml").stdout
    assert "FAIL (recorded" in tiny(finished, *FAILING, "--configfile", "why.yaml").stdout
    report = (finished / "results/report.html").read_text()
    assert "It is &lt;b&gt;too low&lt;/b&gt;." in report and "Some settings differ" in report
    again = run(finished, "localregret", "reproduce", "--configfile", "results/config.yaml")
    assert "Nothing to be done" in again.stderr


def test_touch_neither_deletes_results_nor_passes_off_old_ones_as_new(finished):
    before = contents(finished)
    assert "--touch would pass off" in tiny(finished, *FAILING, "--touch", status=2).stderr
    assert "consistent as stated" in tiny(finished, "--touch", "--forceall").stdout
    assert contents(finished) == before


def test_a_file_as_target_with_another_seed_shows_nothing_of_the_old_run(finished):
    (finished / "results/data/notes.json").write_text("mine")
    done = tiny(finished, "results/data/tiny.json", "--config", "seed=7")
    assert done.stdout.endswith("Preset full, seed 7.\n") and "reference" not in done.stdout
    left = {file.name for file in finished.glob("results/**/*.*") if file.suffix in (".html", ".png", ".svg", ".json")}
    assert left == {"notes.json", "tiny.json"}
    assert not (finished / "results/verdicts.csv").exists()
    assert len(list(finished.glob("results/data/runs/tiny/wave*"))) == 2


@pytest.mark.parametrize(
    "lost", [".stamps/notebook/tiny.json", pytest.param("config.yaml", marks=slow)], ids=["a notebook", "the config"]
)
def test_a_run_that_remakes_only_the_last_stages_keeps_what_they_need(first_run, finished, lost):
    (finished / "results" / lost).unlink()
    (finished / "results/report.html").unlink()
    assert "Report:" in tiny(finished).stdout
    assert published(finished) == published(first_run)


@pytest.mark.parametrize("file", ["report/claims/tiny.html", pytest.param("figures/tiny.1.svg", marks=slow)])
def test_a_page_or_a_figure_that_was_changed_by_hand_is_made_again(finished, file):
    (finished / "results" / file).write_text("changed by hand")
    tiny(finished)
    assert "A *tiny* &lt;claim&gt;" in (finished / "results/report/claims/tiny.html").read_text()
    assert (finished / "results/figures/tiny.1.svg").read_text().startswith("<?xml")


@slow
def test_a_claim_can_use_a_pool_of_processes(tmp_path):
    text = (
        "import multiprocessing\n"
        + TINY.read_text()
        + """
def half(x):
    return x / 2

def pooled(rows):
    with multiprocessing.Pool(1) as pool:
        return rows[rows["arm"] == ""].assign(bound=pool.apply_async(half, [1]).get(60))

CLAIM.checks[0] = lr.holds("pooled", pooled)
"""
    )
    (tmp_path / "claim.py").write_text(text)
    assert "2 of 2" in run(tmp_path, "localregret", "reproduce", "--claim", "claim.py", "--until", "check").stdout


@slow
def test_forcing_a_rule_is_a_real_run(finished):
    notebook = finished / "results/notebooks/tiny.ipynb"
    before = notebook.stat().st_mtime_ns
    assert "consistent as stated" in tiny(finished, "-Rnotebook").stdout
    assert notebook.stat().st_mtime_ns > before


def test_a_second_run_is_refused_whichever_way_it_is_started(finished):
    lock = hold_lock(finished.resolve())
    assert "another run is using" in tiny(finished, "-Rnotebook", status=2).stderr
    assert "another run is using" in plain_snakemake(finished, status=2).stderr
    lock.release()


@slow
def test_a_dry_run_lists_what_a_change_reruns_and_changes_nothing(finished):
    before, _lock = contents(finished), hold_lock(finished.resolve())
    jobs = planned_jobs(tiny(finished, "--config", "tolerances={knee: 9}", "-n"))
    assert {rule for rule, _ in jobs} == {"check", "notebook", "verdicts", "overview", "report", "all"}
    assert contents(finished) == before


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["corolary_3"], "Did you mean 'corollary_3'"),
        pytest.param(["--config", "sede=7"], "Did you mean 'seed'", marks=slow),
        pytest.param(["--config", "claims={corollary_4: {budget: {K: 0}}}"], "corollary_4.budget.K", marks=slow),
        pytest.param(["--no-such-flag"], "unrecognized arguments: --no-such-flag", marks=slow),
    ],
)
def test_bad_arguments_start_no_job(tmp_path, words, message):
    assert message in tiny(tmp_path, *words, status=2).stderr
    assert not (tmp_path / "results").exists()


@slow
@pytest.mark.parametrize(
    ("old", "new", "status"),
    [("import localregret as lr", "raise SystemExit", 2), ('bound", "wave")', 'bound", lambda _: exit(0))', 1)],
    ids=["on loading", "in a job"],
)
def test_sys_exit_in_a_claim_is_no_success(tmp_path, old, new, status):
    (tmp_path / "claim.py").write_text(TINY.read_text().replace(old, new))
    assert "sys.exit(" in run(tmp_path, "localregret", "reproduce", "--claim", "claim.py", status=status).stderr


def test_the_list_of_rules_is_the_papers_contents(tmp_path):
    listed = run(tmp_path, "snakemake", "--snakefile", ROOT / "Snakefile", "--list-rules").stdout
    rules = dict(re.findall(r"^(\w+)(?: \((.*)\))?$", listed, re.MULTILINE))
    assert set(BUILT_IN_CLAIMS) < set(rules) and all(rules.values())
    assert len(PAPER_CLAIMS) == 15
    for name in PAPER_CLAIMS:
        assert re.match(f"{name.replace('_', ' ').title()}: .* (at least|O\\()", rules[name])


@slow
def test_snakemakes_own_report_shows_the_figure_and_table_with_captions(first_run, tmp_path):
    tiny(first_run, "--report", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    results = json.JSONDecoder().raw_decode(page, page.index('{"results/'))[0]
    assert set(results) == {"results/figures/tiny.png", "results/tables/tiny.csv"}
    assert all("A *tiny* &lt;claim&gt;." in result["caption"] for result in results.values())
    assert "tiny are out of date" in tiny(first_run, *FAILING, "--report", tmp_path / "stale.html", status=2).stderr
    assert not (tmp_path / "stale.html").exists()


def test_too_old_a_python_is_told_what_is_needed(tmp_path):
    for name in ("reproduce", "scripts", "requirements.lock", "pyproject.toml"):
        (tmp_path / name).symlink_to(ROOT / name)
    old = tmp_path / "python"
    old.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.1')
    old.chmod(0o755)
    error = run(tmp_path, "./reproduce", status=2, PYTHON=str(old)).stderr
    assert "Python 3.11 or newer is needed" in error and "3.9.1" in error
