"""The article says what its own run found, whether that run was complete, partial or a failure."""

import json
import re
import shutil
from importlib import import_module

import pandas as pd
import pytest
from helpers import ROOT, planned_jobs, reproduce, run, tiny

from localregret.article.write import write_article
from localregret.paper.catalogue import BUILT_IN_CLAIMS, PAPER_CLAIMS

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")
SOURCE = (ROOT / "src/localregret/article/article.typ").read_text()
QUOTED = [re.findall(r'"([^"]+)"', call) for call in re.findall(r'#found\(((?:\s*"[^"]+",)+)', SOURCE)]
REFERENCE = ROOT / "reference/article.pdf"
ORIGIN = {"commit": "abc123", "preset": "full", "seed": 7, "customised": False}
HOLD = "The paper's rates hold."


def text_of(pdf):
    """Without hyphens and line breaks, so that a phrase is found wherever its lines break."""
    text = run(pdf.parent, "pdftotext", "-layout", pdf, "-").stdout
    return " ".join(re.sub(r"[-\xad]\n\s*", "", text).replace("’", "'").replace("−", "-").split())  # noqa: RUF001


def test_it_quotes_checks_that_exist_and_has_a_row_for_each_of_the_papers_results():
    assert len(QUOTED) == SOURCE.count("#found(") > 0
    for claim, *checks in QUOTED:
        assert set(checks) <= {check.name for check in import_module(BUILT_IN_CLAIMS[claim]).CLAIM.checks}
    assert sorted(re.findall(r'\.\.result\("(\w+)"', SOURCE)) == sorted(PAPER_CLAIMS)


@needs_poppler
def test_the_reference_runs_article_has_that_runs_numbers_and_commit():
    text, verdicts = text_of(REFERENCE), pd.read_csv(ROOT / "reference/verdicts.csv")
    assert HOLD in text and "This run did not" not in text and "not simulated" not in text
    passed = (verdicts["outcome"] == "pass").sum()
    assert f"There are {verdicts['claim'].nunique()} claims. Of this run's checks, {passed} passed" in text
    assert json.loads((ROOT / "reference/run.json").read_text())["commit"][:40] in text
    for row in verdicts.query("claim.str.match('corollary_[2-6]') and headline.notna()").itertuples():
        assert f"{row.headline}: {row.measured:.3f} (" in text
    ratio = verdicts.query("claim == 'residual_retuned' and check.str.contains('longest window')")["measured"].item()
    assert f"smaller by a factor of {ratio:.2f}" in text


@needs_poppler
def test_it_has_the_length_of_a_paper_and_no_link_to_a_local_file():
    assert 6 <= int(re.search(r"Pages: +(\d+)", run(ROOT, "pdfinfo", REFERENCE).stdout)[1]) <= 10
    links = [line.split()[-1] for line in run(ROOT, "pdfinfo", "-url", REFERENCE).stdout.splitlines()[1:]]
    assert links and all(link.startswith(("https://", "http://")) for link in links)


@pytest.fixture(scope="module")
def partial_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("article")
    assert f"Article: {folder / 'results/article.pdf'}" in reproduce(folder, "corollary_3", "article").stdout
    return folder


@pytest.fixture
def results(partial_run, tmp_path):
    return shutil.copytree(partial_run / "results", tmp_path / "results")


@pytest.mark.slow
@needs_poppler
def test_a_partial_smoke_run_says_so_and_quotes_nothing_that_it_did_not_measure(partial_run):
    text = text_of(partial_run / "results/article.pdf")
    assert HOLD not in text and "smaller by a factor" not in text
    for phrase in ("This is a smoke run.", "This is a partial run.", "This run simulated 1 of the 15 results"):
        assert phrase in text
    share = pd.read_csv(partial_run / "results/verdicts.csv").query("kind == 'bound' and role == 'evidence'")
    assert f"reached at most {100 * share['measured'].item():.3g}% of our explicit bound" in text
    assert "Coq did not run here" in text and "This run did not simulate residual_retuned." in text
    for row in pd.read_csv(partial_run / "results/verdicts.csv").dropna(subset="headline").itertuples():
        assert f"{row.headline}: {row.measured:.3f} (" in text
    assert not planned_jobs(reproduce(partial_run, "corollary_3", "article", "--dry-run"))


@pytest.mark.slow
@needs_poppler
def test_a_failed_run_leads_with_its_check_and_the_amount(results):
    reproduce(results.parent, "corollary_3", "--config", "tolerances={closed_form: 1.0e-9, exponent: 1.0e-9}", status=1)
    failed = pd.read_csv(results / "verdicts.csv").query("outcome == 'fail'").iloc[0]
    notice, _, rest = text_of(results / "article.pdf").partition("Abstract")
    assert f"corollary_3 failed: “{failed.check}” gave" in notice and "is accepted" in notice
    assert "This run does not confirm all of the paper's results." in rest and "not established" in rest
    assert "reached at most" not in rest  # the sentence that a passing run has


@pytest.mark.slow
@needs_poppler
def test_a_proof_that_coq_rejects_is_not_called_checked_and_the_same_run_gives_the_same_bytes(results):
    file = results / "data/proofs.json"
    proofs = json.loads(file.read_text())
    statuses = dict.fromkeys(proofs["statuses"], "checked") | {"lemma_2": "failed", "moving_pit": "failed"}
    file.write_text(json.dumps(proofs | {"version": "8.16.1", "statuses": statuses, "errors": ["an error"]}))
    write_article(results, ["corollary_3"], ORIGIN)
    first, text = (results / "article.pdf").read_bytes(), text_of(results / "article.pdf")
    # Corollary 1 rests on the moving pit.
    assert "our proofs of only 13 of the 15 results" in text and "not accepted by Coq" in text and HOLD not in text
    assert "the seed 7. Its commit is abc123." in text
    write_article(results, ["corollary_3"], ORIGIN)
    assert (results / "article.pdf").read_bytes() == first


@pytest.mark.slow
def test_a_run_of_only_a_users_claim_has_no_article(finished):
    assert not (finished / "results/article.pdf").exists()
    assert "this run has only your own" in tiny(finished, "tiny", "article", status=2).stderr
