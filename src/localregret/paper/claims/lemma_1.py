r"""Lemma 1: the second moment of SkipOGD's estimator.

SkipOGD (Algorithm 2) estimates the gradient from two function values, queried in consecutive rounds. The second moment
of its estimate $g$, defined in (8), has a bound that does not depend on the step size. Below, $\nabla F$ is
$\nabla F_t(x_t)$.

**The paper's bound,** (9):

$$\mathbb{E}\|g\|^2 \le 3d\|\nabla F\|^2 + \frac{12M^2d^2}{(w\delta)^2} + L_1^2d^2\delta^2$$

**Our bound,** which a language model derived, is sharper. With $r = L_1\delta/2 + 2M/(w\delta)$,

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
    MOMENTS_FOUND,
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
    finding=f"""SkipOGD's gradient estimator uses two function values, queried in consecutive rounds.
{MOMENTS_FOUND}""",
    sections=["algorithms#skipogd", "bounds#lemmas-1-and-2", "instances#standing-slope", "instances#blinking-well"],
    instance=f"{INSTANCE} A shallow well, with a constant of nearly $\\pm M$, attains our bound.",
    correction="""The paper's proofs smooth the loss over a sphere, but the estimator's mean is the gradient of the loss
smoothed over a ball (B13).""",
    limits=LIMITS,
    notebook="lemmas",
    sweeps={"points": LEMMA.points, "mean": LEMMA.mean, "tight": tight},
    checks=[
        holds("second moment / our upper bound", BOUNDED, measure=SECOND_MOMENT),
        holds_as_printed("second moment / the paper's upper bound", BOUNDED, measure=SECOND_MOMENT),
        broken_somewhere(
            "another estimator (residual): second moment / our upper bound", "points:impostor", measure=SECOND_MOMENT
        ),
        matches(
            "on a loss chosen to attain the bound: second moment / our upper bound",
            "tight",
            "bound",
            measure=SECOND_MOMENT,
        ),
        matches("mean of the estimate / gradient of the loss smoothed over the ball", "mean", "ball", measure="mean"),
    ],
    panels=[
        tight_panel("Tightness of our bound: a shallow well", "w"),
        STEEPEST_PANEL,
        WELL_PANEL,
        MEAN_PANEL,
    ],
)
