"""Each kind of check, on tables that are written down."""

import math
import re
from dataclasses import replace
from types import SimpleNamespace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import localregret as lr
from localregret.evidence import kinds
from localregret.evidence.check import Check, Tolerances, format_range, judge, outcome_of, searched
from localregret.evidence.estimate import Estimate
from localregret.evidence.rows import estimates, is_vacuous, quotient, select, series, where
from localregret.report.findings import Findings
from localregret.report.sentences import from_checks

TOLERANCES = Tolerances(
    exponent=0.05, slow_exponent=0.15, closed_form=0.1, attained=0.25, sharp=0.02, separation=2, knee=9, rounding=0
)


def table(**columns):
    rows = pd.DataFrame(columns)
    usual = {"sweep": "s", "arm": "", "member": "", "learner": "L", "grid": "w", "w": 1, "samples": 16, "trivial": 10.0}
    measures = {f"{name}_se": 0.0 for name in ("regret", "rate") if name in rows}
    return rows.assign(cell=rows.index.astype(str), **{k: v for k, v in (usual | measures).items() if k not in rows})


def verdict(check, **columns):
    return judge("claim", check, table(**columns), TOLERANCES)


@pytest.mark.parametrize(
    ("make", "accepted", "kind", "role"),
    [
        (lambda name: lr.holds(name, "s"), (-math.inf, 1), "bound", "evidence"),
        (lambda name: kinds.holds_as_printed(name, "s"), (-math.inf, 1), "printed", "evidence"),
        (lambda name: lr.above_floor(name, "s"), (1, math.inf), "floor", "evidence"),
        (lambda name: lr.breaks(name, "s"), (1, math.inf), "other", "control"),
        (lambda name: kinds.broken_somewhere(name, "s"), (1, math.inf), "other", "control"),
        (lambda name: kinds.stays_under(name, "s", "floor"), (-math.inf, 1), "other", "evidence"),
        (lambda name: lr.matches(name, "s"), (0.9, 1.1), "other", "evidence"),
        (lambda name: lr.attains(name, "s", "step"), (0.25, math.inf), "other", "evidence"),
        (lambda name: lr.exponent(name, "s", "w", -1), (-1.05, -0.95), "exponent", "evidence"),
        (lambda name: lr.exponent(name, "s", "w", 2, slow=True), (1.85, 2.15), "exponent", "evidence"),
    ],
)
def test_accepted_ranges(make, accepted, kind, role):
    check = make("a name")
    assert check.name == "a name"
    assert check.accepted(TOLERANCES) == pytest.approx(accepted)
    assert (check.kind, check.role, check.rows, check.searched, check.headline) == (kind, role, "s", False, "")
    assert searched(check).searched


def test_each_kind_divides_its_own_measure_by_its_own_reference():
    columns = {"regret": [1.0], "rate": [3.0], "bound": 2.0, "printed": 4.0, "floor": 5.0, "closed_form": 6.0, "x": 8.0}
    checks = {
        1 / 2: [lr.holds("", "s"), lr.breaks("", "s"), kinds.broken_somewhere("", "s"), lr.matches("", "s")],
        1 / 4: [kinds.holds_as_printed("", "s")],
        1 / 5: [lr.above_floor("", "s")],
        1 / 8: [kinds.stays_under("", "s", "x"), kinds.exceeds("", "s", "x")],
        3 / 8: [
            lr.attains("", "s", "x"),
            lr.breaks("", "s", "x", "rate"),
            kinds.holds_as_printed("", "s", "x", "rate"),
        ],
    }
    for share, alike in checks.items():
        assert {verdict(check, **columns).measured for check in alike} == {share}


def test_a_bound_is_broken_by_one_cell_but_breaks_needs_them_all():
    checks = lr.holds("", "s"), kinds.broken_somewhere("", "s"), lr.breaks("", "s")
    for regrets, outcomes in [
        ([0.5, 0.7], ["pass", "fail", "fail"]),
        ([0.5, 2.0], ["fail", "pass", "fail"]),
        ([1.5, 2.0], ["fail", "pass", "pass"]),
        ([2.0, math.nan], ["fail", "fail", "fail"]),
    ]:
        assert [verdict(check, regret=regrets, bound=1.0).outcome for check in checks] == outcomes


