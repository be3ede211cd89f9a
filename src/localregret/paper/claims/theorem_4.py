r"""Theorem 4, term by term.

For $\eta = 1/(2L_1 d)$, LoopOGD has expected regret $O(dT/(wK) + T/w^2 + d\delta^2 T)$: a
*step* term, a *floor* that no budget removes, and a *bias* term.

**The paper's bound,** the last line of (51):

$$\frac{\mathbb{E}R}{T} \le 16L_1dM\left(\frac{1}{T} + \frac{1}{wK}\right) + \frac{8L_0^2}{w^2}
+ (d + 4)L_1^2\delta^2$$

**Our bound:**

$$\frac{\mathbb{E}R}{T} \le \frac{16 L_1 d M}{wK} + \frac{8L_0^2}{w^2}
+ \left(1 + \frac{d}{4}\right) L_1^2\delta^2.$$
"""

from collections.abc import Iterator
from dataclasses import replace

from localregret.engine.constants import UNIT
from localregret.evidence.check import control, searched
from localregret.evidence.claim import Claim, statement_in
from localregret.evidence.kinds import exceeds, exponent, holds, holds_as_printed, matches
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.loop import LoopOGD
from localregret.paper.shared.games import on_matched_wave, on_well, with_bounds, with_burn_in
from localregret.paper.shared.suite import (
    ABOUT_THE_SLOPE,
    ABOUT_THE_SUITE,
    beside_a_slope,
    own_instance,
    worst_case,
)
from localregret.paper.shared.terms import LIMITS, needed, term_panel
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
    summary="LoopOGD's bound, term by term",
    rate=r"$dT/(wK) + T/w^2 + d\delta^2 T$",
    statement=statement_in(__doc__),
    finding=r"""LoopOGD's regret went as $K^{<<step term: exponent in K>>}$ where the step term rules, and as
$\delta^{<<bias term: exponent in delta>>}$ where the bias does, for the paper's $K^{-1}$ and $\delta^2$. No budget took
it below <<no K removes the floor: regret / that of any learner>> times the floor of any learner.
Mean regret reached at most <<regret / bound>>% of our bound, and <<regret / printed bound>>% of the
paper's.""",
    sections=[
        "algorithms#loopogd",
        "bounds#theorem-4-and-corollary-4-loopogd",
        "instances#matched-wave",
        "instances#wave-family",
        "instances#random-phases",
        "instances#blinking-well",
        "instances#standing-slope",
    ],
    instance=f"""{ABOUT_THE_SUITE} It gives the step term, and a **matched wave** for each $K$ gives that term's
constant. **Random phases** attain the floor: the newest loss is unforeseeable, however well the older ones are
minimised. The **blinking well** attains the bias term. {ABOUT_THE_SLOPE}""",
    correction="""The last line of the printed bound (51) drops a factor $1/K$ from its term in $1/T$, so it is true but
too weak to give the theorem. The line before it suffices (B17 to B19).""",
    limits="All three terms are attained. " + LIMITS,
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        searched(holds("regret / bound", list(SWEEPS))),
        searched(holds_as_printed("regret / printed bound", list(SWEEPS))),
        searched(exponent("step term: exponent in K", "worst_step", "K", -1, headline="K")),
        control(exponent("step term: a frozen learner's exponent in K", "worst_step:frozen", "K", 0)),
        searched(needed("step", "worst_step")),
        exponent("bias term: exponent in delta", "bias", "delta", 2, headline="δ"),
        control(exponent("bias term: a frozen learner's exponent in delta", "bias:frozen", "delta", 0)),
        needed("bias", "bias"),
        matches("regret / closed form", own_instance(["step", "bias"])),
        exceeds("no K removes the floor: regret / that of any learner", "floor", "any_learner"),
        needed("floor", "floor"),
    ],
    panels=[
        term_panel("Step term: worst case of the suite", "worst_step:*", "K", "step"),
        term_panel("Step term: matched waves", "step", "K", "step"),
        term_panel("Bias term: well", "bias", "delta", "bias"),
        term_panel(
            "Floor: random phases",
            "floor",
            "K",
            "any_learner",
            "However many values it gets, no learner can foresee the newest phase.",
        ),
    ],
)
