"""Lemma 3: the second moment of the residual estimator."""

import math

from localregret.engine.constants import UNIT
from localregret.evidence.claim import Claim
from localregret.evidence.kinds import holds, stays_under
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.paper.shared.moments import INSTANCE, LIMITS, SECOND, Lemma, on_long_slope
from localregret.paper.theory import bounds, printed
from localregret.streams.instances import standing_sine


def _bounds(d: int, w: int, delta: float, slope: float) -> dict[str, float]:
    return {
        "bound": bounds.lemma_3(UNIT, d, w, 0.0, delta),
        "printed": printed.lemma_3(UNIT, d, w, 0.0, delta),
    }


LEMMA = Lemma(ResidualOGD, _bounds, impostor=OnePointOGD, impostor_at=math.pi / 4)


def tight(w: int, delta: float, draws: int) -> Cell:
    return LEMMA.cell(ResidualOGD, standing_sine(1), 1.0, w, delta, draws)


def moving(delta: float, kappa: float, draws: int) -> Cell:
    return on_long_slope(ResidualOGD, 1, delta, kappa, draws)


CLAIM = Claim(
    name="lemma_3",
    order=13,
    title="Lemma 3",
    summary="Second moment of the residual estimator",
    rate=r"$\kappa^2\|g_{t-1}\|^2 + d^2/(w\delta)^2 + d^2$",
    statement=r"""With $\kappa = d\eta L_0/\delta$, the estimator (5) has second moment at most
$3\kappa^2\|g_{t-1}\|^2 + 12M^2d^2/(w\delta)^2 + 12d^2L_0^2$ (27). We test the fixed point of this recursion, and a
sharper bound:

$$\mathbb{E}\|g\|^2 \le \frac{d^2}{(1-\kappa)^2}\left(\frac{2M}{w\delta} + \sqrt{2}L_0\right)^2.$$""",
    instance=INSTANCE + r" One more sweep takes real steps down a long slope, to test the factor in $\kappa$.",
    correction="The right side of (27) needs an expectation, or the left side none (erratum C4).",
    limits="The sharper bound is attained for $d = 1$ only: the second moment grows as $d$, not $d^2$. " + LIMITS,
    notebook="lemmas",
    sweeps={**LEMMA.sweeps, "tight": tight, "moving": moving},
    checks=[
        *LEMMA.checks("the one-point estimator, with no residual,"),
        holds("real steps: second moment / our bound", "moving", measure=SECOND),
        stays_under("real steps: second moment / printed bound", "moving", "printed", measure=SECOND),
    ],
    panels=[
        *LEMMA.panels("Tight: sin x at 0, d = 1", "delta"),
        Panel("Real steps, d = 1", "moving", "kappa", y=SECOND, lines=("bound", "printed")),
    ],
)
