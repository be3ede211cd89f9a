r"""Theorem 4, term by term.

LoopOGD (Algorithm 3) queries $2K$ function values per round. With the step size $\eta = 1/(2L_1 d)$ and the smoothing
radius $\delta$, it has expected local regret $\mathbb{E}R = O(dT/(wK) + T/w^2 + d\delta^2 T)$. We call the first term
the *step-size* term, and the last the *bias* term. No number of queries removes the middle term.

**The paper's bound,** the last line of (51):

$$\frac{\mathbb{E}R}{T} \le 16L_1dM\left(\frac{1}{T} + \frac{1}{wK}\right) + \frac{8L_0^2}{w^2}
+ (d + 4)L_1^2\delta^2$$

**Our bound,** which a language model derived:

$$\frac{\mathbb{E}R}{T} \le \frac{16 L_1 d M}{wK} + \frac{8L_0^2}{w^2}
+ \left(1 + \frac{d}{4}\right) L_1^2\delta^2.$$
"""

from collections.abc import Iterator
from dataclasses import replace

from localregret.engine.constants import UNIT
from localregret.evidence.check import control, searched
from localregret.evidence.claim import Claim, statement_in
from localregret.evidence.kinds import exceeds, exponent, holds, holds_as_printed, matches
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.loop import LoopOGD
from localregret.paper.shared.games import on_matched_wave, on_well, with_bounds, with_burn_in
from localregret.paper.shared.suite import (
    ABOUT_THE_SLOPE,
    beside_a_slope,
    own_instance,
    worst_case,
)
from localregret.paper.shared.terms import (
    ABOUT_THE_STEP_TERM,
    LIMITS,
    ON_HARD_LOSSES,
    ON_MATCHED_WAVES,
    ON_THE_WELL,
    UNDER_BOTH_BOUNDS,
    needed,
    term_panel,
)
from localregret.paper.theory import lower_bounds
from localregret.streams.cosines import RandomPhases
from localregret.streams.instances import direction


def step(d: int, w: int, K: int) -> Cell:
    return on_matched_wave(LoopOGD.tuned(UNIT, d, w, K), d, w)


def worst_step(d: int, w: int, K: int, repeats: int) -> Iterator[Cell]:
    return worst_case(LoopOGD.tuned(UNIT, d, w, K), d, w, repeats)


def bias(d: int, w: int, delta: float) -> Iterator[Cell]:
    return beside_a_slope(on_well(replace(LoopOGD.tuned(UNIT, d, w), delta=delta), d, w))


def floor(d: int, w: int, K: int) -> Cell:
    learner = replace(LoopOGD.tuned(UNIT, d, w, K), delta=0.01 / w)
    play = with_burn_in(learner, RandomPhases(1.0, direction(d)), w, T=32 * w)
    return with_bounds(play, any_learner=lower_bounds.random_phases(1, 1, w))


SWEEPS: dict[str, Builder] = {"worst_step": worst_step, "step": step, "bias": bias, "floor": floor}

CLAIM = Claim(
    name="theorem_4",
    order=9,
    title="Theorem 4",
    summary="LoopOGD's regret bound, term by term",
    rate=r"$dT/(wK) + T/w^2 + d\delta^2 T$",
    statement=statement_in(__doc__),
    finding=rf"""LoopOGD takes $K$ inner steps per round, each from two function values. We chose losses on which each
term of its bound dominates. After a burn-in of a few windows, its regret per round scaled as
$K^{{<<step-size term: exponent in K of the regret per round after the burn-in>>}}$ and, in the smoothing radius, as
$\delta^{{<<bias term: exponent in δ of the regret per round after the burn-in>>}}$, where the paper claims $K^{{-1}}$
and $\delta^2$. On cosines with random phases, total regret at every $K$ was at least
<<random phases, every K: total regret / lower bound for any learner>> times a lower bound that holds for all learners.
{UNDER_BOTH_BOUNDS}""",
    sections=[
        "algorithms#loopogd",
        "bounds#theorem-4-and-corollary-4-loopogd",
        "instances#matched-wave",
        "instances#wave-family",
        "instances#random-phases",
        "instances#blinking-well",
        "instances#standing-slope",
    ],
    instance=f"""{ABOUT_THE_STEP_TERM}

A cosine with **random phases**, drawn afresh in every round, attains the term $T/w^2$, because the newest loss cannot
be predicted, however well the older ones are minimised.

The **blinking well** is a Gaussian well plus a constant that changes sign every $w$ rounds, and the learner starts at
its minimum. It attains the bias term. {ABOUT_THE_SLOPE}""",
    correction="""The last line of (51) drops a factor $1/K$ from its term in $1/T$. That line is therefore true, but
too weak to give the theorem. The line before it suffices (B17 to B19).""",
    limits=f"The runs attain all three terms. {LIMITS}",
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        searched(holds("total regret / our upper bound", list(SWEEPS))),
        searched(holds_as_printed("total regret / the paper's upper bound", list(SWEEPS))),
        searched(
            exponent(
                "step-size term: exponent in K of the regret per round after the burn-in",
                "worst_step",
                "K",
                -1,
                headline="K",
            )
        ),
        control(exponent("step-size term, for a learner that never moves: exponent in K", "worst_step:frozen", "K", 0)),
        searched(needed("step", "worst_step")),
        exponent(
            "bias term: exponent in δ of the regret per round after the burn-in", "bias", "delta", 2, headline="δ"
        ),
        control(exponent("bias term, for a learner that never moves: exponent in δ", "bias:frozen", "delta", 0)),
        needed("bias", "bias"),
        matches("regret per round after the burn-in / closed form", own_instance(["step", "bias"])),
        exceeds("random phases, every K: total regret / lower bound for any learner", "floor", "any_learner"),
        needed("floor", "floor"),
    ],
    panels=[
        term_panel("Step-size term: worst case over our hard losses", "worst_step:*", "K", "step", ON_HARD_LOSSES),
        term_panel("Step-size term: matched waves", "step", "K", "step", ON_MATCHED_WAVES),
        term_panel("Bias term: blinking well", "bias", "delta", "bias", ON_THE_WELL),
        Panel(
            "The term in 1/w²: random phases",
            "floor",
            "K",
            lines=("bound", "printed", "any_learner"),
            caption="""The loss is a cosine whose phase is drawn afresh in every round. No learner can predict the
newest phase, however many function values it queries.""",
        ),
    ],
)
