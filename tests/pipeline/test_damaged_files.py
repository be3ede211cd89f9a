"""A stored file that is emptied or cut short is made again, or named."""

from pathlib import Path

import pytest
from helpers import ROOT, TINY, contents, published, tiny
from localregret.pipeline.replaced import WholeReport

from localregret.commands.lab import copy_notebooks
from localregret.errors import InputError
from localregret.paper.catalogue import PAPER_CLAIMS
from localregret.pipeline import paths, stamps
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import plan_all
from localregret.report.verdicts import read_verdicts


def cut_short(file):
    """Leave the file empty, then half there, and then whole again."""
    whole = file.read_bytes()
    for length in (0, len(whole) // 2):
        file.write_bytes(whole[:length])
        yield length
    file.write_bytes(whole)


def test_damage_to_anything_made_from_the_shards_is_noticed(finished, monkeypatch):
    monkeypatch.chdir(finished)
    planned = plan_all(resolve({"claim_files": [str(TINY)]}))["tiny"]
    stages = {paths.stamp(stage, "tiny"): stamps.of_claim(stage, planned) for stage in paths.OF_A_CLAIM}
    stages |= {paths.stamp(stage): stamps.of_run(stage, [planned]) for stage in paths.OF_A_RUN}
    files = [file for file in contents(Path()) if not {"runs", "logs"} & set(file.parts)]
    assert {"verdicts.csv", "config.yaml", "tiny.html", "tiny.1.svg"} <= {file.name for file in files}
    assert all(map(stamps.is_stamped, stages, stages.values()))
    for file in files:
        for _ in cut_short(file):
            assert not all(map(stamps.is_stamped, stages, stages.values())), file


def test_a_run_mends_such_files_and_keeps_what_it_needs_for_that(first_run, finished):
    for name in ("verdicts.csv", "config.yaml", "provenance.json", "figures/tiny.1.svg", "report/claims/tiny.html"):
        (finished / "results" / name).write_text("")
    assert "Report:" in tiny(finished).stdout
    assert published(finished) == published(first_run)
    assert all(data for file, data in contents(finished).items() if file.suffix != ".log")


def test_a_whole_report_with_a_damaged_record_can_be_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "results").mkdir()
    records = {
        paths.VERDICTS: "".join(f"{line}\n" for line in ["claim", *PAPER_CLAIMS]),
        paths.CONFIG: resolve({}).as_yaml(),
        paths.PROVENANCE: '{"customised": false}',
    }
    for path, text in {**records, paths.REPORT: ""}.items():
        Path(path).write_text(text)
    assert WholeReport.in_folder().claims == set(PAPER_CLAIMS)
    for path, text in records.items():
        for length in (0, 15):
            Path(path).write_text(text[:length])
            assert WholeReport.in_folder() is None, path
        Path(path).write_text(text)


def test_verdicts_that_are_cut_short_are_named(tmp_path):
    file = tmp_path / "verdicts.csv"
    file.write_bytes((ROOT / "reference/verdicts.csv").read_bytes())
    for _ in cut_short(file):
        with pytest.raises(InputError, match=r"cannot read .*verdicts\.csv"):
            read_verdicts(file)


def test_lab_names_an_emptied_notebook(tmp_path):
    (tmp_path / "results/notebooks").mkdir(parents=True)
    (tmp_path / "results/notebooks/lemma_1.ipynb").touch()
    with pytest.raises(InputError, match=r"lemma_1\.ipynb is damaged"):
        copy_notebooks(tmp_path)