def test_one_run_in_many_refutes_what_is_claimed_of_every_run():
    check = kinds.never_broken("", "s", "printed")
    found = [verdict(check, broken=[0, share], broken_se=[0, share]) for share in (0, 1 / 256)]
    assert [(v.outcome, v.kind) for v in found] == [("pass", "printed"), ("fail", "printed")]
    assert found[1].cell == "1"


def test_a_vacuous_bound_is_no_evidence_but_does_not_hide_a_diverged_run():
    assert verdict(lr.holds("", "s"), regret=[1.0, 9.0], bound=[4.0, 10.0]).measured == 0.25
    assert verdict(lr.holds("", "s"), regret=[1.0, math.nan], bound=[4.0, 10.0]).outcome == "fail"
    assert "vacuous" in verdict(lr.holds("", "s"), regret=[1.0], bound=[10.0]).note
    cells = table(bound=[9.0, 10.0, math.inf])
    assert is_vacuous(cells, "rate") == [False, True, True]
    assert is_vacuous(cells, "second_moment") == [False, False, True]


def test_an_estimate_is_scaled_with_its_error():
    cells = table(regret=[6.0], regret_se=[0.5], bound=[-2.0])
    assert estimates(cells, "regret") == [Estimate(6, 0.5, 15, "0")]
    assert estimates(cells, "regret", "bound") == [Estimate(-3, 0.25, 15, "0")]
    with pytest.raises(lr.InputError, match="1 has no reference called 'bound'"):
        estimates(table(regret=[1.0, 1.0], bound=[1.0, math.nan]), "regret", "bound")
    with pytest.raises(lr.InputError, match="called 'floor'"):
        estimates(cells, "regret", "floor")


@pytest.mark.parametrize("bound", [-6.0, 0.0])
@pytest.mark.parametrize("error", [0.0, 5.0, math.nan], ids=["exact", "a wide interval", "one seed"])
def test_regret_above_a_bound_of_zero_or_less_fails_whatever_its_interval(bound, error):
    found = verdict(lr.holds("", "s"), regret=[0.1, 0.1], regret_se=error, bound=[bound, 4.0])
    assert (found.outcome, found.cell, found.diverged) == ("fail", "0", False)


@pytest.mark.parametrize("errors", [0.0, [0.1, 0.1, 0.0]], ids=["exact", "noisy"])
def test_an_exponent_through_a_regret_of_zero_is_undecided_for_that_reason(errors):
    found = verdict(lr.exponent("", "s", "w", -1), rate=[1.0, 0.5, 0.0], rate_se=errors, w=[2, 4, 8])
    assert found.outcome == "inconclusive" and found.note.startswith("a measured value is 0")


@settings(derandomize=True, deadline=None)
@given(value=st.integers(-3, 3), reference=st.integers(-3, 3))
def test_a_comparison_with_a_reference_of_any_sign_is_that_of_the_two_numbers(value, reference):
    columns = {"y": [float(value)], "y_se": 0.0, "bound": float(reference)}
    for check, is_true in [
        (lr.holds("", "s", measure="y"), value <= reference),
        (kinds.stays_under("", "s", "bound", "y"), value <= reference),
        (kinds.exceeds("", "s", "bound", "y"), value >= reference),
        (lr.matches("", "s", "bound", "y"), value == reference),
    ]:
        assert verdict(check, **columns).outcome == ("pass" if is_true else "fail")


@pytest.mark.parametrize("floor", [-1.0, 0.0])
def test_a_floor_of_zero_or_less_is_no_evidence(floor):
    assert verdict(lr.above_floor("", "s"), regret=[1.0], floor=floor).outcome == "inconclusive"


def test_a_run_far_over_its_bound_on_one_seed_is_undecided_and_asks_for_seeds():
    found = verdict(lr.holds("", "s"), regret=[1.9], regret_se=math.nan, samples=1, bound=1e-4)
    assert (found.outcome, found.note) == ("inconclusive", "one seed gives no interval; try about 8 seeds")


