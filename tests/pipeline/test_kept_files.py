"""A run among files that are not its own."""

import nbformat
import pytest
from helpers import TINY, contents, plain_snakemake, run, tiny

pytestmark = pytest.mark.slow
ANOTHER_PROJECTS = ["logs/aggregate/sales.log", "data/sales.csv", "figures/sales.png", "tables/sales.csv"]


def write_all(folder, names):
    for name in names:
        (folder / "results" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "results" / name).write_text(f"my {name}")


@pytest.mark.parametrize("start", [tiny, plain_snakemake])
def test_a_run_that_would_replace_another_projects_files_is_refused_and_changes_nothing(tmp_path, start):
    write_all(tmp_path, [*ANOTHER_PROJECTS, "summary.md", "config.yaml", "report.html"])
    before = contents(tmp_path)
    error = start(tmp_path, status=2).stderr
    assert all(f"results/{name}" in error for name in ("summary.md", "config.yaml", "report.html"))
    assert contents(tmp_path) == before


def test_another_projects_files_that_are_not_in_the_way_stay_where_they_are(tmp_path):
    write_all(tmp_path, ANOTHER_PROJECTS)
    before = contents(tmp_path)
    for seed in (0, 1):  # a new seed clears the old results
        tiny(tmp_path, "--config", f"seed={seed}", "--until", "check")
        assert contents(tmp_path).items() >= before.items()


def test_a_notebook_with_an_added_cell_is_kept_and_the_run_says_where(finished):
    file = finished / "results/notebooks/tiny.ipynb"
    notebook = nbformat.read(file, 4)
    notebook.cells.append(nbformat.v4.new_markdown_cell("My remark"))
    nbformat.write(notebook, file)
    edited = file.read_bytes()
    assert "results/kept/notebooks/tiny.ipynb" in tiny(finished).stderr
    assert [kept.read_bytes() for kept in finished.glob("results/kept/**/*.*")] == [edited]
    assert "My remark" not in file.read_text()


def test_a_notebook_that_is_saved_while_the_run_goes_on_is_kept_too(finished):
    """The claim's first job stands in for the user who saves it."""
    saves = """
import multiprocessing, pathlib
if multiprocessing.parent_process() and not pathlib.Path("saved").exists():
    pathlib.Path("saved").touch()
    pathlib.Path("results/notebooks/tiny.ipynb").write_text("My notebook")
"""
    (finished / "claim.py").write_text(TINY.read_text() + saves)
    done = run(finished, "localregret", "reproduce", "--claim", "claim.py", "--forceall", "--quiet")
    assert "kept/notebooks/tiny.ipynb" in done.stderr
    assert [kept.read_text() for kept in finished.glob("results/kept/**/*.*")] == ["My notebook"]
