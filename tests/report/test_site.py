"""The report of a partial run and of a failing one, in a browser. test_smoke.py reads that of the whole paper."""

import re
import shlex
import shutil

import pandas as pd
import pytest
from browsing import (
    LEAST_CONTRAST,
    PAPER,
    browser_page,
    copied,
    faults_of,
    needs_chromium,
    needs_firefox,
    read_every_page,
)
from firefox import firefox_page
from helpers import TINY, reproduce, run
from playwright.sync_api import expect

pytestmark = [pytest.mark.slow, needs_chromium]
WHAT_IF = "tuning={corollary_2: {step: 0.5}}"
TOO_TIGHT = "claims={tiny: {wave: {factor: 0.01}}}"


@pytest.fixture(scope="module")
def partial(tmp_path_factory):
    folder = tmp_path_factory.mktemp("partial run")
    reproduce(folder, "corollary_3")
    return folder / "results"


@pytest.fixture(scope="module")
def failing(tmp_path_factory):
    """One of the paper's results fails, as does a user's claim, and a corollary has another tuning."""
    folder, targets = tmp_path_factory.mktemp("failing run"), ("lemma_2", "corollary_2", "tiny")
    settings = ("--config", "seed=3", "tolerances={closed_form: 1.0e-6}", WHAT_IF, TOO_TIGHT)
    reproduce(folder, *targets, "--claim", TINY, *settings, status=1)
    return folder / "results"


@pytest.mark.parametrize("kind", ["partial", "failing"])
def test_every_page_can_be_read(kind, request):
    read_every_page(request.getfixturevalue(kind), with_docs=False)


@needs_firefox
def test_every_page_can_be_read_in_firefox(partial):
    faults = []
    with firefox_page() as page:
        for file in sorted(partial.rglob("*.html")):
            page.goto(file.as_uri())
            faults += [f"{file.name}: {fault}" for fault in faults_of(page)]
        page.goto((partial / "report.html").as_uri())
        page.evaluate("document.querySelector('header button').click()")
        background, contrast = page.evaluate(LEAST_CONTRAST)
    assert not faults, "\n".join(faults)
    assert background < 0.1 and contrast > 4.5


def test_a_claims_name_is_an_anchor_on_its_entry_or_on_the_note_that_it_did_not_run(partial):
    first_page = (partial / "report.html").as_uri()
    with browser_page(java_script_enabled=False, viewport={"width": 800, "height": 300}) as page:
        page.goto(f"{first_page}#corollary_3")
        expect(page.locator("article:target h3")).to_contain_text("Corollary 3")
        expect(page.locator("article:target h3")).to_be_in_viewport()
        page.goto(f"{first_page}#lemma_1")
        expect(page.locator("h2:text('Claims that this run left out') + p #lemma_1")).to_be_in_viewport()
        expect(page.locator("main")).to_contain_text("and left out 28 other claims")


def test_a_verdict_can_be_followed_to_its_meaning_its_proof_and_an_erratum_on_a_phone(partial):
    with browser_page(viewport={"width": 360, "height": 700}) as page:
        page.goto((partial / "report.html").as_uri())
        expect(page.locator("#corollary_3 dd").nth(1)).to_contain_text(r"measured -")
        expect(page.locator("#corollary_3 dd").nth(1)).to_contain_text("claimed -1")
        page.click("#corollary_3 .badge")
        expect(page.locator("tr:target")).to_be_in_viewport()
        page.click("#site-menu > summary")
        page.click("header nav >> text=The paper's results")
        page.click("header nav >> text=Corollary 3")
        page.click("p:has-text('Our proof') a")
        expect(page.locator("h2:target")).to_have_text("Theorem 3 and Corollary 3: SkipOGD")
        page.click("main a:text-is('B13')")
        expect(page.locator("tr:target")).to_contain_text("sphere")


@pytest.mark.parametrize("size", [{"width": 1280, "height": 720}, {"width": 360, "height": 640}])
def test_the_first_screen_has_the_problem_the_claims_the_finding_and_both_links(partial, size):
    with browser_page(viewport=size) as page:
        page.goto((partial / "report.html").as_uri())
        opening = page.locator("#opening-sentences")
        expect(opening).to_contain_text(re.compile("local regret.*claim that.*smoke test.*simulated 1 of", re.DOTALL))
        for part in (opening, opening.locator(f"a[href='{PAPER}']"), page.locator("main a[href='article.pdf']")):
            expect(part).to_be_in_viewport(ratio=1)


