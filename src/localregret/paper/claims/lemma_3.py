r"""Lemma 3: the second moment of the residual estimator.

The residual estimator (5) forms its gradient estimate $g_t$ from the difference between the function values of this
round and the last. That difference depends on the last update, so $g_{t-1}$ feeds back into $g_t$. The gain of this
feedback is $\kappa = d\eta L_0/\delta$.

**The paper's bound** is the recursion (27). We test it in every round, and compare the second moment with the
recursion's fixed point:

$$\|g_t\|^2 \le 3\kappa^2\|g_{t-1}\|^2 + \frac{12M^2d^2}{(w\delta)^2} + 12d^2L_0^2$$

**Our bound,** which a language model derived, is the sharper recursion
$\|g_t\| \le \kappa\|g_{t-1}\| + 2d(M/(w\delta) + L_0)$. For $\kappa < 1$ we also have

$$\mathbb{E}\|g\|^2 \le \frac{d^2}{(1-\kappa)^2}\left(\frac{2M}{w\delta} + \sqrt{2}L_0\right)^2.$$
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from localregret.engine.constants import UNIT
from localregret.evidence.claim import Claim, statement_in
from localregret.evidence.kinds import (
    broken_somewhere,
    holds,
    holds_as_printed,
    matches,
    never_broken,
)
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell, Row
from localregret.experiments.game import IterateExperiment, Play
from localregret.experiments.moments import gradient_estimates
from localregret.learners.one_point import OnePointOGD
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
    long_slope,
    on_long_slope,
    tight_panel,
    without_drift,
)
from localregret.paper.theory import bounds, printed
from localregret.streams.instances import standing_sine


def _bounds(d: int, w: int, delta: float, slope: float) -> dict[str, float]:
    return {
        "bound": bounds.lemma_3(UNIT, d, w, 0.0, delta),
        "printed": printed.lemma_3(UNIT, d, w, 0.0, delta),
    }


LEMMA = Lemma(ResidualOGD, _bounds, control=OnePointOGD, control_at=math.pi / 4)


def tight(w: int, delta: float, draws: int) -> Cell:
    return LEMMA.cell(ResidualOGD, standing_sine(1), 1.0, w, delta, draws)


def moving(delta: float, kappa: float, draws: int) -> Cell:
    return on_long_slope(ResidualOGD, 1, delta, kappa, draws)


@dataclass(frozen=True)
class Recursion(IterateExperiment[Play]):
    """The least `gain` for which |g_t|^p <= (gain |g_{t-1}|)^p + offset^p in every round, with p the `power`.

    The recursion is `broken` if that is more than the claimed gain.
    """

    claimed_gain: float
    offset: float
    power: int

    def run(self, seed: int) -> list[Row]:
        length = np.linalg.norm(gradient_estimates(self.game, seed), axis=1)
        excess = np.maximum(length[1:] ** self.power - self.offset**self.power, 0) ** (1 / self.power)
        with np.errstate(divide="ignore", invalid="ignore"):
            gain = float(np.where(excess == 0, 0, excess / length[:-1]).max())
        return [{"gain": gain, "broken": float(not gain <= self.claimed_gain)}]


def recursion(d: int, delta: float, kappa: float, draws: int) -> Iterator[Cell]:
    slope, learner = long_slope(d), ResidualOGD(kappa * delta / d, delta)
    for arm, reference, source, power in (("(27)", "printed", printed, 2), ("sharper form", "bound", bounds, 1)):
        gain, offset = source.lemma_3_recursion(without_drift(slope), d, 1, learner.eta, delta)
        game = Play(learner, slope, window=1, rounds=draws + 2, constants=slope.constants)
        yield Cell(Recursion(game, gain, offset, power), arm, "", **{reference: gain})


BOUNDED = ["points:steepest", "points:halfway", "points:flat", "points:well", "tight", "moving"]

CLAIM = Claim(
    name="lemma_3",
    order=13,
    title="Lemma 3",
    summary="Second moment of the residual estimator",
    rate=r"$\kappa^2\|g_{t-1}\|^2 + d^2/(w\delta)^2 + d^2$",
    statement=statement_in(__doc__),
    finding=f"""The residual gradient estimator uses the difference between the function values of this round and the
last. {MOMENTS_FOUND} The paper's recursion (27) held in every round that we tested.""",
    sections=["algorithms#residual-ogd", "bounds#lemma-3", "instances#standing-slope", "instances#blinking-well"],
    instance=rf"""{INSTANCE}

In two further experiments the algorithm has an ordinary step size, and descends a long slope. One of them finds the
smallest **gain** that can replace $\kappa$ in the recursion in every round of a run. That experiment has $\kappa > 1$,
so that the feedback dominates the other terms.""",
    correction="""The recursion (27) has an expectation on its left side only. It is true with an expectation on both
sides, or on neither (C4).""",
    limits=rf"""Our bound is attained only for $d = 1$, because on $\sin x_1$ the second moment grows as $d$, and the
bound as $d^2$. {LIMITS}""",
    notebook="lemmas",
    sweeps={"points": LEMMA.points, "mean": LEMMA.mean, "tight": tight, "moving": moving, "recursion": recursion},
    checks=[
        holds("second moment / our upper bound", BOUNDED, measure=SECOND_MOMENT),
        holds_as_printed("second moment / the paper's upper bound", BOUNDED, measure=SECOND_MOMENT),
        broken_somewhere(
            "another estimator (one-point): second moment / our upper bound", "points:impostor", measure=SECOND_MOMENT
        ),
        matches(
            "on a loss chosen to attain the bound: second moment / our upper bound",
            "tight",
            "bound",
            measure=SECOND_MOMENT,
        ),
        matches("mean of the estimate / gradient of the loss smoothed over the ball", "mean", "ball", measure="mean"),
        never_broken(
            "fraction of runs in which some round violates the paper's recursion (27)", "recursion:(27)", "printed"
        ),
        never_broken(
            "fraction of runs in which some round violates our sharper recursion", "recursion:sharper form", "bound"
        ),
        matches(
            "our recursion: smallest gain that holds in every round / the claimed gain",
            "recursion:sharper form",
            "bound",
            measure="gain",
        ),
    ],
    panels=[
        tight_panel("Tightness of our bound: sin x, d = 1", "delta"),
        STEEPEST_PANEL,
        WELL_PANEL,
        MEAN_PANEL,
        Panel(
            "While the learner moves, for d = 1",
            "moving",
            "kappa",
            y=SECOND_MOMENT,
            lines=("bound", "printed"),
            caption="The learner descends a long slope, so each update feeds back into the next estimate.",
        ),
        Panel(
            "The recursion, round by round",
            "recursion:*",
            "kappa",
            y="gain",
            lines=("bound", "printed"),
            caption=r"""The lines are the gains claimed: $\sqrt{3}\kappa$ in (27), and $\kappa$ in our recursion.""",
        ),
    ],
)
