"""An inconclusive check has an exit status of its own, unless the config allows it."""

import pytest
from helpers import TINY, run

pytestmark = pytest.mark.slow
# Noise makes the game random, and one seed then gives no interval. Its regret is thousands of times the bound.
UNDECIDED = TINY.read_text().replace("rounds=8 * w)", "rounds=8 * w, sigma=0.5 * (not arm))")
UNDECIDED = UNDECIDED.replace('"factor": 6', '"factor": 0.001').replace('"wave"), ', '"wave", everywhere=False), ')


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undecided")
    (folder / "claim.py").write_text(UNDECIDED)
    command = ("localregret", "reproduce", "--claim", "claim.py", "--until", "check")
    return lambda *words, status: run(folder, *command, *words, status=status).stdout


@pytest.mark.parametrize("preset", ["full", "smoke"])
def test_a_users_inconclusive_check_exits_3_under_any_preset(judge, preset):
    said = judge("--preset", preset, status=3)
    assert "Exit status 3: 1 check remained inconclusive" in said and "try about 8 seeds" in said


def test_the_seeds_that_it_asks_for_decide_it(judge):
    assert "contradicted" in judge("--config", "claims={tiny: {wave: {seeds: 8}}}", status=1)


def test_the_config_may_allow_it_and_the_run_says_so(judge):
    said = judge("--config", "allow_inconclusive=all", status=0)
    assert "INCONCLUSIVE (allowed by the config)" in said and "which allow_inconclusive permits" in said
