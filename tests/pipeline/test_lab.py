"""`localregret lab`: the reader's copies of the notebooks, and the report's pages in JupyterLab."""

import shutil
import socket
import subprocess
import time

import nbformat
import pytest
from browsing import browser_page, needs_chromium
from helpers import ENVIRONMENT, FAILING, ROOT, published, run, tiny
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from playwright.sync_api import expect

from localregret.commands.lab_copies import copy_notebooks
from localregret.commands.lab_pages import self_contained

PATIENCE = 120_000  # milliseconds


def execute(folder, status):
    """Write a small notebook where the pipeline would, and with outputs of the same kind."""
    parameters = new_code_cell('claim = "mine"\nresults = ".."\noutput = ".."', metadata={"tags": ["parameters"]})
    cells = [
        new_code_cell(code, outputs=[new_output("display_data", {"text/markdown": f"{code}: {status}"})])
        for code in ("study.introduce()", "study.draw()", "study.tabulate()")
    ]
    (folder / "results/notebooks").mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[parameters, *cells]), folder / "results/notebooks/mine.ipynb")


def edited_copy(folder, name="mine"):
    execute(folder, "consistent")
    copy_notebooks(folder)
    notebook = nbformat.read(folder / "results/lab/mine.ipynb", 4)
    notebook.cells[1].source += "  # my remark"
    notebook.cells += [new_markdown_cell("My notes"), new_code_cell("slow()", outputs=[new_output("stream", text="7")])]
    nbformat.write(notebook, copy := folder / f"results/lab/{name}.ipynb")
    return copy


def test_a_copy_that_the_reader_has_not_changed_follows_the_results(tmp_path):
    for status in ("consistent", "contradicted"):
        execute(tmp_path, status)
        assert copy_notebooks(tmp_path) == ["mine"]
        assert (tmp_path / "results/lab/mine.ipynb").read_text().count(status) == 3


@pytest.mark.parametrize("name", ["mine", "renamed"])
def test_an_edited_copy_gets_the_new_verdicts_and_keeps_all_else(tmp_path, name):
    copy = edited_copy(tmp_path, name)
    before = nbformat.read(copy, 4)
    copy_notebooks(tmp_path)
    assert nbformat.read(copy, 4) == before

    execute(tmp_path, "contradicted")
    copy_notebooks(tmp_path)
    after = nbformat.read(copy, 4)
    for index in (1, 3):
        notice, verdict = (output.data["text/markdown"] for output in after.cells[index].outputs)
        assert "results have changed" in notice and verdict.endswith("contradicted")
        after.cells[index].outputs = before.cells[index].outputs
    assert after == before


def test_a_copy_shows_no_verdict_while_its_claim_has_no_results(tmp_path):
    copy = edited_copy(tmp_path)
    (tmp_path / "results/notebooks/mine.ipynb").unlink()
    assert copy_notebooks(tmp_path) == ["mine"]
    (notice,) = nbformat.read(copy, 4).cells[1].outputs
    assert "no current results" in notice.data["text/markdown"]
    execute(tmp_path, "contradicted")
    copy_notebooks(tmp_path)
    assert "introduce(): contradicted" in copy.read_text() and "no current results" not in copy.read_text()


@pytest.mark.parametrize("text", ["", "{", "{}", "[]"])
def test_a_damaged_copy_is_left_as_it_is(tmp_path, text):
    copy = edited_copy(tmp_path)
    copy.write_text(text)
    assert copy_notebooks(tmp_path) == ["mine"] and copy.read_text() == text


def test_the_copy_of_an_earlier_releases_notebook_has_one_cell_of_parameters(tmp_path):
    shutil.copytree(ROOT / "tests/released/6deae91/notebook", tmp_path / "results/notebooks")
    copy_notebooks(tmp_path)
    first, second, *_ = nbformat.read(tmp_path / "results/lab/multi_gradient.ipynb", 4).cells
    exec(first.source, values := {})
    assert (values["claim"], values["results"], values["output"]) == ("multi_gradient", "..", ".")
    assert "study.introduce()" in second.source


