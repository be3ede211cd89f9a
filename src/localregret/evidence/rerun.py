"""Comparing a rerun with the reference, check by check."""

import math
from collections.abc import Sequence

from localregret.evidence.check import Verdict, margin
from localregret.evidence.estimate import combine, critical_value

ROUNDING = 1e-9
# The chance that a faithful rerun shows any difference at all, shared among its checks.
FALSE_ALARM = 1e-3
Compared = tuple[Verdict, Verdict | None, str]
"""The rerun's verdict, the reference's, and how they compare."""


def compare_verdict(rerun: Verdict, reference: Verdict | None, checks: int) -> str:
    if reference is None:
        return "not in the reference"
    if {rerun.outcome, reference.outcome} == {"pass", "fail"}:
        return "differs"
    a, b = rerun.measured, reference.measured
    # Measures are ratios and exponents, of order 1, so the same tolerance serves as an absolute one near 0.
    if math.isclose(a, b, rel_tol=ROUNDING, abs_tol=ROUNDING) or (math.isnan(a) and math.isnan(b)):
        return "identical"
    if rerun.searched:
        return "agrees" if rerun.outcome == reference.outcome else "differs"
    if rerun.cell != reference.cell:  # the worst cells may lie on opposite sides of the range
        accepted = reference.accept_low, reference.accept_high
        a, b = margin(a, accepted), margin(b, accepted)
    error, dof = combine([rerun.std_error, reference.std_error], [rerun.dof, reference.dof])
    allowed = ROUNDING + error * critical_value(dof, 1 - FALSE_ALARM / checks)
    return "agrees" if abs(a - b) <= allowed else "differs"


def compare_all(rerun: Sequence[Verdict], reference: Sequence[Verdict]) -> list[Compared]:
    known = {(verdict.claim, verdict.check): verdict for verdict in reference}
    pairs = [(verdict, known.get((verdict.claim, verdict.check))) for verdict in rerun]
    return [(new, old, compare_verdict(new, old, len(rerun))) for new, old in pairs]
