"""Files that must not drift apart."""

import inspect
import re
import shutil
import tomllib
from importlib import import_module

import pandas as pd
import pytest
import yaml
from helpers import ROOT, run
from packaging.requirements import Requirement

import localregret as lr
from localregret.paper import formal
from localregret.paper.catalogue import BUILT_IN_CLAIMS, PAPER_CLAIMS
from localregret.report.docs import FILES, anchor_of, definitions, text_of
from localregret.report.reference import headline_text, stale

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def test_environment_yml_lists_the_projects_dependencies():
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    listed = {re.sub("-base|-core", "", need) for need in conda + pip["pip"] if not re.match(r"python>|pip$|--", need)}
    needs = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["jupyter"]
    # A marker only says which wheels exist, and conda-forge has its own builds.
    assert listed == {need.replace("-base", "") for need in needs if ";" not in need}


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_the_lock_pins_every_dependency_within_its_range(system):
    def that_apply(lines):
        machine = {"sys_platform": system, "platform_machine": "x86_64"}
        return [need for need in map(Requirement, lines) if not need.marker or need.marker.evaluate(machine)]

    lines = (ROOT / "requirements.lock").read_text().splitlines()
    pins = that_apply(line for line in lines if not line.startswith("#"))
    assert not any(pin.url for pin in pins)
    extras = [need for needs in PROJECT["optional-dependencies"].values() for need in needs]
    for need in that_apply(PROJECT["dependencies"] + extras):
        versions = [str(pin.specifier).removeprefix("==") for pin in pins if pin.name == need.name]
        assert versions and all(version in need.specifier for version in versions), need


def test_the_shipped_ci_pins_each_action_to_a_commit_and_keeps_no_credentials():
    jobs = yaml.safe_load((ROOT / ".github/workflows/reproduce.yml").read_text())["jobs"]
    steps = [step for job in jobs.values() for step in job["steps"] if "uses" in step]
    assert all(re.fullmatch(r".+@[0-9a-f]{40}", step["uses"]) for step in steps)
    assert {step["with"]["persist-credentials"] for step in steps if "/checkout@" in step["uses"]} == {False}


def test_the_readme_is_current_and_a_stale_one_is_noticed(tmp_path):
    assert stale(None) == []
    copy = shutil.copytree(ROOT / "reference", tmp_path / "reference")
    verdicts = copy / "verdicts.csv"
    verdicts.write_text(verdicts.read_text().replace("consistent as stated", "contradicted"))
    assert stale(None, copy) == ["the README's findings", "the README's figure"]
    (copy / "run.json").write_text('{"article_text": "another"}')
    assert stale(None, copy)[-1] == "the article's text"


def test_a_run_that_strays_from_the_reference_is_noticed(tmp_path):
    verdicts = pd.read_csv(ROOT / "reference/verdicts.csv")
    row = verdicts.query("std_error == 0 and kind == 'floor' and not searched").index[0]
    verdicts.loc[row, "measured"] *= 1.001
    verdicts[:-1].to_csv(tmp_path / "verdicts.csv", index=False)
    assert stale(tmp_path) == [f"{verdicts.claim[row]}, {verdicts.check[row]}: differs", "the number of checks"]


def test_the_readme_calls_proved_what_the_reference_run_checked_and_a_run_that_differs_is_noticed(tmp_path):
    copy = shutil.copytree(ROOT / "reference", tmp_path / "reference")
    (tmp_path / "tables").mkdir()
    shutil.copy(copy / "verdicts.csv", tmp_path)
    proofs = pd.DataFrame(formal.rows(), columns=["claim", "theorem"]).assign(status="checked")
    proofs.to_csv(tmp_path / "tables/proofs.csv", index=False)
    for status, count, ending in (("checked", 15, "| proved, and simulated |"), ("failed", 14, "| simulated |")):
        proofs.loc[proofs["claim"] == "corollary_3", "status"] = status
        proofs.to_csv(copy / "proofs.csv", index=False)
        text = headline_text(copy)
        assert f"{count} of the paper's 15" in text and re.search("Corollary 3 .*", text)[0].endswith(ending)
        assert ("the statuses of the proofs" in stale(tmp_path, copy)) == (status == "failed")


