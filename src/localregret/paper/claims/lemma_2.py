r"""Lemma 2: the second moment of the two-point estimator.

LoopOGD (Algorithm 3) estimates the gradient from two function values, queried in the same round. The second moment of
this two-point estimate $g$, defined in (10), has a bound that does not depend on the window. Below, $\nabla F$ is the
gradient of $F_t$ at the inner iterate.

**The paper's bound,** (11):

$$\mathbb{E}\|g\|^2 \le 2d\|\nabla F\|^2 + \frac{L_1^2d^2\delta^2}{2}$$

**Our bound,** which a language model derived, is sharper. With $r = L_1\delta/2$,

$$\mathbb{E}\|g\|^2 \le d\|\nabla F\|^2 + 2d\|\nabla F\|\min(L_1\delta, \sqrt{d}\,r) + d^2r^2.$$
"""

from functools import partial

from localregret.engine.constants import UNIT
from localregret.evidence.claim import Claim, statement_in
from localregret.evidence.kinds import broken_somewhere, holds, holds_as_printed, matches
from localregret.experiments.cell import Cell
from localregret.learners.loop import LoopOGD
from localregret.learners.residual import ResidualOGD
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
    return {"bound": bounds.lemma_2(UNIT, d, delta, slope), "printed": printed.lemma_2(UNIT, d, delta, slope)}


LEMMA = Lemma(partial(LoopOGD, inner_steps=1), _bounds, control=ResidualOGD, control_at=0.0)


def tight(d: int, w: int, delta: float, draws: int) -> Cell:
    return LEMMA.cell(LEMMA.kind, BlinkingWell(d), 0.0, w, delta, draws)


BOUNDED = ["points:steepest", "points:halfway", "points:flat", "points:well", "tight"]

CLAIM = Claim(
    name="lemma_2",
    order=8,
    title="Lemma 2",
    summary="Second moment of the two-point estimator",
    rate=r"$d\|\nabla F\|^2 + d^2\delta^2$",
    statement=statement_in(__doc__),
    finding=f"""LoopOGD's two-point gradient estimator uses two function values of the same round. {MOMENTS_FOUND}""",
    sections=["algorithms#loopogd", "bounds#lemmas-1-and-2", "instances#standing-slope", "instances#blinking-well"],
    instance=f"{INSTANCE} The well attains our bound as the smoothing radius tends to 0.",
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
        tight_panel("Tightness of our bound: a well's minimum", "delta"),
        STEEPEST_PANEL,
        WELL_PANEL,
        MEAN_PANEL,
    ],
)
