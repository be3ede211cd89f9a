"""The target `proofs`. Only the last test builds the real proofs. Most use a copy of the project with trivial ones."""

import os
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
from helpers import ENVIRONMENT, ROOT, needs_coq, planned_jobs, reproduce, run

from localregret.coq import sources
from localregret.paper import formal

pytestmark = [pytest.mark.slow, needs_coq]
NAMES = list(sources.definitions(sources.STATEMENTS))
CLAIM, STATEMENT = "multi_gradient", "double_loop"
SHOWS_THE_CLAIM = ["report.html", f"report/claims/{CLAIM}.html", "tables/claims.csv", "summary.md"]


def proof_of(*names):
    theorems = [f"Theorem {name} : Statements.{name}.\nProof. exact I. Qed.\n" for name in names]
    return "From LocalRegret Require Statements.\n" + "".join(theorems)


def in_copy(project, *words, **options):
    return reproduce(project, *words, PYTHONPATH=str(project / "src"), **options)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("with proofs")
    for name in ("src", "config", "docs", "workflow", "notebooks", "reference", "profiles"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "Snakefile", folder)
    files = {
        "Definitions.v": "",
        "Bounds.v": "",
        "Statements.v": "".join(f"Definition {name} : Prop := True.\n" for name in NAMES),
        "theorems/One.v": proof_of(STATEMENT),
        "theorems/Others.v": proof_of(*(name for name in NAMES if name != STATEMENT)),
    }
    (folder / "proofs/theorems").mkdir(parents=True)
    for name, text in (files | {"_CoqProject": "\n".join(files)}).items():
        (folder / "proofs" / name).write_text(text)
    in_copy(folder, CLAIM, "proofs")
    shutil.copy(folder / "results/tables/proofs.csv", folder / "reference")
    in_copy(folder, CLAIM)
    return folder


@pytest.fixture
def project(original, tmp_path):
    return shutil.copytree(original, tmp_path / "project")


@pytest.fixture
def without_coq(tmp_path):
    """A PATH with every program but coqc."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for place in map(Path, ENVIRONMENT["PATH"].split(os.pathsep)):
        for program in place.glob("*"):
            if program.name != "coqc" and not os.path.lexists(folder / program.name):
                (folder / program.name).symlink_to(program)
    return str(folder)


def statuses(folder):
    return dict(pd.read_csv(folder / "results/tables/proofs.csv")[["theorem", "status"]].to_numpy())


def says(folder, words):
    """Whether each file that shows the claim has these words."""
    texts = [re.sub("</?a.*?>", "", (folder / "results" / file).read_text()) for file in SHOWS_THE_CLAIM]
    return {words in text.lower() for text in texts}


def rules(project, *words, **options):
    return {rule for rule, _ in planned_jobs(in_copy(project, *words, "--dry-run", **options))}


def test_checked_proofs_stay_in_the_report_and_are_not_built_again(project):
    assert set(statuses(project).values()) == {"checked"} and says(project, "proved in part, and simulated") == {True}
    assert f"Definition {STATEMENT} :" in (project / f"results/report/claims/{CLAIM}.html").read_text()
    assert "Nothing to be done" in in_copy(project, "proofs").stderr
    assert "coq" not in rules(project, CLAIM, "proofs", "--config", "seed=7")


def test_a_broken_proof_fails_every_run_that_asks_for_it_and_is_nowhere_called_proved(project):
    (project / "proofs/theorems/One.v").write_text(proof_of(STATEMENT).replace("exact I", "exact 0"))
    for _ in range(2):  # the second run has no job
        said = in_copy(project, "proofs", status=1).stdout
        assert 'theorems/One.v", line 3' in said and "expected to have type" in said and "results/logs/coq.log" in said
    assert statuses(project) == dict.fromkeys(NAMES, "checked") | {STATEMENT: "failed"}
    assert says(project, "proved in part") == {False} and says(project, "coq did not accept its proof") == {True}
    plain = ("snakemake", "proofs", "--cores", "2", "--config", "preset=smoke")
    run(project, *plain, status=1, PYTHONPATH=str(project / "src"))


@pytest.mark.parametrize("target", [CLAIM, "results/tables/proofs.csv"])
def test_no_status_outlives_an_edit_to_the_proofs(project, target):
    (project / "proofs/theorems/One.v").write_text("")
    in_copy(project, target, status=0 if target == CLAIM else 1)
    if target == CLAIM:
        assert set(statuses(project).values()) == {"not run"} and says(project, "proved in part, and") == {False}
    else:
        assert statuses(project)[STATEMENT] == "missing"
        assert not any((project / "results" / file).exists() for file in SHOWS_THE_CLAIM)


def test_the_report_follows_coq_as_it_disappears_and_comes_back(project, without_coq):
    assert "no coqc on the PATH. Install Coq" in in_copy(project, "proofs", status=2, PATH=without_coq).stderr
    in_copy(project, CLAIM, PATH=without_coq)
    assert set(statuses(project).values()) == {"not run"}
    assert says(project, "proved in part in the reference run") == {True}
    report = (project / "results/report.html").read_text()
    assert "not checked on this machine" in report and "apt install coq" in report
    assert "coq" not in rules(project, "all", "--config", "check_proofs=true", PATH=without_coq)
    assert "coq" in rules(project, "proofs")


def test_another_version_of_coq_checks_the_proofs_again(project, without_coq):
    other = Path(without_coq, "coqc")
    other.write_text("#!/bin/sh\necho 'The Coq Proof Assistant, version 8.20.0'\n")
    other.chmod(0o755)
    assert "coq" in rules(project, "proofs", PATH=without_coq)


def test_the_whole_paper_includes_the_proofs_unless_its_config_leaves_them_out(tmp_path):
    def threads_for_coq(*flags):
        printed = reproduce(tmp_path, "--dry-run", "--cores", "2", *flags)
        return "threads: 2" in (printed.stdout + printed.stderr).partition("rule coq:")[2].partition("\n\n")[0]

    assert threads_for_coq("--config", "check_proofs=true") and not threads_for_coq()


def test_a_project_has_no_proofs(tmp_path):
    config = ROOT / "examples/hazan/project.yaml"
    assert "without `project`" in reproduce(tmp_path, "proofs", "--configfile", config, status=2).stderr


def test_coq_checks_every_statement_and_nothing_is_simulated(tmp_path):
    reproduce(tmp_path, "proofs")
    table = pd.read_csv(tmp_path / "results/tables/proofs.csv")
    assert table.to_dict("records") == [{"claim": c, "theorem": name, "status": "checked"} for c, name in formal.rows()]
    assert not (tmp_path / "results/data/runs").exists()
