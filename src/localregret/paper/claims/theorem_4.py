"""Theorem 4, term by term."""

from dataclasses import replace

from localregret.engine.constants import UNIT
from localregret.evidence.claim import Claim
from localregret.evidence.kinds import exceeds, exponent, holds, matches
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell
from localregret.learners.loop import LoopOGD
from localregret.paper.shared.games import on_matched_wave, on_well, with_bounds, with_burn_in
from localregret.paper.shared.terms import LIMITS, needed, term_panel
from localregret.paper.theory import floors
from localregret.streams.cosines import RandomPhases
from localregret.streams.instances import direction


def step(d: int, w: int, K: int) -> Cell:
    return on_matched_wave(LoopOGD.tuned(UNIT, d, w, K), d, w)


def bias(d: int, w: int, delta: float) -> Cell:
    return on_well(replace(LoopOGD.tuned(UNIT, d, w), delta=delta), d, w)


def floor(d: int, w: int, K: int) -> Cell:
    learner = replace(LoopOGD.tuned(UNIT, d, w, K), delta=0.01 / w)
    play = with_burn_in(learner, RandomPhases(1.0, direction(d)), w, T=32 * w)
    return with_bounds(play, any_learner=floors.random_phases(1, 1, w))


CLAIM = Claim(
    name="theorem_4",
    order=9,
    title="Theorem 4",
    summary="LoopOGD's bound, term by term",
    rate=r"$dT/(wK) + T/w^2 + d\delta^2 T$",
    statement=r"""For $\eta = 1/(2L_1 d)$, LoopOGD has expected regret $O(dT/(wK) + T/w^2 + d\delta^2 T)$: a
*step* term, a *floor* that no budget removes, and a *bias* term. With constants, we test

$$\frac{\mathbb{E}R}{T} \le \frac{16 L_1 d M}{wK} + \frac{8L_0^2}{w^2}
+ \left(1 + \frac{d}{4}\right) L_1^2\delta^2.$$""",
    instance="""A **matched wave** for each $K$ attains the step term, the **blinking well** the bias term, and
**random phases** the floor: the newest loss is unforeseeable, however well the older ones are minimised.""",
    correction="""The last line of the printed bound (51) drops a factor $1/K$, so it is true but too weak to give
the theorem. The line before it suffices (errata B17 to B19).""",
    limits="All three terms are attained. " + LIMITS,
    notebook="terms",
    sweeps={"step": step, "bias": bias, "floor": floor},
    checks=[
        holds("regret / bound", ["step", "bias", "floor"]),
        exponent("step term: exponent in K", "step", "K", -1, headline="K"),
        *needed("step", "step"),
        exponent("bias term: exponent in delta", "bias", "delta", 2, headline="δ"),
        *needed("bias", where("bias", "delta == delta.max()")),
        matches("regret / closed form", ["step", "bias"]),
        exceeds("no K removes the floor: regret / that of any learner", "floor", "any_learner"),
        *needed("floor", where("floor", "K == K.max()")),
    ],
    panels=[
        term_panel("Step term: matched waves", "step", "K", "step"),
        term_panel("Bias term: well", "bias", "delta", "bias"),
        term_panel("Floor: random phases", "floor", "K", "any_learner"),
    ],
)
