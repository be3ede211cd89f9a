r"""A counter-example to each error in the paper's text that a run can show, beside the corrected statement.

Five items in our list of errata can be simulated. Is each really an error, and does our correction repair it?
For each, a check tests that the text as we read it fails, and a control tests that the corrected form holds in the
same settings.

A language model found the errors in a machine conversion of the paper's PDF. The authors have not confirmed them, and
B10 to B12 may be artefacts of that conversion. Numbers in parentheses are the paper's equations.

| Erratum | The text, as we read it | Our correction |
|---|---|---|
| B8 | LoopOGD at $K = 1$ is OGD with the two-point estimator | It plays the same points one round later |
| B10 | The variance term of (26) has no factor $T$ | The term is multiplied by $T$ |
| B11 | The bound after (34) has the term $L_1\delta^2T$ | The term is $L_1^2\delta^2T$ |
| B12 | Algorithm 4's gradient estimate lacks the direction $u_t$ | The estimate is multiplied by $u_t$, as in (4) |
| B13 | The estimators are unbiased for the loss averaged over a sphere | The average is over a ball |
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from localregret.engine.constants import UNIT, Constants
from localregret.engine.learner import Learner
from localregret.evidence.check import control
from localregret.evidence.claim import OBSERVED, Claim, statement_in
from localregret.evidence.kinds import (
    exceeds,
    holds,
    matches,
    within,
)
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell, Row
from localregret.experiments.game import IterateExperiment, Play
from localregret.learners.directionless import Directionless
from localregret.learners.loop import LoopOGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.learners.two_point import TwoPointOGD
from localregret.paper.shared.games import guarantees, with_bounds
from localregret.paper.shared.moments import mean_on_sine
from localregret.paper.shared.suite import beside_a_slope, own_instance
from localregret.streams.instances import standing_sine, stiff_wave
from localregret.streams.wave import TravellingWave

COS_FROM_1 = standing_sine(1, at=1 + math.pi / 2)


@dataclass(frozen=True)
class Lag(IterateExperiment[Play]):
    """It measures the largest `gap` between the learner's x_{t+lag} and the `leader`'s x_t, on one seed."""

    leader: Learner
    lag: int

    def run(self, seed: int) -> list[Row]:
        follower = self.game.with_iterates(seed).iterates[self.lag :]
        leader = replace(self.game, learner=self.leader).with_iterates(seed).iterates[: len(follower)]
        return [{"gap": float(np.abs(follower - leader).max())}]


def b8(d: int, w: int) -> Iterator[Cell]:
    loop = LoopOGD.tuned(UNIT, d, w)
    leader = TwoPointOGD(loop.eta, loop.delta)
    for arm, lag in (("", 0), ("a round later", 1)):
        yield Cell(Lag(Play(loop, stiff_wave(d, w), window=w, rounds=4 * w), leader, lag), arm)


def b10(w: int, T: int, eta: float, delta: float) -> Cell:
    return with_bounds(Play(OnePointOGD(eta, delta), COS_FROM_1, window=w, rounds=T))


def b11_ripple(w: int, eta: float, delta: float, L1: float) -> Iterator[Cell]:
    """Erratum B11: on this ripple both probes return the same value, so the learner stays on a slope of L1 delta/pi."""
    k = math.pi / delta
    ripple = TravellingWave(L1 / k**2, (k,), frequency=0.0, phase=math.pi / 2)
    game = Play(ResidualOGD(eta, delta), ripple, window=w, rounds=2 * w, constants=Constants(L1, L1, L1))
    return beside_a_slope(with_bounds(game))


def b12(w: int) -> Iterator[Cell]:
    restored = OnePointOGD.tuned(UNIT, 1, w)
    for arm, learner in (("", Directionless(restored.eta, restored.delta)), ("restored", restored)):
        play = Play(learner, standing_sine(1), window=w, rounds=3 * w)
        yield Cell(play, arm, "", **guarantees(play, restored))


def b13(delta: float, draws: int) -> Cell:
    return mean_on_sine(SkipOGD, 1, delta, draws)


CLAIM = Claim(
    name="errata",
    order=25,
    title="Errata, tested",
    summary="Five errors in the paper's text, none of which changes a rate",
    statement=statement_in(__doc__),
    finding=r"""Simulation confirms five errors in our copy of the paper, none of which changes a rate. The regret over
