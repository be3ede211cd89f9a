"""A check, and the rule that turns its measurements into an outcome."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from localregret.evidence.estimate import Estimate
from localregret.evidence.rows import Rows
from localregret.experiments.grid import LARGEST_SETTINGS

if TYPE_CHECKING:
    from pandas import DataFrame

Outcome = Literal["pass", "fail", "inconclusive"]
Range = tuple[float, float]
# The seeds to suggest after a run with one. They give an interval, from which a better number can be estimated.
FIRST_SEEDS = 8


@dataclass(frozen=True)
class Tolerances:
    """The widths of the accepted ranges. Their values stand in the config."""

    exponent: float
    slow_exponent: float
    closed_form: float
    attained: float
    sharp: float
    separation: float
    knee: float
    rounding: float


@dataclass(frozen=True)
class Check:
    """Every estimate that `measure` takes from the claim's table must lie in the `accepted` range."""

    name: str
    measure: Callable[[DataFrame], Sequence[Estimate]]
    accepted: Callable[[Tolerances], Range]
    kind: Literal["bound", "printed", "floor", "exponent", "other"] = "other"
    role: Literal["evidence", "control"] = "evidence"
    headline: str = ""
    """The variable under which an exponent is shown in the table of claims, if it is."""
    searched: bool = False
    rows: Rows = ()
    """What it reads, so that a misspelt sweep is refused before any job starts."""
    upper_bound: tuple[str, str] | None = None
    """If it says that a measure stays under a bound: the names of the bound and of the measure."""
    everywhere: bool | None = None
    """As for `holds`: whether that is claimed of all losses within the constants."""


def control(check: Check) -> Check:
    """Mark a check that passes when something broken on purpose is caught.

    Args:
        check: Any check.

    >>> import localregret as lr
    >>> lr.control(lr.exponent("a learner that never moves does not improve", "frozen", "w", 0)).role
    'control'
    """
    return replace(check, role="control")


def searched(check: Check) -> Check:
    """Mark a check on what a search found. Its interval does not cover what another search would find."""
    return replace(check, searched=True)


@dataclass(frozen=True)
class Verdict:
    """A row of verdicts.csv. The numbers are those of the cell that decided the outcome."""

    claim: str
    check: str
    role: str
    measured: float
    ci_low: float
    ci_high: float
    expected: str
    outcome: Outcome
    kind: str
    accept_low: float
    accept_high: float
    std_error: float
    dof: float
    cell: str
    note: str
    recorded_failure: str
    headline: str
    searched: bool
    # The findings of earlier releases lack these three, and a check with nothing to measure leaves them empty.
    sweep: str = ""
    column: str = ""
    """The column of the claim's table from which `measured` was computed."""
    formula: str = ""

    @property
    def diverged(self) -> bool:
        """Whether it fails only because a run gave no number. That says nothing about the range."""
        return self.outcome == "fail" and math.isnan(self.measured)

    @property
    def formatted(self) -> str:
        """The measured value, with its interval if rounding leaves one."""
        if math.isnan(self.measured):
            return "no value"
        style = "z.3f" if self.kind == "exponent" else ".3g"
        value, low, high = (format(number, style) for number in (self.measured, self.ci_low, self.ci_high))
        return value if low == high else f"{value} [{low}, {high}]"


def outcome_of(estimate: Estimate, accepted: Range) -> Outcome:
    """Pass if the whole interval is inside the range, and fail if all of it is outside.

    >>> [outcome_of(Estimate(value, 0.1), (0, 1)) for value in (0.5, 0.9, 1.5, math.nan)]
    ['pass', 'inconclusive', 'fail', 'fail']
    """
    (low, high), (least, most) = estimate.interval, accepted
    if math.isnan(estimate.value) or high < least or low > most:
        return "fail"
    return "pass" if least <= low and high <= most else "inconclusive"


def margin(value: float, accepted: Range) -> float:
    """How far inside the range a value lies."""
    if math.isinf(value):  # subtracting an infinite end of the range would give NaN
        return math.inf if value in accepted else -math.inf
    return -math.inf if math.isnan(value) else min(value - accepted[0], accepted[1] - value)


