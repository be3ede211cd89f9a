r"""Lemma 1: the second moment of SkipOGD's estimator.

The second moment of SkipOGD's estimator (8) has a bound that does not depend on the step.

**The paper's bound,** (9):

$$\mathbb{E}\|g\|^2 \le 3d\|\nabla F\|^2 + \frac{12M^2d^2}{(w\delta)^2} + L_1^2d^2\delta^2$$

**Our bound** is sharper. With $r = L_1\delta/2 + 2M/(w\delta)$:

$$\mathbb{E}\|g\|^2 \le d\|\nabla F\|^2 + 2d\|\nabla F\|\min(L_1\delta, \sqrt{d}\,r) + d^2r^2.$$
"""

from localregret.engine.constants import UNIT
from localregret.evidence.claim import Claim, statement_in
from localregret.evidence.kinds import broken_somewhere, holds, holds_as_printed, matches
from localregret.experiments.cell import Cell
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.moments import (
    INSTANCE,
    LIMITS,
    MEAN_PANEL,
    SECOND_MOMENT,
    STEEPEST_PANEL,
    WELL_PANEL,
    Lemma,
    tight_panel,
)
from localregret.paper.theory import bounds, printed
from localregret.streams.well import BlinkingWell


def _bounds(d: int, w: int, delta: float, slope: float) -> dict[str, float]:
    return {
        "bound": bounds.lemma_1(UNIT, d, w, delta, slope),
        "printed": printed.lemma_1(UNIT, d, w, delta, slope),
    }


LEMMA = Lemma(SkipOGD, _bounds, control=ResidualOGD, control_at=0.0)


def tight(d: int, w: int, delta: float, draws: int) -> Cell:
    return LEMMA.cell(SkipOGD, BlinkingWell(d, depth=0.01, width=0.1, blink=0.99), 0.0, w, delta, draws)


BOUNDED = ["points:steepest", "points:halfway", "points:flat", "points:well", "tight"]

CLAIM = Claim(
    name="lemma_1",
    order=5,
    title="Lemma 1",
    summary="Second moment of SkipOGD's estimator",
    rate=r"$d\|\nabla F\|^2 + d^2/(w\delta)^2 + d^2\delta^2$",
    statement=statement_in(__doc__),
    finding=r"""The second moment of SkipOGD's estimator reached <<second moment / our bound>>% of our bound,
and <<second moment / printed bound>>% of the paper's. Its mean was
<<mean / gradient of the ball average>>% of the gradient of the ball average.""",
    sections=["algorithms#skipogd", "bounds#lemmas-1-and-2", "instances#standing-slope", "instances#blinking-well"],
    instance=INSTANCE + " A shallow well that spends nearly all of $M$ on blinking attains the sharper bound.",
    correction="The estimator's mean is the gradient of the average over a ball, not a sphere (B13).",
    limits=LIMITS,
    notebook="lemmas",
    sweeps={"points": LEMMA.points, "mean": LEMMA.mean, "tight": tight},
    checks=[
        holds("second moment / our bound", BOUNDED, measure=SECOND_MOMENT),
        holds_as_printed("second moment / printed bound", BOUNDED, measure=SECOND_MOMENT),
        broken_somewhere("the residual estimator breaks our bound", "points:impostor", measure=SECOND_MOMENT),
        matches("where it is tight: second moment / our bound", "tight", "bound", measure=SECOND_MOMENT),
        matches("mean / gradient of the ball average", "mean", "ball", measure="mean"),
    ],
    panels=[tight_panel("Tight: a shallow well that blinks", "w"), STEEPEST_PANEL, WELL_PANEL, MEAN_PANEL],
)
