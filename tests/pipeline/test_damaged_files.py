"""A stored file that is emptied or cut short is made again, or named."""

from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, TINY, contents, published, tiny

from localregret.commands.lab import copy_notebooks
from localregret.coq.build import installed_version
from localregret.errors import InputError
from localregret.pipeline import fingerprints, paths, stamps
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


@pytest.mark.slow
def test_damage_to_anything_made_from_the_shards_is_noticed(finished, monkeypatch):
    monkeypatch.chdir(finished)
    planned = plan_all(resolve({"claim_files": [str(TINY)]}))["tiny"]
    stages = {paths.stamp(stage, "tiny"): fingerprints.of_claim(stage, planned) for stage in paths.CLAIM_STAGES}
    for stage in paths.REPORT_STAGES.keys() - {"article"}:  # a run of a user's claim has none
        is_coq = stage == "coq"
        made_from = (
            fingerprints.of_proofs(installed_version(), False) if is_coq else fingerprints.of_report(stage, [planned])
        )
        stages[paths.stamp(stage)] = made_from
    files = [file for file in contents(Path()) if not {"runs", "logs", "simulate", ".localregret"} & set(file.parts)]
    assert {"verdicts.csv", "config.yaml", "tiny.html", "tiny.1.svg"} <= {file.name for file in files}
    assert not any(map(stamps.changes_since, stages, stages.values()))
    for file in files:
        for _ in cut_short(file):
            assert any(map(stamps.changes_since, stages, stages.values())), file


@pytest.mark.slow
def test_a_run_mends_such_files_and_keeps_what_it_needs_for_that(first_run, finished):
    for name in ("verdicts.csv", "config.yaml", "provenance.json", "figures/tiny.1.svg", "report/claims/tiny.html"):
        (finished / "results" / name).write_text("")
    assert "Report:" in tiny(finished).stdout
    assert published(finished) == published(first_run)
    mended = [file for file in contents(finished) if not {"logs", ".localregret", "kept"} & set(file.parts)]
    assert all(file.stat().st_size for file in mended)


@pytest.mark.slow
def test_a_flipped_bit_anywhere_in_a_shard_is_noticed(finished, monkeypatch):
    monkeypatch.chdir(finished)
    planned = plan_all(resolve({"claim_files": [str(TINY)]}))["tiny"]
    assert not stamps.outdated_shards(planned)
    (shard,) = planned.shards("wave")
    whole = Path(shard).read_bytes()
    for place in [0, len(whole) - 1, *np.random.default_rng(0).integers(len(whole), size=200)]:
        Path(shard).write_bytes(whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :])
        assert stamps.outdated_shards(planned) == {shard: [stamps.OUTPUT_CHANGED]}, place


@pytest.mark.slow
def test_a_damaged_shard_is_simulated_again_without_help(first_run, finished):
    shard = next(finished.glob("results/data/runs/tiny/wave*"))
    whole = shard.read_bytes()
    shard.write_bytes(whole[:300])
    assert shard.name in tiny(finished, "--until", "aggregate").stderr
    assert shard.read_bytes() == whole
    assert (finished / "results/data/tiny.csv").read_bytes() == (first_run / "results/data/tiny.csv").read_bytes()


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
