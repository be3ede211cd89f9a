"""Choosing the game that the notebook of a user's claim plays again. Built-in claims have notebooks of their own."""

import os
from pathlib import Path

from localregret.evidence.check import Check
from localregret.evidence.claim import Claim
from localregret.evidence.rows import selectors
from localregret.pipeline import paths
from localregret.pipeline.plan import PlannedClaim

DRAWING_MINUTES = 10


def _main_check(claim: Claim) -> Check:
    """The claim's first upper bound, or else its first check that is not a control."""
    return min(claim.checks, key=lambda check: (check.role == "control", not check.upper_bound))


def _sweep_and_arm(claim: Claim) -> tuple[str, str]:
    """The rows that the main check judges. If a function selects them, take every arm of the claim's first sweep."""
    first_sweep = next(iter(claim.sweeps))
    selector = next(iter(selectors(_main_check(claim).rows)), f"{first_sweep}:*")
    sweep, _, arm = selector.partition(":")
    return sweep, arm


def live_parameters(planned: PlannedClaim) -> dict[str, object]:
    """The parameters of notebooks/claim.ipynb. They select the main check's first game, which is its smallest.

    The paths are relative, so that a folder with the claim and its results can be moved or published.
    """
    if planned.claim.notebook != Claim.notebook:
        return {}
    sweep, arm = _sweep_and_arm(planned.claim)
    cells = list(planned.sweep(sweep).cells.values())
    in_arm = [(settings, cell) for settings, cell in cells if arm in ("*", cell.arm)]
    settings, cell = (in_arm or cells)[0]
    reference, measure = _main_check(planned.claim).upper_bound or (next(iter(cell.references), ""), "regret")
    return {
        "folder": os.path.relpath(Path.cwd(), Path(paths.NOTEBOOK).parent.resolve()),
        "claim_file": os.path.relpath(str(planned.module.__file__)),
        "sweep": sweep,
        "settings": settings,
        "position": [other for labels, other in cells if labels == settings].index(cell),
        "measure": measure,
        "reference": reference,
    }


def notebook_minutes(planned: PlannedClaim) -> int:
    """A time limit for the notebook's job. Its one game takes no longer than a job that simulates that game's sweep."""
    sweep = live_parameters(planned).get("sweep")
    return DRAWING_MINUTES + (planned.minutes(sweep) if sweep else 0)
