"""The three pages for researchers, run as typed in an empty folder."""

import json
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
            outputs += [run(folder, *shlex.split(line)) for line in block.splitlines()]
    return outputs


def test_your_algorithm(tmp_path):
    _, *evaluations, stairs = follow("your-algorithm.md", tmp_path)
    assert all("The learner is compiled" in done.stderr for done in evaluations)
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
    _, table, as_json, black_box = follow("your-data.md", tmp_path)
    assert "Rows dropped for empty cells: 59 (line 8," in table.stderr and "date (dates)" in table.stderr
    assert len(json.loads(as_json.stdout)) == 6
    assert black_box.stdout.split()[1] == "200"
    assert (tmp_path / "results/compare/co2/compare.png").exists()
    assert_in_data_dictionary(pd.read_csv(tmp_path / "results/compare/co2/compare.csv"))


def test_your_theorem(tmp_path):
    assert "consistent as stated" in follow("your-theorem.md", tmp_path)[1].stdout
    assert set(pd.read_csv(tmp_path / "results/verdicts.csv")["claim"]) == {"symmetric_two_point"}
    assert "Symmetric two-point OGD" in (tmp_path / "results/report.html").read_text()
    assert (tmp_path / "results/tables/symmetric_two_point.tex").exists()

    both = ("localregret", "reproduce", "multi_gradient", "symmetric_two_point", "--claim", "my_claim.py")
    file = tmp_path / "my_claim.py"
    text = file.read_text().replace("Symmetric two-point OGD", "=<img src=x> $5 & 5%")
    file.write_text(text.replace("2**9, 2**11, 2**13", "2**9, 2**11"))
    run(tmp_path, *both)
    assert "<img src=x>" not in (tmp_path / "results/report.html").read_text()
    assert "'=<img" in (tmp_path / "results/tables/claims.csv").read_text()

    file.write_text(text)
    claims = {wildcards.split(",")[0] for _, wildcards in planned_jobs(run(tmp_path, *both, "--dry-run"))}
    assert claims == {"claim=symmetric_two_point", ""}

    for old, new, message in [
        ("-np.exp(", "-3 * np.exp(", "M is declared as 1, but sampling"),
        ("return cell(lr.Frozen()", "return cel(lr.Frozen()", r"my_claim.py, line \d+: NameError"),
        ('        lr.breaks("a frozen learner breaks the bound", "frozen"),\n', "", "a control"),
        ('"symmetric_two_point"', '"theorem_1"', "is taken"),
        ('"dimension", "d", 1', '"dimensions", "d", 1', "Did you mean 'dimension'"),
    ]:
        assert old in text
        file.write_text(text.replace(old, new))
        assert re.search(message, run(tmp_path, *both, status=2).stderr)
