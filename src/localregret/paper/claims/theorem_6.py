r"""Theorem 6, term by term.

Residual OGD (Algorithm 5) is online gradient descent with the residual estimator (5). With the smoothing radius
$\delta$ and a step size $\eta \le \delta/(3dL_0)$, it has expected local regret
$\mathbb{E}R = O(T/(\eta w) + \delta^2 T + d^2\eta T + d^2\eta T/(w\delta)^2 + d^2\eta/\delta^2)$.

**The paper's bound,** displayed after (34), with its two errors uncorrected (B11, B15):

$$\frac{\mathbb{E}R}{T} \le \frac{2M}{\eta}\left(\frac{1}{T} + \frac{1}{w}\right) + 2L_1\delta^2
+ L_1\eta d^2\left(\frac{24M^2}{(w\delta)^2} + 24L_0^2 + \frac{2M^2}{T\delta^2}\right)$$

**Our bound,** which a language model derived, has a *step-size* term, a *bias* term and a *variance* term. If the
feedback gain $\kappa = d\eta L_0/\delta$ is below 1,

$$\frac{\mathbb{E}R}{T} \le \frac{4M}{\eta w} + L_1^2\delta^2
+ \frac{L_1\eta d^2}{(1-\kappa)^2}\left(\frac{2M}{w\delta} + \sqrt{2}L_0\right)^2.$$
"""

from collections.abc import Iterator

from localregret.evidence.check import control, searched
from localregret.evidence.claim import Claim, statement_in
from localregret.evidence.kinds import exponent, holds, holds_as_printed, matches
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.residual import ResidualOGD
from localregret.paper.shared.games import on_matched_wave, on_well
from localregret.paper.shared.suite import own_instance, worst_case
from localregret.paper.shared.terms import (
    LIMITS,
    ON_HARD_LOSSES,
    ON_MATCHED_WAVES,
    ON_THE_RIPPLE,
    ON_THE_WELL,
    UNDER_BOTH_BOUNDS,
    WAVE_AND_RIPPLE_SECTIONS,
    WAVES_AND_RIPPLE,
    needed,
    on_ripple,
    on_wave_and_well,
    term_panel,
    wave_and_well_panel,
)


def grid(d: int, w: int, eta: float, delta: float) -> Iterator[Cell]:
    return on_wave_and_well(ResidualOGD(eta, delta), d, w)


def worst_step(d: int, w: int, eta: float, delta: float, repeats: int) -> Iterator[Cell]:
    return worst_case(ResidualOGD(eta, delta), d, w, repeats)


def step(d: int, w: int, eta: float, delta: float) -> Cell:
    return on_matched_wave(ResidualOGD(eta, delta), d, w)


def bias(w: int, eta: float, delta: float) -> Iterator[Cell]:
    return on_ripple(ResidualOGD(eta, delta), w)


def variance(d: int, w: int, eta: float, delta: float) -> Cell:
    return on_well(ResidualOGD(eta, delta), d, w)


SWEEPS: dict[str, Builder] = {"grid": grid, "worst_step": worst_step, "step": step, "bias": bias, "variance": variance}

CLAIM = Claim(
    name="theorem_6",
    order=14,
    title="Theorem 6",
    summary="Residual OGD's regret bound, term by term",
    rate=r"$T/(\eta w) + \delta^2 T + d^2\eta T + d^2\eta T/(w\delta)^2$",
    statement=statement_in(__doc__),
    finding=rf"""Residual OGD is online gradient descent with one function value per round, and estimates each gradient
from the difference of the last two values. We chose losses that each isolate one term of its bound. After a burn-in of
a few windows, its regret per round scaled as
$\eta^{{<<step-size term: exponent in η of the regret per round after the burn-in>>}}$ in the step size, and as
$\delta^{{<<bias term: exponent in δ of the regret per round after the burn-in>>}}$ in the smoothing radius, where the
paper claims $\eta^{{-1}}$ and $\delta^2$. {UNDER_BOTH_BOUNDS}""",
    sections=[
        "algorithms#residual-ogd",
        "bounds#theorems-5-and-6-and-their-corollaries",
        *WAVE_AND_RIPPLE_SECTIONS,
        "instances#blinking-well",
    ],
    instance=f"""{WAVES_AND_RIPPLE}

The **blinking well** is a Gaussian well plus a constant that changes sign every $w$ rounds, and the learner starts at
its minimum. We use it to measure the regret that the estimator's variance causes.""",
    correction="""In our copy of the paper, the bound after (34) has $L_1$ in place of $L_1^2$, and runs with a large
$L_1$ exceed it (B11). The runs on this page have $L_1 = 1$. That bound also has $2M$ where its proof gives $4M$,
although none of our runs violates it for that reason (B15). The statement of the theorem is correct.""",
    limits=rf"""**No run attains the whole variance term, because the proof overestimates most of it.** The part
$d^2\eta T$ assumes the largest gradient norm $L_0$ in every round, whereas a learner with small regret seldom meets a
large gradient. Using the gradient norm at the iterate instead removes this part if $L_1\eta d$ is small enough, and
leads to a better tuning (`residual_retuned`). The part in $1/(w\delta)^2$ remains, and the blinking well attains it up
to a constant. The paper's last term, $d^2\eta/\delta^2$, is not needed. {LIMITS}""",
    caveat="The bound's variance term is not tight: a sharper analysis removes its largest part.",
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        searched(holds("total regret / our upper bound", list(SWEEPS))),
        searched(holds_as_printed("total regret / the paper's upper bound", list(SWEEPS))),
        searched(
            exponent(
                "step-size term: exponent in η of the regret per round after the burn-in",
                "worst_step",
                "eta",
                -1,
                headline="η",
            )
        ),
        control(
            exponent("step-size term, for a learner that never moves: exponent in η", "worst_step:frozen", "eta", 0)
        ),
        searched(matches("worst case: regret per round after the burn-in / closed form", "worst_step")),
        searched(needed("step", "worst_step")),
        exponent(
            "bias term: exponent in δ of the regret per round after the burn-in", "bias", "delta", 2, headline="δ"
        ),
        control(exponent("bias term, for a learner that never moves: exponent in δ", "bias:frozen", "delta", 0)),
        needed("bias", "bias"),
        matches(
            "matched wave and ripple: regret per round after the burn-in / closed form", own_instance(["step", "bias"])
        ),
        matches("blinking well: regret per round after the burn-in / closed form", "variance"),
    ],
    panels=[
        term_panel("Step-size term: worst case over our hard losses", "worst_step:*", "eta", "step", ON_HARD_LOSSES),
        term_panel("Step-size term: matched waves", "step", "eta", "step", ON_MATCHED_WAVES),
        term_panel("Bias term: a ripple on the scale of the smoothing radius", "bias", "delta", "bias", ON_THE_RIPPLE),
        wave_and_well_panel("grid"),
        term_panel("Variance term: blinking well", "variance", "eta", "variance", ON_THE_WELL),
    ],
)
