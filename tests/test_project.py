"""Files that must not drift apart."""

import inspect
import re
import shutil
import tomllib

import pytest
import yaml
from helpers import ROOT, run
from packaging.requirements import Requirement

import localregret as lr
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.report.reference import stale

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def test_environment_yml_lists_the_projects_dependencies():
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    listed = {need.replace("-base", "") for need in conda + pip["pip"] if not re.match(r"python>|pip$|--", need)}
    assert listed == set(PROJECT["dependencies"])


def test_the_lock_pins_every_dependency_within_its_range():
    lines = (ROOT / "requirements.lock").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    assert not any(pin.url for pin in pins)
    extras = [need for needs in PROJECT["optional-dependencies"].values() for need in needs]
    for need in map(Requirement, PROJECT["dependencies"] + extras):
        versions = [str(pin.specifier).removeprefix("==") for pin in pins if pin.name == need.name]
        assert versions and all(version in need.specifier for version in versions), need


def test_the_readme_is_current_and_a_stale_one_is_noticed(tmp_path):
    assert stale(ROOT / "reference") == []
    copy = shutil.copytree(ROOT / "reference", tmp_path / "reference")
    verdicts = copy / "verdicts.csv"
    verdicts.write_text(verdicts.read_text().replace("consistent as stated", "contradicted"))
    assert stale(None, copy) == ["the README's table", "the README's figure"]


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", ROOT / "config/README.md", *ROOT.glob("docs/*.md")]:
        for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", page.read_text())):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            if anchor:
                assert f"# {anchor.replace('-', ' ')}\n" in target.read_text().lower(), (page, anchor)


@pytest.mark.parametrize("name", lr.__all__)
def test_a_public_name_has_an_example_and_explains_its_arguments(name):
    thing = getattr(lr, name)
    assert ">>>" in thing.__doc__
    if not name.endswith("Error") and name != "Run":  # users do not make these
        explained = re.findall(r"\w+", " ".join(re.findall(r"^ +([\w, ]+): ", thing.__doc__, re.MULTILINE)))
        assert {argument for argument in inspect.signature(thing).parameters if argument[0] != "_"} == set(explained)


def test_no_code_outside_the_papers_package_names_a_claim():
    package = ROOT / "src/localregret"
    for file in [*package.rglob("*.py"), *package.rglob("*.html")]:
        if file.parent != package and not file.is_relative_to(package / "paper"):
            assert not re.findall(f"[\"'](?:{'|'.join(BUILT_IN_CLAIMS)})[\"']", file.read_text()), file


def test_help_loads_no_heavy_library(tmp_path):
    imports = run(tmp_path, "python", "-X", "importtime", "-m", "localregret", "--help").stderr
    assert not re.findall(r"\b(numba|numpy|pandas|snakemake)\b", imports)