all $T$ rounds was at least <<B10: total regret / bound as printed, without the factor T>> times a printed
bound that lacks a factor $T$ (B10), and at least
<<B11: total regret / bound as printed, without the square on L1>> times one that lacks a square (B11).
Algorithm 4 as printed, without the random direction $u_t$, had at least
<<B12: total regret of Algorithm 4 as printed / upper bound>> times the regret that our upper bound allows
(B12). All five corrected forms held in the same settings.""",
    sections=[
        "algorithms#loopogd",
        "algorithms#one-point-ogd",
        "errata#algorithms-and-printed-bounds",
        "instances#standing-valley",
        "instances#ripple",
    ],
    instance=r"""For B8, LoopOGD and two-point OGD play on the same travelling cosine, with the same random directions.
For B10, one-point OGD plays on the **standing valley**, $\cos x$, where its variance causes most of the regret.
For B12 and B13, the loss is $\sin x$ and the learner starts at 0.

For B11, the loss is the **ripple**, a sine wave in one dimension whose period is twice the smoothing radius.
We also test the corrected bound on a loss with slope $L_0$ at the initial point, where a learner that never moves would
violate it.""",
    limits="""The other errata concern proofs or wording, and no simulation supports them. B15 questions
a constant in the paper's (33), but none of our runs violates the bound with that constant.""",
    status=OBSERVED,
    notebook="errata",
    sweeps={sweep.__name__: sweep for sweep in (b8, b10, b11_ripple, b12, b13)},
    checks=[
        within(
            "B8: largest difference between the iterates of LoopOGD and two-point OGD",
            "b8",
            "gap",
            lambda tol: (tol.rounding, inf),
        ),
        control(
            within(
                "B8: largest difference between the iterates, with two-point OGD delayed by one round",
                "b8:a round later",
                "gap",
                lambda tol: (-inf, tol.rounding),
            )
        ),
        exceeds("B10: total regret / bound as printed, without the factor T", "b10", "printed"),
        control(holds("B10: total regret / corrected bound", "b10")),
        exceeds(
            "B11: total regret / bound as printed, without the square on L1",
            own_instance("b11_ripple"),
            "printed",
        ),
        control(holds("B11: total regret / corrected bound", "b11_ripple")),
        exceeds("B12: total regret of Algorithm 4 as printed / upper bound", "b12", "bound"),
        control(holds("B12: total regret of the corrected Algorithm 4 / upper bound", "b12:restored")),
        within(
            "B13: mean of the estimator / gradient of the loss averaged over a sphere",
            "b13",
            "mean",
            lambda tol: (-inf, 1 - tol.closed_form),
            "sphere",
        ),
        control(
            matches(
                "B13: mean of the estimator / gradient of the loss averaged over a ball", "b13", "ball", measure="mean"
            )
        ),
    ],
    panels=[
        Panel(
            "B8: LoopOGD is one round late",
            "b8:*",
            "w",
            y="gap",
            lines=(),
            log=False,
            caption="LoopOGD at $K = 1$ and two-point OGD play different points in the same round. The difference "
            "vanishes when two-point OGD is delayed by one round.",
        ),
        Panel(
            "B10: a missing factor T",
            "b10",
            "T",
            y="regret",
            lines=("printed", "bound"),
            caption="Without its factor $T$, the variance term that the paper prints vanishes per round as $T$ grows, "
            "but the regret per round does not.",
        ),
        Panel(
            "B11: a missing square",
            "b11_ripple",
            "L1",
            y="regret",
            lines=("printed", "bound"),
            caption="Here $M = L_0 = L_1$. The regret grows as $L_1^2$, but the term that should cover it is printed "
            "with $L_1$. The other terms of the paper's bound grow too, and do not make up the difference.",
        ),
        Panel(
            "B12: a missing direction",
            "b12:*",
            "w",
            y="regret",
            lines=["bound"],
            caption="One curve is Algorithm 4 as our copy of the paper prints it, and the other has the factor $u_t$ "
            "restored.",
        ),
        Panel(
            "B13: a ball, not a sphere",
            "b13",
            "delta",
            y="mean",
            lines=("ball", "sphere"),
            log=False,
            caption=r"The points are the mean of SkipOGD's gradient estimate for $\sin x$ at 0. The lines are the "
            r"gradients of that loss after averaging over a ball and over a sphere of radius $\delta$.",
        ),
    ],
)
