"""A user's claims under the user's own heading, with and without `project:` in the config."""

import html
import json
import re
import shlex
import shutil

import pandas as pd
import pytest
import yaml
from browsing import needs_chromium, read_every_page
from bs4 import BeautifulSoup
from docutils.core import publish_parts
from helpers import ROOT, TINY, reproduce, run
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from localregret.errors import InputError
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.pipeline.captions import description
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import plan_all
from localregret.report.verdicts import heading_of

slow = pytest.mark.slow
OURS = re.compile(r"Guan|COLT|[Ee]rrat|slips|[Tt]he paper|reference run|replication|[Ww]rong learner|our bound|docs/")
TITLE = "<img src=x onerror=alert(1)> *A* [b](javascript:c) {{ 7 * 7 }} & 100% é #"
CITATION = '1. O\'Neil, "Q" <script>alert(1)</script> `B1`, Theorem 2'
URL = 'https://example.org/a_b?c="><b>&d=1'


def page_at(file):
    return BeautifulSoup(file.read_text(), "html.parser")


def write_claim(folder, name, more=""):
    text = TINY.read_text().replace('name="tiny",', f'name="{name}", {more}')
    (folder / f"{name}.py").write_text(text)
    return str(folder / f"{name}.py")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("project: My paper", "project: give it a title"),
        ("project: {}", "project: give it a title"),
        ("project: {title: ' ', url: 'https://a.b'}", "project: give it a title"),
        ("project: {titel: A}", "Did you mean 'title'"),
        ("project: {title: A, citation: Ng, Li and Wu}", "'Li and Wu' is not a key; put a text that has a comma in"),
        ("project: {title: 3.10}", "project.title: YAML read this as 3.1; put the text in quotes"),
        ('project: {title: "\\alpha"}', r"project.title: remove the control character '\\x07'"),
        ("project: {title: A}", "project: it has no claims"),
        *(
            (f"project: {{title: A, url: '{url}'}}", "project.url: .* starts with https://")
            for url in ("javascript:alert(1)//https://a.b", "file:///etc", "//a.b", "a.b", "https://", "http://a b")
        ),
    ],
)
def test_a_bad_project_is_refused_with_the_remedy(text, message):
    with pytest.raises(InputError, match=message):
        plan_all(resolve(yaml.safe_load(text)))


def test_a_project_may_leave_texts_out_or_fold_them_and_its_resolved_config_opens_again():
    config = resolve(yaml.safe_load("project:\n  title: >\n    Two\n    lines\n  citation:\n  url: HTTP://a.b/é"))
    assert config.project_texts == {"title": "Two lines", "citation": "", "url": "HTTP://a.b/é"}
    assert resolve(yaml.safe_load(config.as_yaml())) == config and config.changes() == {}


@pytest.mark.parametrize("preset", ["smoke", "full"])
def test_every_built_in_name_is_free_and_brings_none_of_our_grids(tmp_path, preset):
    files = [write_claim(tmp_path, name) for name in BUILT_IN_CLAIMS]
    plan = plan_all(resolve({"project": {"title": "A"}, "preset": preset, "claim_files": files}))
    assert all(planned.is_users and len(planned.sweep("wave").cells) == 2 for planned in plan.values())
    assert set(plan) == set(BUILT_IN_CLAIMS)
    with pytest.raises(InputError, match="is taken; choose another, or free it with `project:`"):
        plan_all(resolve({"claim_files": files}))


@pytest.mark.parametrize(
    ("grids", "message"),
    [({"lemma_1": {}}, "a project has no built-in claims"), ({"corollary_3": {"frozen": {}}}, "'frozen' is not known")],
)
def test_a_grid_of_ours_is_refused_in_a_project_even_one_of_version_1(tmp_path, grids, message):
    files = [write_claim(tmp_path, "corollary_3")]
    with pytest.raises(InputError, match=message):
        plan_all(resolve({"project": {"title": "A"}, "claim_files": files, "claims": grids}))


