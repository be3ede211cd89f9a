"""The pages for researchers, run as typed in an empty folder."""

import json
import math
import re
import shlex

import pandas as pd
import pytest
from helpers import ROOT, assert_in_data_dictionary, planned_jobs, run

pytestmark = pytest.mark.slow


def follow(page, folder):
    outputs = []
    for language, block in re.findall(r"```(sh|python)\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL):
        if language == "python":
            (folder / block.splitlines()[0].removeprefix("# ")).write_text(block)
        else:
            for line in block.splitlines():
                outputs.append(run(folder, *shlex.split(line, comments=True), status=int("# exits with 1" in line)))
    return outputs


def test_your_algorithm(tmp_path):
    _, one, several, an_object, stairs = follow("your-algorithm.md", tmp_path)
    assert "The learner is compiled" in one.stderr and "It is an object" in an_object.stderr
    assert "momentum, beta=0.5 (yours)" in several.stdout and "momentum, beta=0.9 (yours)" in several.stdout
    assert float(stairs.stdout) == pytest.approx(32 / 7 * (1 - 2 / 48), rel=0.01)  # it strides as OGD at step 1/2
    folder = tmp_path / "results/evaluate/my_learner"
    card = pd.read_csv(folder / "scorecard.csv").set_index(["instance", "learner"])
    yours = card.xs("Symmetric two-point (yours)", level="learner")
    assert yours["regret"]["worst of all"] == yours["regret"].drop("worst of all").max()
    assert yours["exponent_w"]["wave family"] == pytest.approx(-1, abs=0.1)
    assert card["exponent_w"]["wave family", "Frozen"] == pytest.approx(0, abs=0.01)
    assert card["queries"]["worst of all", "LoopOGD"] == yours["queries"]["worst of all"] == 2
    assert pd.read_parquet(folder / "seeds.parquet")["replicate"].nunique() == 8
    assert_in_data_dictionary(
        [*pd.read_parquet(folder / "seeds.parquet"), *(re.sub("_(low|high)$", "", c) for c in card)]
    )


def test_your_data(tmp_path):
    _, table, as_json = follow("your-data.md", tmp_path)
    assert "Rows dropped for empty cells: 59 (line 8," in table.stderr and "date (dates)" in table.stderr
    assert len(json.loads(as_json.stdout)) == 6
    assert (tmp_path / "results/compare/co2/compare.png").exists()
    assert_in_data_dictionary(pd.read_csv(tmp_path / "results/compare/co2/compare.csv"))


def test_your_losses(tmp_path):
    bump, chaser, _, network = follow("your-losses.md", tmp_path)
    constants = tuple(map(float, re.findall(r"=([\d.]+)", bump.stdout)))
    assert constants == pytest.approx((1, math.exp(-1 / 2), 1), rel=0.05) and bump.stdout.split()[-1] == "36"
    assert chaser.stdout.split() == ["[0.25", "1.", "1.", "1.", "]", "3.25"]
    assert not any("Warning" in done.stderr for done in (bump, chaser, network))
    runs = pd.read_csv(tmp_path / "co2_network.csv").query("t == t.max()")
    by_window = runs.query("axis == 'w'").pivot_table("regret", "learner", "w")
    assert by_window.shape == (7, 3) and by_window[256].idxmax() == "Frozen"
    assert runs.query("axis == 'K'").pivot_table("regret", "K", "learner").diff().max().max() < 0
    assert (tmp_path / "co2_network.png").exists() and (tmp_path / "bump.pdf").exists()


def test_a_live_system(tmp_path):
    assert follow("live.md", tmp_path)[0].stdout == "[1. 2.]\n"


def test_your_theorem(tmp_path):
    _, ours, theirs = follow("your-theorem.md", tmp_path)
    assert "consistent as stated" in ours.stdout and "regret / bound: holds" in ours.stdout
    assert "FAIL: dynamic_regret, chasing" in theirs.stdout
    verdicts = pd.read_csv(tmp_path / "results/verdicts.csv").set_index("check")
    assert set(verdicts["claim"]) == {"dynamic_regret"} and (verdicts["outcome"] == "fail").sum() == 1
    # Every slope is 1, so |S_t| = min(t/w, 1), against a bound of 8/w.
    regret = sum(min(t / 128, 1) ** 2 for t in range(1, 1025)) / 1024
    assert verdicts["measured"]["chasing: regret / bound"] == pytest.approx(regret * 128 / 8)
    source = verdicts.loc["chasing: regret / bound"]
    cells = pd.read_csv(tmp_path / "results/data/dynamic_regret.csv").set_index(["sweep", "cell"])
    assert cells.eval(source["formula"])[source["sweep"], source["cell"]] == pytest.approx(source["measured"])
    assert "Dynamic local regret" in (tmp_path / "results/report.html").read_text()
    assert "0.918" in (tmp_path / "results/tables/dynamic_regret.measurements.tex").read_text()

    both = ("localregret", "reproduce", "multi_gradient", "symmetric_two_point", "--claim", "my_claim.py")
    file = tmp_path / "my_claim.py"
    text = file.read_text().replace("Symmetric two-point OGD", "=<img src=x> $5 & 5%")
    file.write_text(text)
    run(tmp_path, *both)
    assert "<img src=x>" not in (tmp_path / "results/report.html").read_text()
    assert "'=<img" in (tmp_path / "results/tables/claims.csv").read_text()

    file.write_text(text.replace("2**9, 2**11, 2**13", "2**9, 2**11"))
    claims = {wildcards.split(",")[0] for _, wildcards in planned_jobs(run(tmp_path, *both, "--dry-run"))}
    assert claims == {"claim=symmetric_two_point", ""}

    for old, new, message in [
        ("-np.exp(", "-3 * np.exp(", "M is declared as 1, but sampling"),
        ("return cell(lr.Frozen()", "return cel(lr.Frozen()", r"my_claim.py, line \d+: NameError"),
        ('        lr.breaks("a learner that never moves violates the bound", "frozen"),\n', "", "a control"),
        ('"symmetric_two_point"', '"theorem_1"', "is taken"),
        ('"dimension", "d", 1', '"dimensions", "d", 1', "Did you mean 'dimension'"),
    ]:
        assert old in text
        file.write_text(text.replace(old, new))
        assert re.search(message, run(tmp_path, *both, status=2).stderr)
