"""Corollary 3: the rate of SkipOGD."""

from localregret.evidence.claim import Claim
from localregret.evidence.kinds import matches
from localregret.evidence.panel import Panel
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.rates import INSTANCES, LIMITS, Rate

RATE = Rate(SkipOGD, in_w=-1, in_d=1)
WELLS = ["well_window", "well_dimension"]

CLAIM = Claim(
    name="corollary_3",
    order=7,
    title="Corollary 3",
    summary="SkipOGD, one value a round",
    rate="$dT/w$",
    statement=r"""With one loss value a round, $\eta = 1/(3L_1 d)$ and $\delta = 1/\sqrt{w}$, SkipOGD has
expected local regret $O(dT/w)$.""",
    instance=INSTANCES,
    limits=LIMITS,
    notebook="rates",
    sweeps={**RATE.sweeps, **dict.fromkeys(WELLS, RATE.well)},
    checks=[*RATE.checks(*WELLS), matches("well: regret / closed form", WELLS)],
    panels=[
        *RATE.panels,
        Panel("Well, by window", "well_window", "w"),
        Panel("Well, by dimension", "well_dimension", "d"),
    ],
)
