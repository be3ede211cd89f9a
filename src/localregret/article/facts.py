"""All that the article says about a run, as plain values. run.typ turns them into sentences."""

import math
from collections.abc import Sequence
from typing import Any

from localregret.coq.outcome import CHECKED
from localregret.evidence.check import Verdict
from localregret.paper import formal
from localregret.paper.catalogue import BUILT_IN_CLAIMS, PAPER_CLAIMS
from localregret.paper.headline import LOWER_BOUNDS
from localregret.report import sentences
from localregret.report.findings import Findings, mutants_among
from localregret.report.proofs import Proofs, is_checked


def facts_of(claims: Sequence[Findings], proofs: Proofs) -> dict[str, Any]:
    """`claims` are the built-in claims that were simulated as they are stated."""
    mutants = mutants_among(claims)
    return {
        "all_claims": list(BUILT_IN_CLAIMS),
        "paper": list(PAPER_CLAIMS),
        "lower_bounds": LOWER_BOUNDS,
        "claims": {claim.name: _of_claim(claim) for claim in claims},
        "broken_algorithms": mutants.kinds,
        "broken_algorithms_caught": mutants.rejected(),
        "proofs": _of_proofs(proofs),
    }


def _of_claim(claim: Findings) -> dict[str, Any]:
    return {
        "title": claim.title,
        "status": claim.status,
        "attained": sentences.share_of_bound(claim.attained),
        "checks": {verdict.check: _of_check(verdict) for verdict in claim.verdicts},
    }


def _of_check(verdict: Verdict) -> dict[str, Any]:
    return {
        "outcome": verdict.outcome,
        "value": _value_of(verdict),
        "percent": f"{sentences.number(100 * verdict.measured)}%",
        "amount": sentences.amount(verdict),
        "headline": verdict.headline,
        "claimed": str(sentences.claimed_exponent(verdict)) if verdict.headline else "",
    }


def _value_of(verdict: Verdict) -> str:
    """The value without its interval. Small ratios keep their trailing zeros, so that 1.00 does not read as exact."""
    if math.isnan(verdict.measured):
        return verdict.formatted
    if verdict.kind == "exponent":
        return f"{verdict.measured:z.3f}"
    return f"{verdict.measured:#.3g}" if verdict.measured < 10 else sentences.number(verdict.measured)


def _of_proofs(proofs: Proofs) -> dict[str, Any]:
    """If Coq did not run, the article quotes the reference run, and says so."""
    statuses = proofs.statuses
    return {
        "in_this_run": proofs.outcome.has_run,
        "version": proofs.outcome.version,
        "statements": len(statuses),
        "checked": list(statuses.values()).count(CHECKED),
        "accepted": {claim: is_checked(claim, statuses) for claim in formal.STATEMENTS},
    }
