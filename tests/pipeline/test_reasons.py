"""Snakemake decides what runs from the rules' inputs, and a dry run says why."""

import json
import os
import re
import shutil
import time

import pytest
from helpers import FAILING, contents, plain_snakemake, tiny

pytestmark = pytest.mark.slow


def reasons(done):
    """For each rule in a dry run, its reason."""
    printed = done.stdout + done.stderr
    assert "Forced" not in printed
    return dict(re.findall(r"^(?:local)?rule (\w+):\n(?:    .*\n)*?    reason: (.*)", printed, re.MULTILINE))


def test_a_dry_run_names_the_setting_that_changed_and_leaves_the_next_run_nothing_to_do(finished):
    why = reasons(tiny(finished, "--config", "tolerances={knee: 9}", "--dry-run"))
    assert why["check"] == "Updated input files: .snakemake/depends_on/check/tiny/tolerances"
    assert "Input files updated by another job: results/data/tiny.json" in why["notebook"]
    assert "Nothing to be done" in tiny(finished).stderr


def test_a_dry_run_says_that_an_output_was_edited_each_time_that_it_is(finished):
    for _ in range(2):  # the second time, Snakemake has records of its own
        (finished / "results/summary.md").write_text("My notes")
        why = reasons(tiny(finished, "--dry-run"))
        assert set(why) == {"verdicts", "report", "all"}
        assert why["verdicts"] == "Updated input files: .snakemake/depends_on/verdicts/output_was_edited_or_lost"
        tiny(finished)


@pytest.mark.parametrize("keeps_records", [True, False], ids=["with .snakemake", "without"])
def test_a_file_as_target_follows_a_setting_there_and_back(finished, keeps_records):
    for flags, status in ((FAILING, 1), ((), 0), (FAILING, 1)):
        tiny(finished, "results/data/tiny.json", *flags, status=status)
        if not keeps_records:
            shutil.rmtree(finished / ".snakemake")


def test_results_that_are_dated_in_the_future_do_not_pass_for_current(finished):
    tomorrow = time.time() + 86400
    for file in contents(finished):
        os.utime(file, (tomorrow, tomorrow))
    assert "aggregate" in reasons(tiny(finished, "results/data/tiny.json", *FAILING, "--dry-run"))


def test_a_run_without_our_profile_is_told_which_flag_it_needs(finished):
    assert "--force-use-threads" in plain_snakemake(finished, "--workflow-profile", "none", status=2).stderr


def test_the_reports_graph_of_rules_is_snakemakes(finished):
    graph = plain_snakemake(finished, "--rulegraph").stdout
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', graph))
    edges = [[names[source], names[rule]] for source, rule in re.findall(r"(\d+) -> (\d+)", graph)]
    recorded = json.loads((finished / "results/provenance.json").read_text())["edges"]
    assert recorded == sorted(edge for edge in edges if edge[1] != "all")
