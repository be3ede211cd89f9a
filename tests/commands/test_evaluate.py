"""Learners that go wrong, and one that cannot be compiled."""

import pandas as pd
import pytest

from localregret.commands.evaluate import evaluate
from localregret.errors import InputError

TEMPLATE = """import numpy as np
ORACLE, BUDGET = "Gradient", 1
def tuning(constants, d, w):
    return 0.5
def descend(x, eta, g):
    return x - eta * g
def step(t, x, oracle, rng, memory, eta):
    {line}
    return descend(x, eta, oracle.gradient(x))
"""


def score(folder, text, **grids):
    (folder / "mine.py").write_text(text)
    evaluate(folder / "mine.py", {"w": ["16", "32"], "d": ["2"], "K": []} | grids, 2, 0, folder)
    return pd.read_csv(folder / "scorecard.csv").set_index(["learner", "instance"])["regret"]


@pytest.mark.parametrize(
    ("line", "note"), [pytest.param("pass", "is compiled", marks=pytest.mark.slow), ("import json", "runs as Python")]
)
def test_a_copy_of_ogd_scores_as_ogd_does(tmp_path, capsys, line, note):
    regret = score(tmp_path, TEMPLATE.format(line=line))
    assert note in capsys.readouterr().err
    for instance in ("wave family", "washboard", "cosines in all directions"):
        assert regret["mine (yours)", instance] == pytest.approx(regret["OGD", instance])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("if t == 40: oracle.gradient(x)", "round 40: .* more queries"),
        ("if t == 3: oracle.value(x)", "round 3: .* asked for a value"),
        ("if t == 40: return x * np.nan", "round 40: .* NaN"),
        ("if t == 40: return np.zeros(7)", "round 40: .* wrong shape"),
        ("if t == 2: return None", "round 2: .* NumPy array"),
        ("if t == 2: 1 / 0", r"line 8: ZeroDivisionError.*round 2"),
        ("if t == 40: raise ValueError('too late')", "ValueError: too late.*round 40"),
        ("if t == 40: x[99] = 1", "IndexError.*round 40"),
        ("if t == 2: raise SystemExit", r"line 8: sys.exit.*round 2"),
        ("if t == 40: raise SystemExit(0)", r"sys.exit.*round 40"),
        ("x += np.random.rand()", "draw from `rng`"),
        ("x +=", "line 8: invalid syntax"),
    ],
)
def test_a_fault_is_reported_with_its_round_and_cause(tmp_path, line, message):
    with pytest.raises(InputError, match=message):
        score(tmp_path, TEMPLATE.format(line=line))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def tuning(", "def tune(", "must define tuning"),
        ("constants, d, w", "d, w", r"tuning must be a function of \(constants, d, w\)"),
        ("memory, eta", "memory", "step must take"),
        ('"Gradient", 1', '"hessian", 1', "Choose from: gradient, value"),
        ('"Gradient", 1', '"value", 0', "budget must be a whole number"),
    ],
)
def test_a_broken_contract_is_explained(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        score(tmp_path, TEMPLATE.format(line="pass").replace(old, new))


def test_too_large_a_grid_is_refused(tmp_path):
    with pytest.raises(InputError, match="limit"):
        score(tmp_path, TEMPLATE.format(line="pass"), w=["2^24"], d=["2", "512"])
