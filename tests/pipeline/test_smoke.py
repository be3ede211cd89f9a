"""The whole pipeline on the smoke preset, and its output as a reader meets it."""

import re
import shlex
import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pandas as pd
import pytest
from helpers import ENVIRONMENT, assert_in_data_dictionary, published, reproduce, run
from nbclient import NotebookClient
from playwright.sync_api import sync_playwright

import localregret as lr
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.pipeline.config import resolve
from localregret.pipeline.replaced import WholeReport
from localregret.report.findings import Findings
from localregret.report.tables import write_latex

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smoke run")
    assert "corollary_3" in reproduce(folder).stdout
    return folder / "results"


def test_every_claim_has_evidence_a_control_and_no_failure(results):
    verdicts = pd.read_csv(results / "verdicts.csv")
    assert {"claim", "check", "role", "measured", "ci_low", "ci_high", "expected", "outcome"} <= set(verdicts)
    assert verdicts.groupby("claim")["role"].agg(set).to_dict() == {c: {"evidence", "control"} for c in BUILT_IN_CLAIMS}
    assert "fail" not in set(verdicts["outcome"])


def test_small_grids_still_settle_the_bounds_the_controls_and_the_headlines(results):
    verdicts = pd.read_csv(results / "verdicts.csv")
    central = verdicts.query("kind in ['bound', 'printed', 'floor'] or role == 'control' or headline.notna()")
    assert set(central["outcome"]) == {"pass"}
    assert (verdicts["outcome"] == "pass").mean() > 0.9


def test_every_headline_exponent_fails_for_a_frozen_learner(results):
    trials, verdicts = pd.read_csv(results / "tables/mutants.csv"), pd.read_csv(results / "verdicts.csv")
    assert list(trials)[:4] == ["claim", "check", "mutant", "outcome"]
    headlines = verdicts.dropna(subset="headline")[["claim", "check"]]
    assert set(headlines.merge(trials.query("mutant == 'frozen'"), how="left")["outcome"]) == {"fail"}
    for (claim, _), tried in trials.groupby(["claim", "mutant"]):
        assert tried["check"].tolist() == verdicts.loc[verdicts["claim"] == claim, "check"].tolist()


def test_the_first_screen_counts_the_papers_results_and_the_wrong_learners(results):
    opening = (results / "report.html").read_text().partition('id="claims"')[0]
    assert "paper's 15 results" in opening and "kinds of wrong learner" in opening and "passed" not in opening


@pytest.mark.parametrize("lemma", ["lemma_1", "lemma_2", "lemma_3"])
def test_bound_attained_is_the_largest_share_in_any_cell(results, lemma):
    cells = pd.read_csv(results / "data" / f"{lemma}.csv").query("arm != 'impostor'")
    assert Findings.load(results, lemma).attained == f"{100 * (cells['second_moment'] / cells['bound']).max():.3g}%"


def test_the_data_dictionary_has_every_stored_column(results):
    tables = [
        results / "verdicts.csv",
        results / "comparison.csv",
        results / "tables/mutants.csv",
        *results.glob("data/*.csv"),
    ]
    columns = {column for file in tables for column in pd.read_csv(file)}
    columns |= {column for file in results.glob("data/**/*.parquet") for column in pd.read_parquet(file)}
    assert_in_data_dictionary(columns)


def test_an_unchanged_tree_does_nothing(results):
    assert "Nothing to be done" in reproduce(results.parent).stderr


def test_a_small_run_says_that_it_replaces_the_whole_report_and_how_to_get_it_back(results, tmp_path):
    copy = shutil.copytree(results, tmp_path / "my output/results")
    shards = {file: file.stat().st_mtime_ns for file in copy.glob("data/runs/*/*")}
    assert "replaces" not in reproduce(tmp_path, "results/figures/lemma_1.png", "-d", "my output").stderr
    assert (copy / "report.html").exists()
    printed = reproduce(tmp_path, "lemma_1", "--directory", "my output").stderr
    assert "replaces the report on the whole paper (preset smoke, seed 0)" in printed
    assert "localregret reproduce all --preset smoke" in (copy / "report.html").read_text()
    assert "replaces" not in run(tmp_path, *shlex.split(printed.partition("run:\n")[2])).stderr
    assert published(copy.parent) == published(results.parent)
    assert shards == {file: file.stat().st_mtime_ns for file in copy.glob("data/runs/*/*")}


def test_other_grids_for_the_whole_paper_count_as_replacing_its_report(results, monkeypatch):
    monkeypatch.chdir(results.parent)
    report, smaller = WholeReport.in_folder(), {"claims": {"lemma_1": {"mean": {"seeds": 2}}}}
    assert report.is_renewed_by(resolve({"preset": "smoke"}), BUILT_IN_CLAIMS)
    assert not report.is_renewed_by(resolve({"preset": "smoke", **smaller}), BUILT_IN_CLAIMS)


def test_a_finalist_of_the_stress_test_can_be_replayed(results):
    best = pd.read_csv(results / "data" / "stress_test.csv").query("theorem == 2").iloc[0]
    assert eval(best["replay"], {name: getattr(lr, name) for name in lr.__all__}) == pytest.approx(
        best["share"], rel=0.2
    )


def test_a_notebook_runs_again_by_hand_and_draws_the_same_bytes(results, tmp_path):
    shutil.copytree(results, tmp_path / "results")
    (tmp_path / "results" / "figures" / "corollary_3.png").unlink()
    folder = tmp_path / "results" / "notebooks"
    notebook = nbformat.read(folder / "corollary_3.ipynb", 4)
    NotebookClient(notebook).execute(cwd=folder, env=ENVIRONMENT)  # in a real Jupyter kernel
    assert published(tmp_path) == published(results.parent)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_tables_compile_and_fit_the_page(results, tmp_path):
    write_latex(tmp_path / "odd.tex", pd.DataFrame({"a & b": [r"\input{x} 5% #1 $_^~ [é] 漢 σλ"]}), [1.0])
    tables = [tmp_path / "odd.tex", *(results / "tables").glob("*.tex")]
    body = "\n\n".join(r"\noindent" + table.read_text() for table in tables)
    (tmp_path / "all.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{body}\end{{document}}")
    assert "Overfull" not in run(tmp_path, "pdflatex", "-halt-on-error", "all.tex").stdout


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_pages_work_offline_on_a_phone(results):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, faults = browser.new_page(viewport={"width": 375, "height": 700}, offline=True), []
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
        for file in [results / "report.html", *results.glob("notebooks/*.html")]:
            page.goto(file.as_uri())
            assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0).includes(false)") is False
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, file
            assert page.locator(".math svg").count() == page.locator(".math").count(), file
            prose = page.evaluate("document.querySelectorAll('pre').forEach(e => e.remove()), document.body.innerText")
            assert not re.findall(r"\$|\\[a-zA-Z]+|\*\*", prose), file
            for link in map(urlsplit, page.evaluate("[...document.links].map(link => link.href)")):
                target = Path(unquote(link.path))
                assert link.scheme == "file" and target.is_file(), link
                assert not link.fragment or f'id="{link.fragment}"' in target.read_text(), link
        assert not faults
