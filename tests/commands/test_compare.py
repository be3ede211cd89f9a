"""The stream that a table becomes, and the learners' comparison on it."""

import json
import subprocess

import numpy as np
import pandas as pd
import pytest
from helpers import ENVIRONMENT, run
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import localregret as lr
from localregret.commands.compare import compare
from localregret.commands.tables.dataset import load_dataset
from localregret.streams.features import make_stream

A, B = np.random.default_rng(0).standard_normal((2, 60))
STREAM = make_stream(A + B, [A])[0]
# OGD at the paper's tuning, in each of the two forms of a learner's file.
TUNING = 'ORACLE = "gradient"\nBUDGET = 1\ndef tuning(constants, d, w):\n    return 0.5 / constants.L1\n'
STEP = "def step(t, x, oracle, rng, memory, eta):\n    return x - eta * oracle.gradient(x)\n"
OBJECT = """class make:
    def __init__(self, x, rng, eta):
        self.eta = eta
    def step(self, t, x, oracle):
        return x - self.eta * oracle.gradient(x)
"""


def results_of(folder, capsys, seed=0, **options):
    compare(STREAM, 8, 1, seed, folder, as_json=True, **options)
    return pd.DataFrame(json.loads(capsys.readouterr().out)).set_index("learner")


def test_scaling_is_by_the_rows_so_far():
    stream, _ = make_stream(B, [A])
    assert stream.features[9] * np.sqrt(2) == pytest.approx([1, (A[9] - A[:10].mean()) / A[:10].std()])
    assert stream.targets[9] == pytest.approx((B[9] - B[:9].mean()) / B[:9].std())
    assert stream.naive[9] == pytest.approx((B[8] - B[:9].mean()) / B[:9].std())


@settings(max_examples=30, derandomize=True, deadline=None)
@given(rows=st.integers(8, 59), lags=st.integers(0, 3))
def test_no_round_depends_on_a_later_row_or_its_own_target(rows, lags):
    whole, _ = make_stream(B, [A], lags=lags, season=7)
    early, _ = make_stream(np.append(B[: rows - 1], 99.0), [A[:rows]], lags=lags, season=7)
    np.testing.assert_array_equal(early.features, whole.features[: early.rows])
    np.testing.assert_array_equal(early.targets[:-1], whole.targets[: early.rows - 1])


def test_two_classes_against_a_calculation_by_hand(tmp_path, capsys):
    (tmp_path / "table.csv").write_text("y\nno\nYes\nyes\nNO\n")
    stream, notes = load_dataset(tmp_path / "table.csv", "y", lags=0)
    assert "as no or yes" in notes[0]
    compare(stream, 1, 1, 0, tmp_path, as_json=True)
    frozen = json.loads(capsys.readouterr().out)[-1]
    # At x = 0 every loss is 1/2 and every slope 1/4. Repeating the last class is wrong twice.
    assert [frozen[key] for key in ("learner", "regret", "loss", "naive_loss")] == ["Frozen", 4 / 16, 0.5, 0.5]


def test_ogd_learns_a_linear_target(tmp_path, capsys):
    x = np.random.default_rng(1).standard_normal(3000)
    compare(make_stream(2 * x, [x])[0], 4, 1, 0, tmp_path, as_json=True)
    losses = {row["learner"]: row["loss"] for row in json.loads(capsys.readouterr().out)}
    assert losses["OGD"] < 0.01
    assert losses["Frozen"] == pytest.approx(1 - 1 / np.sqrt(2), abs=0.02)  # E exp(-z^2/2) = 1/sqrt(2)


@pytest.mark.parametrize(("K", "seeds"), [(10**8, 1), (1, 10**7)])
def test_too_much_work_is_refused(tmp_path, K, seeds):
    with pytest.raises(lr.InputError, match="past the limit"):
        compare(STREAM, 60, K, 0, tmp_path, as_json=True, seeds=seeds)