def format_range(accepted: Range) -> str:
    low, high = accepted
    if math.isinf(low) or math.isinf(high):
        return f"at most {high:.4g}" if math.isinf(low) else f"at least {low:.4g}"
    return f"[{low:.4g}, {high:.4g}]"


def judge(claim: str, check: Check, table: DataFrame, tolerances: Tolerances, reason: str = "") -> Verdict:
    """The verdict of the worst estimate. `reason` is the config's explanation, should it fail."""
    accepted, found = check.accepted(tolerances), check.measure(table)
    outcome: Outcome
    if found:
        worst = min(found, key=lambda estimate: _worst_first(estimate, accepted))
        outcome, note = outcome_of(worst, accepted), _note(worst, found, accepted)
    else:
        worst, outcome = Estimate(math.nan, math.nan), "inconclusive"
        note = "nothing to measure, since every bound is vacuous or the grid is too small; more seeds would not help"
    low, high = worst.interval
    return Verdict(
        claim=claim,
        check=check.name,
        role=check.role,
        measured=worst.value,
        ci_low=low,
        ci_high=high,
        expected=format_range(accepted),
        outcome=outcome,
        kind=check.kind,
        accept_low=accepted[0],
        accept_high=accepted[1],
        std_error=worst.std_error,
        dof=worst.dof,
        cell=worst.cell,
        note=note,
        recorded_failure="" if outcome == "pass" else reason,
        headline=check.headline,
        searched=check.searched,
        sweep=worst.source.sweep,
        column=worst.source.column,
        formula=worst.source.formula,
    )


def _worst_first(estimate: Estimate, accepted: Range) -> tuple[int, bool, float]:
    """A measured failure comes before a run that diverged, which would otherwise hide it."""
    severity = ["fail", "inconclusive", "pass"].index(outcome_of(estimate, accepted))
    return severity, math.isnan(estimate.value), margin(estimate.value, accepted)


def _note(worst: Estimate, found: Sequence[Estimate], accepted: Range) -> str:
    if math.isnan(worst.value):
        return "a run diverged (NaN or overflow), or the fit has no solution"
    if math.isinf(worst.value) and math.isnan(worst.std_error):
        return "a measured value is 0, which has no logarithm and cannot be divided by"
    if math.isinf(worst.value):
        return "the regret is above a bound of 0 or less"
    if math.isnan(worst.std_error):
        return f"one seed gives no interval; try about {FIRST_SEEDS} seeds"
    notes = [f"the worst of {len(found)} measurements"] if len(found) > 1 else []
    if diverged := sum(math.isnan(estimate.value) for estimate in found):
        notes[0] += f", not counting {diverged} that gave no value"
    if outcome_of(worst, accepted) == "inconclusive":
        notes.append(_seeds_to_decide(found, accepted))
    return "; ".join(notes)


def _seeds_to_decide(found: Sequence[Estimate], accepted: Range) -> str:
    """Say how many seeds would decide an inconclusive check, if its means stayed where they are.

    One estimate outside the range is enough for the check to fail, but a pass needs all of them inside.
    """
    undecided = [e for e in found if outcome_of(e, accepted) == "inconclusive" and not math.isnan(e.std_error)]
    needs = [(margin(e.value, accepted) < 0, e.seeds_for(abs(margin(e.value, accepted)))) for e in undecided]
    to_fail = [seeds for is_outside, seeds in needs if is_outside]
    seeds = min(to_fail) if to_fail else max(seeds for _, seeds in needs)
    if math.isinf(seeds):
        return "the value is so near the edge of the accepted range that a million seeds would not decide the check"
    advice = f"about {float(f'{seeds:.2g}'):,.0f} seeds would decide the check"
    return (
        advice
        if seeds <= LARGEST_SETTINGS["seeds"]
        else f"{advice}, but a sweep may have only {LARGEST_SETTINGS['seeds']:,}"
    )
