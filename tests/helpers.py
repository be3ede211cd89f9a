"""Running the product as a user does."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from matplotlib.figure import Figure

ROOT = Path(__file__).parents[1]
ENVIRONMENT = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
TINY = ROOT / "tests/pipeline/tiny_claim.py"
FAILING = ("--config", "claims={tiny: {wave: {factor: 0.01}}}")
# With this variable, which CI sets, a test that needs Coq fails without it.
needs_coq = pytest.mark.skipif(
    not (shutil.which("coqc") or os.environ.get("LOCALREGRET_REQUIRE_COQ")), reason="Coq is not installed"
)


def run(folder, *words, status=0, **environment):
    done = subprocess.run(words, cwd=folder, env=ENVIRONMENT | environment, capture_output=True, text=True)
    output = done.stdout + done.stderr
    assert done.returncode == status, output
    assert "Traceback" not in output, output
    return done


def reproduce(folder, *words, **options):
    return run(folder, "localregret", "reproduce", *words, "--preset", "smoke", **options)


def tiny(folder, *words, **options):
    return run(folder, "localregret", "reproduce", *words, "--claim", TINY, **options)


def plain_snakemake(folder, *words, **options):
    """On the tiny claim. The first words may be further settings."""
    command = ("snakemake", "--snakefile", ROOT / "Snakefile", "--cores", "2")
    return run(folder, *command, "--config", f"claim_files=[{TINY}]", *words, **options)


def contents(folder):
    return {file: file.read_bytes() for file in (folder / "results").rglob("*") if file.is_file()}


def assert_in_data_dictionary(columns):
    page = (ROOT / "docs/architecture.md").read_text().partition("## Data dictionary")[2]
    described = set(re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|[^|]*", page, re.MULTILINE))))
    assert {re.sub(r"^without_|_se$", "", column) for column in columns} <= described


def planned_jobs(done):
    """The (rule, wildcards) of each job that a dry run lists."""
    blocks = re.findall(r"^(?:local)?rule (\w+):\n((?:    .*\n)+)", done.stdout + done.stderr, re.MULTILINE)
    return [(rule, "".join(re.findall(r"wildcards: (.*)", body))) for rule, body in blocks]


def published(folder):
    """The bytes of every file that must repeat."""
    patterns = ("verdicts.csv", "data/*.*", "figures/**/*.*", "tables/*")
    files = [file for pattern in patterns for file in (folder / "results").glob(pattern) if file.name[0] != "."]
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def assert_lines_can_be_told_apart(chart):
    """Each drawn line has a key with its own words and its own look, and only runs are thin and solid."""
    axes = Figure().subplots()
    keys = chart.draw_on(axes)

    def look(line):
        return line.get_color(), line._unscaled_dash_pattern, line.get_marker(), line.get_linewidth() > 4.5

    assert [look(key) for key in keys] == [look(line) for line in axes.lines], chart.panel["title"]
    assert len({key.get_label() for key in keys}) == len({look(key) for key in keys}) == len(keys), chart.panel["title"]
    for key in keys:
        assert key.get_linestyle() != "-" or key.get_linewidth() > 4.5 or key.get_marker() != "None"
