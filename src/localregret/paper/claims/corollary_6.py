"""Corollary 6: the rate of OGD with the residual estimator."""

from localregret.evidence.claim import Claim
from localregret.evidence.kinds import matches
from localregret.evidence.panel import Panel
from localregret.learners.residual import ResidualOGD
from localregret.paper.shared.rates import INSTANCES, LIMITS, Rate

RATE = Rate(ResidualOGD, in_w=-1 / 2, in_d=1)

CLAIM = Claim(
    name="corollary_6",
    order=15,
    title="Corollary 6",
    summary="Residual OGD, one value a round",
    rate=r"$dT/\sqrt{w}$",
    statement=r"""With $\eta = 1/(3L_0 d\sqrt{w})$ and $\delta = 1/\sqrt{w}$, OGD with the residual estimator
(5) has expected local regret $O(dT/\sqrt{w})$.""",
    instance=INSTANCES,
    correction=r"""The corollary is true, but its tuning is not the best for this learner: a wider radius and a longer
step give $dT/w^{2/3}$ (B22), as `residual_retuned` confirms.""",
    limits=r"""The well does **not** attain this rate: its regret falls as $w^{-3/2}$. So the runs show that the
small step costs $d/\sqrt{w}$, and not that the estimator does. """
    + LIMITS,
    notebook="rates",
    sweeps={**RATE.sweeps, "well": RATE.well},
    checks=[*RATE.checks("well"), matches("well: regret / closed form", "well")],
    panels=[*RATE.panels, Panel("Well, by window", "well", "w")],
)
