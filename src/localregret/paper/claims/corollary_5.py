"""Corollary 5: the rate of OGD with the one-point estimator."""

from localregret.evidence.claim import Claim
from localregret.evidence.kinds import exponent
from localregret.evidence.panel import Panel
from localregret.learners.one_point import OnePointOGD
from localregret.paper.shared.rates import INSTANCES, LIMITS, Rate

RATE = Rate(OnePointOGD, in_w=-1 / 3, in_d=1)

CLAIM = Claim(
    name="corollary_5",
    order=12,
    title="Corollary 5",
    summary="One-point OGD, one value a round",
    rate="$dT/w^{1/3}$",
    statement=r"""With $\eta = 1/(d w^{2/3})$ and $\delta = w^{-1/6}$, OGD with the one-point estimator (4) has
expected local regret $O(dT/w^{1/3})$.""",
    instance=INSTANCES + " The well's closed form is approached slowly here, so only its exponent is checked.",
    correction=r"""In our copy of the paper, Algorithm 4 lacks the factor $u_t$ that (4) has, and we restore it (B12).
The corollary is true, but its tuning is not the best that Theorem 5 allows: another gives $d^{2/3}$ for $d$ (B22), as
`residual_retuned` confirms.""",
    limits="""This rate is slow: at the shortest window and at the largest dimension, the learner does no better than a
frozen one. Only the exponents, and the bound at the longest window, tell them apart. """
    + LIMITS,
    notebook="rates",
    sweeps={**RATE.sweeps, "well": RATE.well},
    checks=[*RATE.checks("well"), exponent("well: exponent in w", "well", "w", -1 / 3)],
    panels=[*RATE.panels, Panel("Well, by window", "well", "w")],
)