def test_on_a_phone_a_figure_can_be_enlarged_and_the_keyboard_skips_and_closes_the_menu(partial):
    with browser_page(viewport={"width": 320, "height": 600}, is_mobile=True) as page:
        page.goto((partial / "report/claims/corollary_3.html").as_uri())
        page.keyboard.press("Tab")
        expect(page.locator(":focus")).to_have_text("Skip to the content")
        expect(page.locator(":focus")).to_be_in_viewport(ratio=1)
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_be_focused()

        page.click("#site-menu > summary")
        page.keyboard.press("Tab")
        page.keyboard.press("Escape")
        expect(page.locator("header nav")).to_be_hidden()
        expect(page.locator("#site-menu > summary")).to_be_focused()

        figure = page.locator("figure img").first
        figure.click()
        assert page.locator("dialog img").bounding_box()["width"] > 1.9 * figure.bounding_box()["width"]
        assert page.evaluate("[visualViewport.scale, document.documentElement.scrollWidth]") == [1, 320]
        page.click("dialog >> text=Close")
        expect(page.locator("dialog")).to_be_hidden()


def test_a_failed_run_leads_with_the_check_and_the_amount(failing):
    share = pd.read_csv(failing / "verdicts.csv").query("claim == 'tiny' and kind == 'bound'")["measured"].item()
    words = f"“regret / bound” gave {share:.3g} times the bound, where at most 1 is accepted"
    assert words in (failing / "summary.md").read_text().partition("In online nonconvex")[0]
    with browser_page(viewport={"width": 320, "height": 568}) as page:
        for file in ("report.html", "report/claims/tiny.html"):
            page.goto((failing / file).as_uri())
            expect(page.locator("main > :first-child").get_by_text(words)).to_be_in_viewport(ratio=1)


def test_the_theme_can_be_switched_and_stays_so_on_the_next_page(partial):
    with browser_page(color_scheme="light") as page:
        page.goto((partial / "report.html").as_uri())
        page.click("text=Theme")
        page.click("#corollary_3 h3 a")
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
        expect(page.locator("img").first).not_to_have_css("filter", "none")


def test_a_failing_run_does_not_confirm_the_paper_and_does_not_count_another_tuning_as_the_papers(failing):
    with browser_page() as page:
        page.goto((failing / "report.html").as_uri())
        expect(page.locator(".lead").first).to_contain_text("agrees with 0 of the 1 upper bounds and lemmas")
        expect(page.locator("h1")).to_have_text(["Your own claims", "Does the paper hold up?"])
        expect(page.locator("h1:has-text('the paper') ~ * #tiny")).to_have_count(0)
        expect(page.locator("#opening-sentences")).to_contain_text("does not confirm all of these claims")
        expect(page.locator(".alert:has-text('Lemma 2: not established')")).to_be_visible()
        expect(page.locator("#tiny .heading")).to_have_text("A *tiny* <claim> contradicted")
        expect(page.locator("#corollary_2 .heading")).to_contain_text("not the paper's tuning")
        page.click("#lemma_2 h3 a")
        expect(page.locator("#found")).to_contain_text("of 5 checks failed")
    statuses = pd.read_csv(failing / "verdicts.csv").groupby("claim")["status"].first()
    assert statuses["corollary_2"] == "not established (step ×0.5: not the paper's tuning)"
    for file in ("tables/corollary_2.csv", "tables/corollary_2.tex", "tables/corollary_2.measurements.tex"):
        assert "not the paper's tuning" in (failing / file).read_text()
    lines_of_text = re.findall(r"<!-- (.*) -->", (failing / "figures/corollary_2.1.svg").read_text())
    assert "not the paper's tuning" in " ".join(lines_of_text)


@pytest.mark.parametrize("claim", ["corollary_2", "tiny"])
def test_the_printed_command_repeats_a_claim_in_an_empty_folder(failing, tmp_path, claim):
    with browser_page() as page:
        page.goto((failing / f"report/claims/{claim}.html").as_uri())
        program, *words = shlex.split(copied(page, "#rerun ~ pre"))
    assert program == "./reproduce"
    shutil.copy(TINY, tmp_path)
    run(tmp_path, "localregret", "reproduce", *words, "--until", "check", status=1)
    for file in (f"data/{claim}.json", f"data/{claim}.csv"):
        assert (tmp_path / "results" / file).read_bytes() == (failing / file).read_bytes()
