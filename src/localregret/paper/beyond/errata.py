"""A counter-example to each slip in the paper's text that a run can show, beside the corrected statement."""

import math
from collections.abc import Iterator
from math import inf

from localregret.engine.constants import UNIT
from localregret.evidence.check import control
from localregret.evidence.claim import CORRECTED, Claim
from localregret.evidence.kinds import exceeds, matches, stays_under, within
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.experiments.lag import Lag
from localregret.learners.directionless import Directionless
from localregret.learners.loop import LoopOGD
from localregret.learners.ogd import OGD
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.learners.skip import SkipOGD
from localregret.learners.two_point import TwoPointOGD
from localregret.paper.shared.games import guarantees, with_bounds
from localregret.paper.shared.moments import differs_from_sphere_average, mean_on_sine
from localregret.paper.theory import floors
from localregret.streams.chain import SineChain
from localregret.streams.instances import standing_sine, stiff_wave
from localregret.streams.wave import TravellingWave

COS_FROM_1 = standing_sine(1, at=1 + math.pi / 2)


def b4(w: int, sigma: float) -> Cell:
    """The stated floor has the constant of our proof, which holds while sigma is small."""
    chain = SineChain(floors.chain_length(UNIT, w, sigma), chains=4, sigma=sigma)
    play = Play(OGD.tuned(UNIT, chain.dim, w, sigma), chain, window=w, rounds=4 * w)
    uncapped = sigma * math.sqrt(7 / w)
    return Cell(play, stated=uncapped / 2268, corrected=min(1, uncapped) / 2268)


def b7(w: int, sigma: float) -> Cell:
    play = Play(OGD.tuned(UNIT, 1, w, sigma), COS_FROM_1, window=w, rounds=8 * w, sigma=sigma)
    return Cell(play, stated=10 / 3 * sigma / math.sqrt(w), corrected=guarantees(play)["bound"])


def b8(d: int, w: int) -> Iterator[Cell]:
    loop = LoopOGD.tuned(UNIT, d, w)
    leader = TwoPointOGD(loop.eta, loop.delta)
    for arm, lag in (("", 0), ("a round later", 1)):
        yield Cell(Lag(loop, stiff_wave(d, w), window=w, rounds=4 * w, leader=leader, lag=lag), arm)


def b10(w: int, T: int, eta: float, delta: float) -> Cell:
    return with_bounds(Play(OnePointOGD(eta, delta), COS_FROM_1, window=w, rounds=T))


def b11(w: int, T: int, eta: float, height: float) -> Cell:
    tall = TravellingWave(height, (1.0,), frequency=0.0, phase=math.pi / 2)
    return with_bounds(Play(ResidualOGD(eta, math.pi), tall, window=w, rounds=T, constants=tall.constants))


def b12(w: int) -> Iterator[Cell]:
    restored = OnePointOGD.tuned(UNIT, 1, w)
    for arm, learner in (("", Directionless(restored.eta, restored.delta)), ("restored", restored)):
        play = Play(learner, standing_sine(1), window=w, rounds=3 * w)
        yield Cell(play, arm, "", **guarantees(play, restored))


def b13(delta: float, draws: int) -> Cell:
    return mean_on_sine(SkipOGD, 1, delta, draws)


CLAIM = Claim(
    name="errata",
    order=19,
    title="Errata",
    summary="Seven slips, none of which changes a rate",
    statement=r"""We found these slips in a machine conversion of the paper. The list is model-derived, the authors
have not confirmed it, and B10 to B12 may be artefacts of our copy. **None changes a rate.** Each check below shows
the text as we read it failing, and its control shows the corrected statement holding on the same run.

| | As we read it | Corrected |
|---|---|---|
| B4 | Corollary 1(ii): $\Omega(\sigma T/\sqrt{w})$ for every $\sigma$ | $\Omega(T\min\{1, \sigma/\sqrt{w}\})$ |
| B7 | Corollary 2(ii): $O(\sigma T/\sqrt{w})$ for every $\sigma$ | $O(T/w + \sigma T/\sqrt{w})$ |
| B8 | LoopOGD at $K = 1$ is two-point OGD | It is two-point OGD one round late |
| B10 | The variance term of (26) has no $T$ | It is multiplied by $T$ |
| B11 | The bound after (34) has $L_1\delta^2T$ | $L_1^2\delta^2T$ |
| B12 | Algorithm 4's estimate has no $u_t$ | It has, as (4) does |
| B13 | The estimators are unbiased for the sphere average | For the ball average |""",
    instance=r"""B4 uses the gated chain with very loud noise, and B7 uses $\cos x$ with very faint noise. B8 runs both
learners on the same directions. B10 takes a large step on $\cos x$. B11 probes a tall sine at radius $\pi$, where
every answer is 0. B12 and B13 use $\sin x$ from 0.""",
    limits="""B4 and B7 are faults only if the hidden constant must not depend on $\\sigma$: the runs use our constants,
and the figure shows that no other would do. On the runs for B10 and B11 the corrected bound is vacuous, so its
holding there is weak evidence. Theorems 5 and 6 test it where it is not.""",
    status=CORRECTED,
    notebook="errata",
    sweeps={sweep.__name__: sweep for sweep in (b4, b7, b8, b10, b11, b12, b13)},
    checks=[
        stays_under("B4: regret / stated floor", "b4", "stated"),
        control(exceeds("B4: regret / capped floor", "b4", "corrected")),
        exceeds("B7: regret / stated bound", "b7", "stated"),
        control(stays_under("B7: regret / corrected bound", "b7", "corrected")),
        within("B8: gap to two-point OGD", "b8", "gap", lambda tol: (tol.rounding, inf)),
        control(within("B8: gap a round later", "b8:a round later", "gap", lambda tol: (-inf, tol.rounding))),
        exceeds("B10: regret / printed bound", "b10", "printed"),
        control(stays_under("B10: regret / corrected bound (vacuous here)", "b10", "bound")),
        exceeds("B11: regret / printed bound", "b11", "printed"),
        control(stays_under("B11: regret / corrected bound (vacuous here)", "b11", "bound")),
        exceeds("B12: regret / bound, without u", "b12", "bound"),
        control(stays_under("B12: regret / bound, with u", "b12:restored", "bound")),
        differs_from_sphere_average("B13: mean / gradient of the sphere average", "b13"),
        control(matches("B13: mean / gradient of the ball average", "b13", "ball", measure="mean")),
    ],
    panels=[
        Panel("B4: the floor needs a cap", "b4", "sigma", y="regret", lines=("stated", "corrected")),
        Panel("B7: the bound needs T/w", "b7", "sigma", y="regret", lines=("stated", "corrected")),
        Panel("B8: one round late", "b8:*", "w", y="gap", y_label="gap to two-point OGD", lines=(), log=False),
        Panel("B10: a missing T", "b10", "T", y="regret", lines=("printed", "bound")),
        Panel("B11: a missing square", "b11", "height", y="regret", lines=("printed", "bound")),
        Panel("B12: a missing direction", "b12:*", "w", y="regret", lines=["bound"]),
        Panel("B13: ball, not sphere", "b13", "delta", y="mean", lines=("ball", "sphere"), log=False),
    ],
)