def test_a_page_embeds_only_files_of_the_results_folder(tmp_path):
    (results := tmp_path / "results").mkdir()
    (results / "in.svg").write_text("abc")
    (tmp_path / "out.svg").write_text("def")
    (page := results / "report.html").write_text('<img src="in.svg"><img src="../out.svg"><a href="in.svg">a</a>')
    expected = '<img src="data:image/svg+xml;base64,YWJj"/><img src="../out.svg"/><span>a</span>'
    assert self_contained(page, results) == expected


@pytest.mark.slow
def test_lab_says_what_to_do_about_a_claim_that_did_not_run_or_the_wrong_folder(tmp_path):
    execute(tmp_path, "consistent")
    (tmp_path / "results/logs").mkdir()
    (tmp_path / "results/config.yaml").touch()
    assert "has not run here" in run(tmp_path, "localregret", "lab", "lemma_1", status=2).stderr
    assert "is a results folder" in run(tmp_path, "localregret", "lab", "--directory", "results", status=2).stderr


@pytest.fixture
def lab(finished, tmp_path):
    """The address of a JupyterLab that `localregret lab` started, on the results of the tiny claim."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = [f"--port={port}", "--ip=127.0.0.1", "--no-browser", "--allow-root", "--IdentityProvider.token=test"]
    flags += ["--LabApp.news_url=", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    own = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    server = subprocess.Popen(["localregret", "lab", "tiny", *flags], cwd=tmp_path, env=ENVIRONMENT | own)
    try:
        while server.poll() is None and not list(tmp_path.glob("RUNTIME/jpserver-*.json")):
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def choose(page, menu, item):
    page.click(f".lm-MenuBar-itemLabel:text-is('{menu}')")
    page.click(f".lm-Menu-itemLabel:text-is('{item}')")


@pytest.mark.slow
@needs_chromium
def test_in_jupyterlab_a_figure_is_saved_a_new_verdict_is_shown_and_the_report_has_its_figures(lab, tmp_path):
    figure, report = tmp_path / "results/lab/figures/tiny.experiment.png", published(tmp_path)
    with browser_page(viewport={"width": 1200, "height": 7000}) as page:
        refused = []
        page.on("response", lambda response: response.status == 403 and refused.append(response.url))
        page.goto(f"{lab}/?token=test")
        notebook = page.locator(".jp-Notebook")
        expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible(timeout=PATIENCE)
        expect(notebook.locator(".jp-Cell").first).to_contain_text("A *tiny* <claim>", timeout=PATIENCE)

        # The reader changes the experiment, runs it and saves the notebook.
        notebook.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+End")
        page.keyboard.insert_text('\nsettings["w"] = 37')
        choose(page, "Run", "Run All Cells")
        expect(notebook.get_by_text("Saved as")).to_have_count(3, timeout=PATIENCE)
        expect(notebook).to_contain_text(f"Saved as {figure}")
        expect(notebook.get_by_role("cell", name="296", exact=True)).to_be_visible()  # T is 8w
        expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible(timeout=PATIENCE)
        expect(notebook).to_contain_text("consistent as stated")
        expect(notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
        with page.expect_response(lambda response: response.request.method == "PUT" and "tiny.ipynb" in response.url):
            page.keyboard.press("Control+S")
        saved = figure.read_bytes()
        assert published(tmp_path) == report

        # The verdict changes while JupyterLab is up.
        tiny(tmp_path, *FAILING, status=1)
        page.reload()
        expect(notebook).to_contain_text("contradicted", timeout=PATIENCE)
        expect(notebook).not_to_contain_text("consistent as stated")
        expect(notebook).to_contain_text('settings["w"] = 37')
        assert figure.read_bytes() == saved

        page.get_by_text("The claim's page").click()
        frame = page.frame_locator(".jp-HTMLViewer iframe")
        expect(frame.locator("main")).to_contain_text("contradicted", timeout=PATIENCE)
        assert frame.locator("img").count() > 0
        for image in frame.locator("img").all():
            expect(image).not_to_have_js_property("naturalWidth", 0)
        assert not refused

        # Without the login, the page is still refused.
        page.context.clear_cookies()
        assert page.request.get(f"{lab}/api/contents/report/claims/tiny.html").status == 403
