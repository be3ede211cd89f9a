"""Kills, a second run, a full disk and bad arguments."""

import os
import signal
import subprocess
import time

import pytest
from helpers import ENVIRONMENT, ROOT, published, reproduce, run


def start_and_wait_for(folder, pattern):
    command = ["localregret", "reproduce", "multi_gradient", "--preset", "smoke", "--cores", "1"]
    process = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, start_new_session=True, stderr=subprocess.PIPE)
    while not list(folder.glob(pattern)):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    return process


def test_a_run_that_is_killed_again_and_again_ends_with_the_same_numbers(tmp_path_factory):
    unbroken, broken = tmp_path_factory.mktemp("unbroken"), tmp_path_factory.mktemp("broken")
    reproduce(unbroken, "multi_gradient")

    process = start_and_wait_for(broken, "results/data/runs/*/[a-z]*.parquet")
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()

    process = start_and_wait_for(broken, "results/logs/aggregate/*.log")
    shards = {file: file.stat().st_mtime_ns for file in broken.glob("results/data/runs/*/*.parquet")}
    assert "another run is using" in reproduce(broken, "multi_gradient", status=2).stderr
    os.killpg(process.pid, signal.SIGINT)
    assert b"The same command resumes" in process.communicate()[1]
    assert process.returncode == 130

    (broken / "results/logs/notebook/multi_gradient.log").unlink(missing_ok=True)
    process = start_and_wait_for(broken, "results/logs/notebook/*.log")
    process.kill()  # the launcher alone: its children must follow it
    process.communicate()

    reproduce(broken, "multi_gradient")
    assert published(broken) == published(unbroken)
    assert shards == {file: file.stat().st_mtime_ns for file in shards}


def test_a_write_that_fails_names_the_file_and_leaves_none_of_it(tmp_path):
    """A limit on file size stands in for a full disk."""
    reproduce(tmp_path, "multi_gradient")
    figure = tmp_path / "results/figures/headline.png"
    figure.unlink()
    done = run(tmp_path, "sh", "-c", "ulimit -f 40; exec localregret reproduce multi_gradient --preset smoke", status=1)
    assert "cannot write results/figures/headline.png" in done.stderr
    assert not list(figure.parent.glob("*headline.png")) and not (tmp_path / "results/report.html").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["corolary_3"], "Did you mean 'corollary_3'"),
        (["--config", "sede=7"], "Did you mean 'seed'"),
        (["--config", "claims={corollary_4: {budget: {K: 0}}}"], "corollary_4.budget.K"),
    ],
)
def test_bad_arguments_start_no_job(tmp_path, words, message):
    assert message in reproduce(tmp_path, *words, status=2).stderr
    assert not (tmp_path / "results").exists()


def test_too_old_a_python_is_told_what_is_needed(tmp_path):
    for name in ("reproduce", "scripts", "requirements.lock", "pyproject.toml"):
        (tmp_path / name).symlink_to(ROOT / name)
    old = tmp_path / "python"
    old.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Python 3.9.1')
    old.chmod(0o755)
    error = run(tmp_path, "./reproduce", status=2, PYTHON=str(old)).stderr
    assert "Python 3.11 or newer is needed" in error and "3.9.1" in error
