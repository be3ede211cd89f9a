"""Corollary 6: the rate of OGD with the residual estimator."""

from localregret.evidence.claim import Claim
from localregret.evidence.kinds import exponent, matches
from localregret.evidence.panel import Panel
from localregret.learners.residual import ResidualOGD
from localregret.paper.shared.rates import LIMITS, MATCHED, Rate, well_control

RATE = Rate(ResidualOGD, in_w=-1 / 2, in_d=1)

CLAIM = Claim(
    name="corollary_6",
    order=15,
    title="Corollary 6",
    summary="Residual OGD, one value a round",
    rate=r"$dT/\sqrt{w}$",
    statement=r"""With $\eta = 1/(3L_0 d\sqrt{w})$ and $\delta = 1/\sqrt{w}$, OGD with the residual estimator
(5) has expected local regret $O(dT/\sqrt{w})$.""",
    instance=MATCHED,
    limits=r"""The well does **not** attain this rate: its regret falls as $w^{-3/2}$. So the runs show that the
small step costs $d/\sqrt{w}$, and not that the estimator does. """
    + LIMITS,
    notebook="rates",
    sweeps={**RATE.sweeps, "well": RATE.well},
    checks=[
        *RATE.checks("well"),
        exponent("well: exponent in w (the rate is not attained)", "well", "w", -3 / 2),
        matches("well: regret / closed form", "well"),
        well_control("well"),
    ],
    panels=[*RATE.panels, Panel("Well, by window", "well", "w")],
)
