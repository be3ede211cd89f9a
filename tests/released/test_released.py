"""The two promises: an earlier release's programs keep working, and its configs and results open whole."""

import json
import re
import runpy
import shutil
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from helpers import run

from localregret.experiments.store import read_frame
from localregret.pipeline.config import resolve
from localregret.pipeline.config_files import read_config_file
from localregret.pipeline.migration import RENAMED_CHECKS
from localregret.pipeline.plan import plan_all
from localregret.report.findings import Findings
from localregret.report.verdicts import read_verdicts

RELEASE = Path(__file__).parent / "b05fe04"
STORED = RELEASE / "stored"


def under_earlier_names(verdicts):
    renamed = pd.read_csv(RENAMED_CHECKS).query("claim == 'multi_gradient'")
    return verdicts.rename(dict(zip(renamed["name"], renamed["earlier name"], strict=True)))


def test_its_program_prints_the_same_numbers(capsys):
    runpy.run_path(str(RELEASE / "program.py"))
    now, then = json.loads(capsys.readouterr().out), json.loads((RELEASE / "printed.json").read_text())
    for name, numbers in then["numbers"].items():
        assert now["numbers"][name] == pytest.approx(numbers, rel=1e-9), name  # another CPU rounds otherwise
    assert set(then["names"]) <= set(now["names"])
    for name, arguments in then["arguments"].items():
        assert now["arguments"][name][: len(arguments)] == arguments, name


@pytest.mark.parametrize(("release", "sweeps", "gone"), [("b05fe04", 91, 15), ("6deae91", 130, 0)])
def test_its_config_opens_with_every_sweep_kept_or_named(release, sweeps, gone, capsys):
    stored = read_config_file(RELEASE.with_name(release) / "stored/config.yaml")
    plan = plan_all(resolve(stored))
    named = re.findall(r"claims\.\w+\.\w+", capsys.readouterr().err)
    assert (sum(map(len, stored["claims"].values())), len(named)) == (sweeps, gone)
    for claim, grids in stored["claims"].items():
        for name, grid in grids.items():
            if f"claims.{claim}.{name}" not in named:
                assert plan[claim].config.claims[claim][name].items() >= grid.items()
                assert plan[claim].sweep(name).seeds == grid["seeds"]


@pytest.mark.parametrize("version", [{}, {"format_version": 1}], ids=["no version", "version 1"])
def test_a_config_may_record_a_failure_of_any_of_its_checks(version, capsys):
    checks = pd.read_csv(RELEASE / "checks.csv").groupby("claim")["check"]
    reasons = {claim: dict.fromkeys(names, "a reason") for claim, names in checks}
    assert sum(map(len, reasons.values())) == 189
    plan = plan_all(resolve({**version, "recorded_failures": reasons}))
    note = capsys.readouterr().err
    present = pd.read_csv(RENAMED_CHECKS, index_col=["claim", "earlier name"])["name"].to_dict()
    for claim, names in reasons.items():
        for name in names:
            assert present.get((claim, name), name) in plan[claim].recorded_failures or f"{claim}.{name}" in note


def test_its_data_and_verdicts_open_whole():
    for file in STORED.rglob("*.parquet"):
        pd.testing.assert_frame_equal(read_frame(file), pd.read_parquet(file))
    stored = json.loads((STORED / "data/multi_gradient.json").read_text())
    findings = Findings.load(STORED, "multi_gradient")
    assert (findings.panels, findings.status) == (stored["panels"], "consistent as stated")
    assert [v.measured for v in read_verdicts(STORED / "verdicts.csv")] == [v["measured"] for v in stored["verdicts"]]


def test_its_executed_notebook_runs_again_and_writes_the_same_tables(tmp_path, monkeypatch):
    results = shutil.copytree(STORED, tmp_path / "results", ignore=shutil.ignore_patterns("tables"))
    monkeypatch.chdir(results / "notebooks")
    names = {}
    for cell in nbformat.read("multi_gradient.ipynb", 4).cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    assert (results / "figures/multi_gradient.png").exists()
    assert {table.name for table in STORED.glob("tables/*")} <= {table.name for table in results.glob("tables/*")}
    now, then = (pd.read_csv(folder / "tables/multi_gradient.csv") for folder in (results, STORED))
    pd.testing.assert_frame_equal(now[then.columns], then)
    latex = (results / "tables/multi_gradient.tex").read_text()
    assert all(check in latex for check in then["check"])


@pytest.mark.slow
def test_a_run_in_its_folder_with_its_config_gives_its_verdicts_and_keeps_its_shard(tmp_path):
    results = shutil.copytree(STORED, tmp_path / "results")
    done = run(tmp_path, "localregret", "reproduce", "multi_gradient", "--configfile", "results/config.yaml")
    assert re.search("These settings are ignored: .*claims.multi_gradient.one_gradient", done.stderr)
    now, then = (pd.read_csv(folder / "verdicts.csv", index_col="check") for folder in (results, STORED))
    assert set(now["outcome"]) == {"pass"}
    # Of its six checks, one is gone, and the bound now covers more cells.
    same = then.index.drop(["OGD on its matched wave breaks the bound", "regret / bound"])
    now = under_earlier_names(now)
    numbers = ["measured", "ci_low", "ci_high", "expected"]
    pd.testing.assert_frame_equal(now.loc[same, numbers], then.loc[same, numbers], rtol=1e-9)
    (shard,) = STORED.glob("data/runs/*/*")
    assert (results / shard.relative_to(STORED)).exists()
    # That release stored no hashes, so any of its files may hold an edit.
    for file in STORED.glob("notebooks/*"):
        assert (results / "kept" / file.relative_to(STORED)).read_bytes() == file.read_bytes()


@pytest.mark.slow
def test_a_run_in_a_folder_of_6deae91_replaces_its_files_and_keeps_only_the_edited_one(tmp_path):
    stored = RELEASE.with_name("6deae91") / "stored"
    results = shutil.copytree(stored, tmp_path / "results")
    (results / "summary.md").write_text("My notes")
    assert "8 identical" in run(tmp_path, "localregret", "reproduce", "multi_gradient").stdout
    assert {file.name: file.read_text() for file in results.glob("kept/*")} == {"summary.md": "My notes"}
    now, then = (pd.read_csv(folder / "verdicts.csv", index_col="check")["measured"] for folder in (results, stored))
    now = under_earlier_names(now)
    # These rest on worst cases, which a stronger adversary raises.
    bounds = ["regret / bound", "OGD breaks the bound on the same suite"]
    assert (now[bounds] >= then[bounds]).all()
    same = then.index.drop([*bounds, "worst case: exponent in w"])
    pd.testing.assert_series_equal(now[same], then[same], atol=1e-9, rtol=0)
