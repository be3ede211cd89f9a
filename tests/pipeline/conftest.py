import shutil

import pytest
from helpers import tiny


@pytest.fixture(scope="session")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    assert "consistent as stated" in tiny(folder).stdout
    return folder


@pytest.fixture
def finished(first_run, tmp_path):
    """A folder in which the tiny claim has run. Snakemake's own records are left behind, as results travel alone."""
    shutil.copytree(first_run / "results", tmp_path / "results")
    return tmp_path
