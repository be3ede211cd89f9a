"""A verdict's sweep, column and formula lead a reader back to its measured value."""

import numpy as np
import pandas as pd
import pytest

import localregret as lr
from localregret.evidence import kinds
from localregret.evidence.check import Tolerances, judge
from localregret.evidence.rows import computed, quotient, select, where

TOLERANCES = Tolerances(*[0.1] * 8)


def cells():
    """Two sweeps with the same names for their settings, so that only `sweep` tells their rows apart."""
    places = [(s, arm, m, w) for s in ("a", "b") for arm in ("", "other") for m in ("p", "q") for w in (2, 4, 8)]
    table = pd.DataFrame(places, columns=["sweep", "arm", "member", "w"])
    names = ["regret", "rate", "broken", "bound", "floor", "closed_form"]
    numbers = dict(zip(names, np.random.default_rng(0).uniform(1, 2, (len(names), len(table))), strict=True))
    numbers["rate"] = (1 + numbers["rate"] / 10) * (1 + 4 / table["w"])
    errors = {f"{name}_se": 0.01 for name in names[:3]}
    cell = table["arm"] + ", " + table["member"] + ", w=" + table["w"].astype(str)
    return table.assign(**numbers, **errors, cell=cell, learner="L", grid="w", samples=8, trivial=9.0, negative=-1.5)


def value_of(formula, sweep, cell):
    """Evaluate a formula on one row, as a reader of data/CLAIM.csv would."""
    row = cells().set_index(["sweep", "cell"]).loc[sweep, cell]
    top, _, bottom = formula.removesuffix("])").partition(" / (rate at [")
    return eval(top, {}, dict(row)) / (value_of("rate", *bottom.split(": ")) if bottom else 1)


def points_of(verdict):
    texts = verdict.formula.rpartition(" = ")[2].removesuffix(")").split("; ")
    listed = [text.removesuffix("]").rpartition(" at [") for text in texts]
    w = np.array([value_of("w", verdict.sweep, cell) for _, _, cell in listed])
    return w, np.array([value_of(formula, verdict.sweep, cell) for formula, _, cell in listed])


def gap(table):
    return computed(select(table, "b"), "gap", "bound - floor")


@pytest.mark.parametrize(
    ("check", "column"),
    [
        (lr.holds("", ["a", "b:*"]), "regret"),
        (lr.holds("", where("b:other", "w > 2"), measure="rate"), "rate"),
        (lr.holds("", "b", "negative", "broken"), "broken"),
        (lr.above_floor("", ["b", "a:other"]), "regret"),
        (lr.breaks("", ["a", "b"]), "regret"),
        (lr.matches("", ["a:*", "b:*"]), "rate"),
        (lr.attains("", ["a", "b"], "bound"), "rate"),
        (kinds.broken_somewhere("", ["a", "b"]), "regret"),
        (kinds.never_broken("", ["a", "b"], "bound"), "broken"),
        (kinds.within("", quotient("b", "a:other", "rate"), "rate", lambda _: (0, 1)), "rate"),
        (kinds.within("", gap, "gap", lambda _: (0, 1)), "bound"),
    ],
)
def test_the_named_row_gives_the_measured_value(check, column):
    verdict = judge("claim", check, cells(), TOLERANCES)
    assert verdict.column == column and column in verdict.formula
    assert value_of(verdict.formula, verdict.sweep, verdict.cell) == pytest.approx(verdict.measured)


@pytest.mark.parametrize("rows", [["a:*", "b:*"], "b:other", quotient("b", "a:other", "rate")])
def test_the_named_rows_give_the_measured_exponent(rows):
    verdict = judge("claim", lr.exponent("", rows, "w", -1), cells(), TOLERANCES)
    w, y = points_of(verdict)
    assert verdict.column == "rate" and verdict.formula.startswith("slope of log(y) against log(w)")
    assert list(w) == [2, 4, 8] and np.polyfit(np.log(w), np.log(y), 1)[0] == pytest.approx(verdict.measured)


def test_the_named_rows_give_the_measured_crossing():
    check = kinds.within("", kinds.crossings("b", "w", (-1, 0)), "crossing", lambda _: (0, 1))
    verdict = judge("claim", check, cells(), TOLERANCES)
    w, y = points_of(verdict)
    A, B = np.polyfit(1 / w, y, 1, w=1 / y)
    assert (verdict.sweep, verdict.column, verdict.measured) == ("b", "rate", pytest.approx(A / B))


@pytest.mark.parametrize("check", [lr.holds("", "b", measure="rate"), lr.exponent("", "b", "w", -1)])
@pytest.mark.parametrize("change", [{"rate": np.nan}, {"rate_se": np.nan}, {"bound": 0.0}])
def test_a_verdict_with_no_finite_value_or_interval_still_names_its_source(check, change):
    verdict = judge("claim", check, cells().assign(**change), TOLERANCES)
    assert (verdict.sweep, verdict.column) == ("b", "rate")