@pytest.mark.parametrize(("regrets", "gap"), [([0.9], 0.1), ([1.01], 0.01), ([0.9, 0.95], 0.05), ([0.99, 1.1], 0.1)])
def test_an_undecided_check_says_how_many_seeds_would_decide_it(regrets, gap):
    """A pass needs the cell nearest to the bound. A failure needs only one cell above it."""
    note = verdict(lr.holds("", "s"), regret=regrets, regret_se=0.1, samples=16, bound=1.0).note
    spread = 0.1 * math.sqrt(16)
    needed = next(n for n in range(17, 10**5) if stats.t.ppf(0.995, n - 1) * spread / math.sqrt(n) < gap)
    said = re.search(r"about ([\d,]+) seeds would decide the check", note)[1]
    assert int(said.replace(",", "")) == pytest.approx(needed, rel=0.05)
    assert ("a sweep may have only 4,096" in note) == (needed > 4096)


def test_the_edge_of_a_range_is_inside_it():
    assert [outcome_of(Estimate(value), (0, 1)) for value in (-0.1, 0, 1, 1.1)] == ["fail", "pass", "pass", "fail"]
    assert [outcome_of(Estimate(value, 0.1), (0, 1)) for value in (-0.3, -0.1, 0.1)] == ["fail", *["inconclusive"] * 2]


def test_a_verdict_carries_the_deciding_cell():
    found = [Estimate(0.5), Estimate(0.1, 0.01, 15, "near the edge")]
    check = Check("name", lambda _: found, lambda _: (0, 2), "exponent", "control", "w", searched=True)
    v = judge("claim", check, None, TOLERANCES, reason="known")
    assert (v.claim, v.check, v.role, v.kind, v.headline, v.searched) == (
        "claim",
        "name",
        "control",
        "exponent",
        "w",
        True,
    )
    assert (v.measured, v.std_error, v.dof, v.cell) == (0.1, 0.01, 15, "near the edge")
    assert v.note == "the worst of 2 measurements"
    assert (v.accept_low, v.accept_high, v.expected, v.recorded_failure) == (0, 2, "[0, 2]", "")
    assert v.formatted == "0.100 [0.071, 0.129]"
    assert replace(v, kind="other").formatted == "0.1 [0.0705, 0.129]"
    failed = judge("claim", replace(check, measure=lambda _: [Estimate(3)]), None, TOLERANCES, reason="known")
    assert (failed.recorded_failure, failed.note, failed.formatted) == ("known", "", "3.000")
    undecided = judge("claim", replace(check, measure=lambda _: []), None, TOLERANCES, reason="known")
    assert (undecided.outcome, undecided.recorded_failure) == ("inconclusive", "known")
    assert [format_range(r) for r in ((-math.inf, 1), (2, math.inf))] == ["at most 1", "at least 2"]


def test_rows_are_picked_by_sweep_and_arm():
    cells = table(sweep=["a", "a", "b"], arm=["", "x", ""], w=[1, 2, 3])
    for rows, picked in [("a", [1]), ("a:x", [2]), ("a:*", [1, 2]), (["b", "a"], [3, 1]), (where("a:*", "w > 1"), [2])]:
        assert select(cells, rows)["w"].tolist() == picked
    for rows in ("c", "b:x"):
        with pytest.raises(lr.InputError):
            select(cells, rows)


def test_each_series_has_its_own_exponent_and_one_point_has_none():
    columns = {"w": [4, 1, 1, 4, 1], "d": [2, 2, 3, 3, 5], "grid": "d w", "rate": [1.0, 4, 1, 16, 7]}
    found = lr.exponent("", "s", "w", 0).measure(table(**columns))
    assert [(e.cell, e.value) for e in found] == [("L, d=2", pytest.approx(-1)), ("L, d=3", pytest.approx(2))]
    assert [group["w"].tolist() for _, group in series(table(**columns), "w", "rate")] == [[1, 4], [1, 4], [1]]