def test_the_papers_statuses_follow_from_the_errata_by_the_written_rule():
    page = (ROOT / "docs/errata.md").read_text().partition("## Where each erratum lies")[2].partition("\n## ")[0]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in page.splitlines() if line.startswith("| `")]
    derived = {}
    for name, statement, _, _, instance in rows:
        must_change = any("†" not in slip for slip in statement.split(",") if slip)
        status = "supported by our construction" if instance == "Ours" else "consistent as stated"
        derived[name.strip("`")] = "consistent after correction" if must_change else status
    assert derived == {name: import_module(module).CLAIM.status for name, module in PAPER_CLAIMS.items()}
    ours = {import_module(module).CLAIM.status for name, module in BUILT_IN_CLAIMS.items() if name not in PAPER_CLAIMS}
    assert not ours & {"consistent as stated", "consistent after correction", "supported by our construction"}


def links_in(page):
    return set(re.findall(r"\]\(([^)]+)\)", page.read_text()))


def test_links_in_the_docs_lead_to_a_file_or_to_an_address_in_the_bibliography():
    cited = set(re.findall(r"url = \{(.+)\}", FILES["references"].read_text()))
    for page in [*ROOT.glob("*.md"), ROOT / "config/README.md", *ROOT.glob("docs/*.md")]:
        for path, _, anchor in (link.partition("#") for link in links_in(page) - cited):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                places = r"^@\w+\{(\w+)," if target.suffix == ".bib" else r"^#+ (.*)"
                assert anchor in map(anchor_of, re.findall(places, target.read_text(), re.M)), (page, anchor)


def test_the_readme_links_to_every_page_of_the_manual():
    assert set(FILES.values()) <= {ROOT / link.partition("#")[0] for link in links_in(ROOT / "README.md")}


def test_the_report_lists_every_entry_of_the_bibliography_and_the_docs_cite_each():
    keys = set(re.findall(r"^@\w+\{(\w+),", FILES["references"].read_text(), re.M))
    text = "".join(page.read_text() for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    assert keys == set(definitions("references")) == set(re.findall(r"references\.bib#(\w+)\)", text))
    assert "** Sinho Chewi, Sébastien Bubeck, Adil Salim. *On the complexity of" in text_of("references")


@pytest.mark.parametrize("name", lr.__all__)
def test_a_public_name_has_an_example_and_explains_its_arguments(name):
    thing = getattr(lr, name)
    assert ">>>" in thing.__doc__
    if not name.endswith("Error") and name not in ("Run", "Stream", "WindowLoss"):  # users do not make these
        explained = re.findall(r"\w+", " ".join(re.findall(r"^ +([\w, ]+): ", thing.__doc__, re.MULTILINE)))
        assert {argument for argument in inspect.signature(thing).parameters if argument[0] != "_"} == set(explained)


def test_no_code_outside_the_papers_package_names_a_claim():
    package = ROOT / "src/localregret"
    names = set(BUILT_IN_CLAIMS) - {*lr.__all__, *FILES}  # a staircase is also a loss, and the errata a page
    for file in [*package.rglob("*.py"), *package.rglob("*.html")]:
        if file.parent != package and not file.is_relative_to(package / "paper"):
            assert not re.findall(f"[\"'](?:{'|'.join(names)})[\"']", file.read_text()), file


def test_help_loads_no_heavy_library(tmp_path):
    imports = run(tmp_path, "python", "-X", "importtime", "-m", "localregret", "--help").stderr
    assert not re.findall(r"\b(numba|numpy|pandas|snakemake)\b", imports)