def test_a_claims_file_is_looked_for_in_the_working_folder_and_then_beside_the_config(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    for name in ("both.py", "mine/both.py", "mine/beside.py"):
        (tmp_path / name).touch()
    config = resolve({"claim_files": ["both.py", "beside.py", "nowhere.py"]})
    found = config.with_claim_files_found([tmp_path / "mine/project.yaml"]).claim_files
    assert found == ["both.py", str(tmp_path / "mine/beside.py"), "nowhere.py"]


MARKUP = st.lists(st.sampled_from([*"\\`*_|<>$&~#[]()!:-+=1.a ", "http://a.b", "&amp;", ".. raw:: html"]), max_size=12)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(MARKUP.map("".join).filter(str.strip), MARKUP.map("".join).filter(str.strip))
def test_a_title_and_a_citation_stay_text_in_markdown_and_in_snakemakes_report(title, citation):
    config = resolve({"project": {"title": title, "citation": citation}})
    title, citation = (" ".join(text.split()) for text in (title, citation))

    def elements(page):
        return [(tag.name, tag.text) for tag in BeautifulSoup(page, "html.parser").select(":not(div)")]

    markdown = MarkdownIt("gfm-like", {"linkify": False}).render(heading_of(**config.project_texts))
    assert elements(markdown) == [("h1", title), ("p", f"Source: {citation}")]
    page = publish_parts(description(config), writer="html")["html_body"]
    assert elements(page) == [("p", title), ("p", citation)]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Its claims have names of ours, and its folder held one of our claims before."""
    folder = tmp_path_factory.mktemp("project")
    reproduce(folder, "lemma_2")
    files = [write_claim(folder, name, 'sections=["algorithms#ogd"],') for name in ("theorem_2", "corollary_3")]
    config = {"project": {"title": TITLE, "citation": CITATION, "url": URL}, "claim_files": files}
    (folder / "mine.yaml").write_text(yaml.safe_dump(config))
    return folder / "results", reproduce(folder, "--configfile", "mine.yaml").stdout


@slow
def test_a_projects_output_has_its_title_and_citation_as_text(project):
    results, said = project
    page = page_at(results / "report.html")
    assert [page.title.text, *(heading.text for heading in page.select("h1, header .home"))] == [TITLE] * 3
    assert page.select_one("#citation").text == f"{CITATION} {URL}"
    assert [link["href"] for link in page.select("#citation *")] == [URL]
    assert said.startswith(f"{TITLE}\n{CITATION}\n{URL}\n")
    assert html.unescape(MarkdownIt().render((results / "summary.md").read_text())).startswith(f"<h1>{TITLE}</h1>")
    for file in results.rglob("*.html"):
        assert not page_at(file).select("[onerror], main script:-soup-contains('alert'), [href^=javascript]"), file


@slow
def test_a_projects_output_has_nothing_of_ours(project):
    results, said = project
    files = [file for file in results.rglob("*") if file.is_file() and not re.search(r"/(\.|logs|runs/)", str(file))]
    assert not [file for file in files if re.search("lemma_2|comparison|reference|wave|docs|instances", str(file))]
    texts = {file: file.read_text() for file in files if file.suffix not in (".png", ".pdf", ".parquet", ".css")}
    assert {file: found for file, text in {**texts, "terminal": said}.items() if (found := OURS.findall(text))} == {}
    assert {"summary.md", "claims.csv", "theorem_2.ipynb", "theorem_2.html"} < {file.name for file in texts}


@slow
@needs_chromium
def test_every_page_of_a_project_can_be_read(project):
    read_every_page(project[0])


@slow
def test_a_project_is_current_after_its_run_and_its_printed_command_repeats_it(project, tmp_path):
    results, _ = project
    assert "Nothing to be done" in reproduce(results.parent, "--configfile", "results/config.yaml").stderr
    for file in results.parent.glob("*.py"):
        shutil.copy(file, tmp_path)
    _, *words = shlex.split(page_at(results / "report/claims/theorem_2.html").select_one("#rerun ~ pre").text)
    run(tmp_path, "localregret", "reproduce", *words, "--until", "check")
    assert (tmp_path / "results/data/theorem_2.json").read_bytes() == (results / "data/theorem_2.json").read_bytes()


@slow
def test_snakemakes_own_report_on_a_project_does_not_cite_our_paper(project, tmp_path):
    reproduce(project[0].parent, "--configfile", "mine.yaml", "--report", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text()
    assert "O'Neil" in page and "Guan" not in page and "<script>alert(1)" not in page


@slow
def test_without_a_project_a_users_claim_stands_under_no_heading_about_our_paper(first_run):
    main = page_at(first_run / "results/report.html").main
    assert [heading.text for heading in main.select("h1")] == ["Your own claims"] and main.select("#tiny")
    assert not OURS.findall(main.text) and "partial run" not in main.text


@slow
def test_the_example_runs_as_the_docs_say(tmp_path):
    docs = (ROOT / "docs/your-theorem.md").read_text()
    run(tmp_path, "localregret", "examples")
    run(tmp_path, *shlex.split(re.search(r"^    (localregret reproduce --configfile .*)", docs, re.MULTILINE)[1]))
    results = tmp_path / "hazan/results"
    shown = yaml.safe_load(re.search(r"```yaml\n(.*?)```", docs, re.DOTALL)[1])
    assert json.loads((results / "data/theorem_2.json").read_text())["project"] == shown["project"]
    statuses = pd.read_csv(results / "verdicts.csv").groupby("claim")["status"].first().to_dict()
    assert statuses == dict.fromkeys(["theorem_2", "theorem_3", "theorem_4"], "consistent as stated")
    # F_t has slope ±1/w in w of a segment's 2w rounds. At x = 1, only the half with a positive slope count.
    stays = pd.read_csv(results / "data/theorem_2.csv").query("learner == 'Stays at 1'")
    assert list(stays["regret"]) == pytest.approx(list(1 / (4 * stays["w"] ** 2)))
