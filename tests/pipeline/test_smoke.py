"""The whole pipeline on the smoke preset, and its output as a reader meets it."""

import re
import shutil

import nbformat
import pandas as pd
import pytest
from browsing import needs_chromium, read_every_page
from bs4 import BeautifulSoup
from helpers import ENVIRONMENT, assert_in_data_dictionary, assert_lines_can_be_told_apart, published, reproduce, run
from nbclient import NotebookClient

import localregret as lr
from localregret.paper.catalogue import BUILT_IN_CLAIMS, PAPER_CLAIMS
from localregret.report.figures import charts_of
from localregret.report.findings import Findings
from localregret.report.tables import write_latex

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smoke run")
    said = reproduce(folder).stdout
    verdicts = pd.read_csv(folder / "results/verdicts.csv")
    undecided = ((verdicts["outcome"] == "inconclusive") & verdicts["recorded_failure"].isna()).sum()
    assert f"Exit status 0: {undecided} checks remained inconclusive, which allow_inconclusive permits" in said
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


def test_the_first_screen_counts_the_papers_results_and_the_broken_algorithms(results):
    opening = BeautifulSoup((results / "report.html").read_text().partition('id="claims"')[0], "html.parser").text
    assert "of the 13 upper bounds and lemmas" in opening and "only a proof can establish it" in opening
    survivors = pd.read_csv(results / "tables/mutants.csv").query("survives").groupby(["claim", "mutant"]).ngroups
    assert f"of the {survivors} cases that they missed" in opening and "small parameter grids" in opening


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
    columns |= {column for file in results.glob("*/**/*.parquet") for column in pd.read_parquet(file)}
    assert_in_data_dictionary(columns)


def test_an_unchanged_tree_does_nothing(results):
    assert "Nothing to be done" in reproduce(results.parent).stderr


def test_a_run_of_one_claim_keeps_the_report_on_the_whole_paper(results, tmp_path):
    copy = shutil.copytree(results, tmp_path / "my output/results")
    others = {file: file.stat().st_mtime_ns for file in copy.glob("data/runs/*/*") if file.parent.name != "lemma_1"}
    said = reproduce(tmp_path, "lemma_1", "--directory", "my output", "--forceall").stdout
    assert "lemma_1" in said and "lemma_2" not in said
    assert published(copy.parent) == published(results.parent)
    assert "partial run" not in (copy / "report.html").read_text() and not (copy / "kept").exists()
    assert others == {file: file.stat().st_mtime_ns for file in others}


def test_a_claim_whose_results_are_out_of_date_leaves_the_report(results, tmp_path):
    copy = shutil.copytree(results, tmp_path / "results")
    shutil.rmtree(copy / "data/runs")  # as in the published results; the other claims need no shards to stay
    said = reproduce(tmp_path, "lemma_2", "--config", "claims={lemma_1: {mean: {seeds: 3}}}").stderr
    assert "no current results for them: lemma_1." in said and not list(copy.glob("*/lemma_1.*"))
    assert set(pd.read_csv(copy / "verdicts.csv")["claim"]) == set(BUILT_IN_CLAIMS) - {"lemma_1"}
    assert "./reproduce all --preset smoke" in (copy / "report.html").read_text()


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


@needs_chromium
def test_every_page_of_a_passing_run_can_be_read(results):
    read_every_page(results)


def test_each_claim_has_its_numbers_its_bounds_its_algorithm_its_proof_and_its_losses(results):
    for name in BUILT_IN_CLAIMS:
        page = BeautifulSoup((results / f"report/claims/{name}.html").read_text(), "html.parser")
        assert re.search(r"\d", page.select_one("#found").text), name
        captions = [caption.text for caption in page.select("figcaption")]
        assert len(set(captions)) == len(captions) == len(page.select("img")), name
        assert [part["id"] for part in page.select("#notation, #found, #figures")] == ["notation", "found", "figures"]
        if name in PAPER_CLAIMS:
            assert re.search("The paper's (lower )?bound.*Our (lower )?bound", page.text, re.DOTALL), name
            assert page.select(".algorithm li") and page.select("main a[href*='docs/bounds.html#']"), name
            assert page.select("img[src*='instances/']"), name


def test_no_two_lines_of_any_figure_look_alike(results):
    for name in BUILT_IN_CLAIMS:
        for chart in charts_of([panel for panel in Findings.load(results, name).panels if "curves" in panel]):
            assert_lines_can_be_told_apart(chart)


def test_every_notebook_plays_a_game_fits_a_slope_and_draws(results):
    for file in results.glob("notebooks/*.ipynb"):
        outputs = [output for cell in nbformat.read(file, 4).cells for output in cell.get("outputs", [])]
        assert not [output.text for output in outputs if output.get("name") == "stderr"], file
        assert any(
            re.search(r"regret per round over all T rounds is \d", output.get("text", "")) for output in outputs
        ), file
        figures = [output.metadata["image/png"]["alt"] for output in outputs if "image/png" in output.get("data", {})]
        assert len(figures) >= 2 + len(Findings.load(results, file.stem).panels), file
        assert "The regret" in figures[0] and "log₂ of" in figures[1], file
        # The smoke grids give these three a single point to fit.
        has_one_point = file.stem in ("theorem_3", "theorem_5", "theorem_6")
        assert re.search("one point, so no slope" if has_one_point else r": slope -?\d", figures[1]), file
