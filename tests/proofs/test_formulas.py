"""The formulas that the simulations test are the ones that Coq proves. Coq confirms Python's value at each point."""

import inspect
import re
import shutil
from fractions import Fraction
from pathlib import Path

import pytest
from helpers import needs_coq

import localregret as lr
from localregret.coq import sources
from localregret.coq.build import compile_all, compile_file
from localregret.paper.theory import bounds, lower_bounds, printed
from localregret.paper.theory.symbols import substitute
from localregret.streams.pit import MovingPit


def points(table):
    names, *rows = (line.split() for line in table.strip().splitlines())
    return [dict(zip(names, map(Fraction, row), strict=True)) for row in rows]


# Between them, the points take both branches of every min and max.
POINTS = points("""
    d   w   T    K   M     L0    L1     η      δ     σ     τ     slope  h
    3   7   45   2   5/3   7/4   11/5   1/400  2/7   3/11  5/13  4/9    3/7
    2   61  200  5   13/4  2/9   6/7    3/100  9/5   1/17  7/3   8/5    10/7
    5   11  35   3   2/11  19/13 17/3   1/310  5/19  7/2   2/5   1/6    19/10
""")
# Exact gradients allow a step above 1/L1.
LONG_STEP = POINTS[0] | {"η": Fraction(5, 8)}
# Here every root in the tuning for noise is rational.
NOISY_POINTS = points("""
    d       w       K       M       L0      L1      σ
    9       64      729     9/64    3/7     25/49   64/729
    4       729     64      4/729   5/3     49/16   729/64
    4       64      729     729/16  2/5     4/25    1/262144
""")
# For each function of bounds.py, the terms of Bounds.v that it must equal.
UPPER_BOUNDS = {
    "theorem_2": ["theorem_2_bound η σ"],
    "ogd_constant": ["ogd_constant h"],
    "sharp_ogd": ["sharp_ogd_bound η"],
    "theorem_3": ["theorem_3_bound η δ σ"],
    "theorem_4": ["theorem_4_bound η δ K σ"],
    "theorem_5": ["theorem_5_bound η δ σ"],
    "theorem_6": ["theorem_6_bound η δ σ"],
    "residual_by_slope": ["residual_by_slope_bound η δ"],
    "double_loop": ["double_loop_bound τ"],
    "lemma_1": ["lemma_1_bound δ slope"],
    "lemma_2": ["lemma_2_bound δ slope"],
    "lemma_3_recursion": ["residual_gain η δ", "residual_offset δ"],
    "lemma_3": ["lemma_3_bound η δ σ"],
}
NOISY_TUNINGS = {
    "noisy_skip": lambda c, d, w, sigma: lr.SkipOGD.tuned(c, d, w, sigma),
    "noisy_loop": lambda c, d, w, K, sigma: lr.LoopOGD.tuned(c, d, w, K, sigma),
    "noisy_one_point": lambda c, d, w, sigma: lr.OnePointOGD.tuned(c, d, w, sigma),
    "noisy_residual": lambda c, d, w, sigma: lr.ResidualOGD.tuned(c, d, w, sigma),
}
COUNTS = ("d", "w", "T", "K")
PYTHON_NAMES = {"η": "eta", "δ": "delta", "σ": "sigma", "τ": "tol"}


def part_of(statement, pattern):
    """Some formulas stand in a statement, and not in Bounds.v."""
    return re.search(pattern, sources.definitions(sources.STATEMENTS)[statement].code, re.DOTALL)[1]


def value_of(function, point):
    """A bound's named terms are summed."""
    symbols = {PYTHON_NAMES.get(name, name): int(x) if name in COUNTS else float(x) for name, x in point.items()}
    found = substitute(function, symbols | {"c": lr.Constants(*(symbols[name] for name in ("M", "L0", "L1")))})
    return sum(found.values()) if isinstance(found, dict) else found


def real(number):
    return "({} / {})".format(*number.as_integer_ratio())


def agrees(term, value):
    return f"agrees ({term}) {real(value)}"


def upper_bounds(point, names=UPPER_BOUNDS):
    for name in names:
        values = value_of(getattr(bounds, name), point)
        for term, value in zip(UPPER_BOUNDS[name], values if isinstance(values, tuple) else [values], strict=True):
            yield name, agrees(term, value)


def printed_bounds(point):
    """(9), (11) and (27) each end their lemma's statement. The length in them is set to `slope`."""
    gain, offset = value_of(printed.lemma_3_recursion, point)
    values = {name: value_of(getattr(printed, name), point) for name in ("lemma_1", "lemma_2")}
    for name, value in (values | {"lemma_3": (gain * point["slope"]) ** 2 + offset**2}).items():
        yield f"printed {name}", agrees(re.sub("‖.*‖²", "slope ^ 2", part_of(name, r".*<= (.*)\.")), value)