def test_several_seeds_give_the_mean_and_interval_of_single_runs(tmp_path, capsys):
    singles = pd.concat([results_of(tmp_path, capsys, seed) for seed in (5, 6, 7)])
    together = results_of(tmp_path, capsys, 5, seeds=3)
    assert list(together)[: singles.shape[1]] == list(singles)
    for name in ("regret", "regret_per_round", "loss"):
        runs, columns = singles.loc["SkipOGD", name], [f"{name}_low", name, f"{name}_high"]
        low, high = stats.t.interval(0.99, 2, runs.mean(), stats.sem(runs))
        assert together.loc["SkipOGD", columns].tolist() == pytest.approx([low, runs.mean(), high])
        assert together.loc["OGD", columns].nunique() == 1  # it draws nothing


def test_a_users_learner_is_tuned_for_the_table(tmp_path, capsys):
    files = [tmp_path / "function.py", tmp_path / "object.py"]
    for file, text in zip(files, (STEP, OBJECT), strict=True):
        file.write_text(TUNING + text)
    results = results_of(tmp_path, capsys, files=files, seeds=2)[["regret", "regret_high", "loss", "queries"]]
    for name in ("function (yours)", "object (yours)"):
        assert results.loc[name].tolist() == pytest.approx(results.loc["OGD"].tolist())


def test_a_fault_in_a_users_learner_names_its_line(tmp_path, capsys):
    (tmp_path / "late.py").write_text(TUNING + OBJECT.replace("self.eta *", "[1][t // 30] *"))
    with pytest.raises(lr.InputError, match=r"late\.py, line 9: IndexError"):
        results_of(tmp_path, capsys, files=[tmp_path / "late.py"])


def test_losing_to_the_naive_forecast_is_said(tmp_path, capsys):
    for target, loses in ((np.cumsum(1 + B), True), (A + B, False)):
        compare(make_stream(target, [A])[0], 8, 1, 0, tmp_path, as_json=True)
        assert ("--lags" in capsys.readouterr().err) == loses


def test_the_command_passes_on_its_options(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(TUNING + OBJECT)
    frame = pd.DataFrame({"°C": [*A, -999, 0], "y": [*(A + B), -9999, 0], "site": ["here"] * 61 + ["there"]})
    text = frame[::-1].to_csv(index=False)
    options = "--missing -999 --encoding latin-1 --order Newest-First --learner mine.py --seeds 2 --window 8"
    options += " --only site=here --genuine -9999"
    command = f"localregret compare - --target y {options}".split()
    done = subprocess.run(command, input=text.encode("latin-1"), cwd=tmp_path, env=ENVIRONMENT, capture_output=True)
    assert done.returncode == 0, done.stderr
    stored = pd.read_csv(tmp_path / "results/compare/stdin/compare.csv").set_index("learner")
    expected = results_of(tmp_path, capsys, seeds=2)["regret_high"]
    assert stored["regret_high"].tolist() == pytest.approx([expected["OGD"], *expected])


def compare_in(folder, *words, status=0):
    return run(folder, "localregret", "compare", *words, "--window", "8", status=status)


@pytest.mark.slow
def test_each_target_keeps_its_own_result_with_its_options(tmp_path):
    pd.DataFrame({"x": A, "y": A + B}).to_csv(tmp_path / "table.csv", index=False)
    for target in "yx":
        compare_in(tmp_path, "table.csv", "--target", target)
    folder = tmp_path / "results/compare/table"
    runs = {json.loads(file.read_text())["target"]: file.parent for file in folder.glob("runs/*/run.json")}
    of_x, of_y, latest = ((place / "compare.csv").read_text() for place in (runs["x"], runs["y"], folder))
    assert latest == of_x != of_y
    assert json.loads((folder / "run.json").read_text()).items() >= {"table": "table.csv", "window": 8}.items()


def test_the_output_never_replaces_the_input(tmp_path):
    text = pd.DataFrame({"x": A, "y": A + B}).to_csv(index=False)
    (tmp_path / "compare.csv").write_text(text)
    done = compare_in(tmp_path, "compare.csv", "--target", "y", "--output", ".", status=2)
    assert "would replace compare.csv, which is an input" in done.stderr
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"compare.csv": text}