def test_a_diverged_member_is_the_worst_of_its_family():
    cells = table(w=[1, 1, 2, 2], member=list("abab"), rate=[5.0, 1, math.nan, 1])
    ((_, worst),) = series(cells, "w", "rate")
    assert worst["cell"].tolist() == ["0", "2"]


def test_a_quotient_adds_relative_errors_in_quadrature():
    cells = table(arm=["top", ""], rate=[6.0, 2.0], rate_se=[0.18, 0.08])
    (ratio,) = estimates(quotient("s:top", "s", "rate")(cells), "rate")
    assert (ratio.value, ratio.std_error, ratio.dof) == pytest.approx((3, 0.15, 15 * 625 / (81 + 256)), rel=1e-4)


def test_a_crossing_is_fitted_for_each_series_and_a_regret_of_zero_has_none():
    columns = {"w": [1, 1, 2, 2, 3], "x": [1.0, 9, 1, 9, 1], "grid": "w x", "rate": [10.0, 10, 0, 0, 1]}
    first, second = kinds.crossings("s", "x", (1, -1))(table(**columns))["crossing"]
    assert first == pytest.approx(3) and math.isnan(second)


def claim_with(check):
    parts = {
        "sweeps": {"s": print},
        "checks": [check, lr.breaks("control", "s", "low")],
        "panels": [lr.Panel("", "s", "w")],
    }
    return lr.Claim(name="claim", title="", statement="", **parts)


@pytest.mark.parametrize(
    ("check", "columns", "status"),
    [
        (lr.holds("c", "s"), {"bound": 2.0}, "consistent as stated"),
        (lr.holds("c", "s"), {"bound": 0.5}, "contradicted"),
        (kinds.holds_as_printed("c", "s"), {"printed": 0.5}, "contradicted"),
        (lr.above_floor("c", "s"), {"floor": 2.0}, "contradicted"),
        (lr.matches("c", "s"), {"closed_form": 2.0}, "not established"),
        (lr.holds("c", "s"), {"bound": 2.0, "low": 3.0}, "not established"),
        (lr.holds("c", "s"), {"bound": 1.0, "regret_se": 0.01}, "inconclusive"),
    ],
)
def test_statuses(check, columns, status):
    cells = table(**{"regret": [1.0], "rate": [1.0], "low": 0.1} | columns)
    assert claim_with(check).findings(cells, TOLERANCES, {})["status"] == status


@pytest.mark.parametrize(
    ("check", "fine", "broken"), [(lr.holds("c", "s"), 1.0, 3.0), (lr.above_floor("c", "s"), 3.0, 1.0)]
)
def test_a_diverged_run_neither_passes_nor_contradicts_nor_hides_a_broken_bound(check, fine, broken):
    alone, beside = (verdict(check, regret=[other, math.nan], bound=2.0, floor=2.0) for other in (fine, broken))
    assert (alone.outcome, claim_with(check).status_given([alone])) == ("fail", "not established")
    assert "gave no value, because a run diverged" in from_checks([alone], "")
    assert (beside.measured, claim_with(check).status_given([beside])) == (broken / 2, "contradicted")
    assert beside.note == "the worst of 2 measurements, not counting 1 that gave no value"


@pytest.mark.parametrize("control", [lr.breaks("c", "s"), kinds.broken_somewhere("c", "s")])
def test_a_control_that_diverges_shows_nothing(control):
    assert verdict(control, regret=[math.nan], bound=2.0).outcome == "fail"


@pytest.mark.parametrize(("regret", "flattered"), [(1.0, True), (math.nan, False)])
def test_losses_on_which_the_learner_diverges_do_not_flatter_it(regret, flattered):
    own = verdict(lr.holds("c", "s"), regret=[regret], bound=2.0)
    findings = SimpleNamespace(status="not established", verdicts=[own], attacks=[{"check": "c", "outcome": "fail"}])
    assert Findings.broken_only_on_hard_losses.fget(findings) == flattered