def lower_bounds_at(point):
    pit = value_of(lambda c: MovingPit(1, c), point)
    yield "staircase", agrees("staircase_bound", value_of(lambda c, w: lower_bounds.staircase(c, w), point))
    yield "moving_pit", agrees("moving_pit_bound T", lower_bounds.moving_pit(pit, int(point["w"]), int(point["T"])))
    for name, span in (("fixed_chain", "T"), ("restarted_chain", "w")):
        exact = (0, r"\(\(([^\n]*?)\)%nat → forces_regret 0", r"forces_regret 0 x1 T \(T \* (.*?)\)")
        noisy = (point["σ"], r"0 < σ → (.*?) →", r"forces_regret σ x1 T \(T \* (.*?)\)")
        for sigma, hypothesis, bound in (exact, noisy):
            at = point | {"σ": sigma, "span": point[span]}
            with_length = f"let n := {int(value_of(lower_bounds.chain_length, at))}%nat in"
            yield "chain_length", f"{with_length} {part_of(name, hypothesis)}"
            yield name, agrees(f"{with_length} {part_of(name, bound)}", value_of(getattr(lower_bounds, name), at))


def noisy_tunings(point):
    for name, tuned in NOISY_TUNINGS.items():
        learner = value_of(tuned, point)
        tuning = part_of(name, r"(let .* in)\n")
        yield name, agrees(f"{tuning} δ", learner.delta)
        yield name, agrees(f"{tuning} η", learner.eta)


def section(point, goals):
    """Coq text that tries each goal at this point, and prints the name of each that it cannot prove."""
    values = {name: f"{x}%nat" if name in COUNTS else real(x) for name, x in point.items()}
    constants = " ".join(values.pop(name) for name in ("d", "w", "M", "L0", "L1"))
    lines = [
        "Section Point.",
        f"Let here := setting_with {constants} ltac:(repeat split; lra).",
        "Existing Instance here.",
    ]
    lines += [f"Let {name} := {value}." for name, value in values.items()]
    lines += [f'Goal {goal}. first [evaluate | idtac "Differs: {name}"]. Abort.' for name, goal in goals]
    return "\n".join([*lines, "End Point.\n"])


def unconfirmed(folder, capsys, edits=()):
    """The names of the formulas on which Python and Coq differ, after these edits to a copy of Bounds.v."""
    shutil.copy(Path(__file__).with_name("Evaluate.v"), folder)
    shutil.copy(sources.FOLDER / sources.DEFINITIONS, folder)
    (folder / sources.BOUNDS).write_text(edited(sources.text_of(sources.BOUNDS), edits))
    assert compile_all(folder, [sources.DEFINITIONS, sources.BOUNDS, "Evaluate.v"], cores=1) == {}
    sections = [
        section(point, [*upper_bounds(point), *printed_bounds(point), *lower_bounds_at(point)]) for point in POINTS
    ]
    sections.append(section(LONG_STEP, upper_bounds(LONG_STEP, ["theorem_2", "sharp_ogd"])))
    sections += [section(point, noisy_tunings(point)) for point in NOISY_POINTS]
    imports = "From Coq Require Import Lra.\nFrom LocalRegret Require Import Bounds Evaluate.\n"
    (folder / "Points.v").write_text(imports + "".join(sections))
    assert compile_file(folder, "Points.v") == ""
    return set(re.findall("Differs: (.*)", capsys.readouterr().out))


def edited(text, edits):
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def test_every_upper_bound_has_a_counterpart_in_coq():
    functions = inspect.getmembers(bounds, inspect.isfunction)
    assert {name for name, _ in functions if not name.startswith("_")} == set(UPPER_BOUNDS)


@needs_coq
def test_coq_confirms_the_value_of_every_formula(tmp_path, capsys):
    assert unconfirmed(tmp_path, capsys) == set()


@needs_coq
@pytest.mark.slow
def test_a_changed_constant_on_either_side_is_noticed(tmp_path, capsys, monkeypatch):
    in_python = {}
    exec(edited(inspect.getsource(bounds), [("8 * (c.L0 / w)", "8.000001 * (c.L0 / w)")]), in_python)
    monkeypatch.setattr(bounds, "theorem_4", in_python["theorem_4"])
    in_coq = [("sqrt 2", "sqrt 3"), ("/ 50", "/ 49"), ("Rmax 1 h", "h"), ("Rmin η0", "Rmin (2 * η0)")]
    changed = {"theorem_4", "lemma_3", "theorem_6", "moving_pit", "ogd_constant", "sharp_ogd", *NOISY_TUNINGS}
    assert unconfirmed(tmp_path, capsys, in_coq) == changed