def test_a_broken_bound_in_a_control_contradicts_nothing():
    broken = verdict(lr.control(lr.holds("c", "s")), regret=[1.0], bound=0.5)
    assert claim_with(lr.holds("c", "s")).status_given([broken]) == "not established"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "Claim"}, "lower-case"),
        ({"status": "contradicted"}, "claim.status"),
        ({"grids": {"t": {}}}, "claim.grids"),
        ({"panels": []}, "at least one panel"),
        ({"panels": [lr.Panel("", "t:arm", "w")]}, "claim.sweeps"),
        ({"checks": [lr.holds("a", "s"), lr.breaks("a", "s")]}, "same name"),
        ({"checks": [lr.breaks("a", "s")]}, "needs a check, and a control"),
    ],
)
def test_a_malformed_claim_is_refused(change, message):
    with pytest.raises(lr.InputError, match=message):
        replace(claim_with(lr.holds("c", "s")), **change)


def test_bound_attained_is_the_largest_share_of_our_bound_and_not_of_the_printed_one():
    columns = {"regret": [1.0, 3.0], "bound": 4.0, "printed": 3.1}
    verdicts = [verdict(check, **columns) for check in (lr.holds("", "s"), kinds.holds_as_printed("", "s"))]
    assert Findings(*[""] * 10, False, "", 0, "", verdicts, []).attained == "75%"


def test_a_panel_has_intervals_and_the_lines_that_any_cell_has():
    cells = table(
        w=[1, 2], rate=[1.0, 2.0], rate_se=0.1, bound=[5.0, 10.0], floor=[1.0, math.nan], closed_form=math.nan
    )
    panel = lr.Panel("Title", "s", "w", lines=["bound", "floor", "closed_form"]).resolve(cells)
    (curve,) = panel.pop("curves")
    assert panel == {"title": "Title", "caption": "", "x": "w", "y": "rate", "log": True, "fixed": {}}
    assert curve["lines"].pop("floor") == pytest.approx([1, math.nan], nan_ok=True)
    assert [*curve.pop("low"), *curve.pop("high")] == pytest.approx([0.7053, 1.7053, 1.2947, 2.2947], abs=1e-4)
    assert curve == {
        "label": "L",
        "learner": "L",
        "x": [1, 2],
        "y": [1, 2],
        "lines": {"bound": [5, 10]},
        "vacuous": [False, True],
    }


def test_a_series_is_labelled_by_what_sets_it_apart():
    columns = {"learner": ["L", "L", "Frozen"], "arm": ["", "x", "frozen"], "grid": ["w", "K n w", "w"], "rate": 1.0}
    cells = table(**columns, K=[math.nan, 2, math.nan], n=[math.nan, 1, math.nan])
    assert [label for label, _ in series(cells, "w", "rate")] == ["L", "L, x", "Frozen"]
    assert [label for label, _ in series(cells.assign(K=[math.nan, 2, 3]), "w", "rate")][:2] == ["L", "L, x, K=2"]
    assert [label for label, _ in series(cells[1:2], "w", "rate")] == ["L"]


def test_the_configs_reason_goes_to_the_check_that_it_names():
    found = claim_with(lr.holds("c", "s")).findings(
        table(regret=[1.0], rate=1.0, bound=0.5, low=2.0), TOLERANCES, {"c": "why"}
    )
    assert [(v["claim"], v["outcome"], v["recorded_failure"]) for v in found["verdicts"]] == [
        ("claim", "fail", "why"),
        ("claim", "fail", ""),
    ]


def test_an_exponent_from_one_seed_is_inconclusive_and_one_from_a_diverged_run_fails():
    check = lr.exponent("", "s", "w", 1)
    one_seed = verdict(check, w=[1, 2], rate=[1.0, 2.0], rate_se=math.nan)
    assert (one_seed.measured, one_seed.outcome, one_seed.cell) == (pytest.approx(1), "inconclusive", "L")
    diverged = verdict(check, w=[1, 2], rate=[1.0, math.nan])
    assert (diverged.outcome, diverged.formatted, diverged.cell) == ("fail", "no value", "L")
    assert verdict(lr.holds("", "s"), regret=[9.0, math.nan], bound=10.0).cell == "1"
