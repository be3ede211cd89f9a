r"""Theorem 6, term by term.

For $\eta \le \delta/(3dL_0)$, residual OGD has expected regret
$O(T/(\eta w) + \delta^2 T + d^2\eta T + d^2\eta T/(w\delta)^2 + d^2\eta/\delta^2)$.

**The paper's bound,** the display after (34), slips included (B11, B15):

$$\frac{\mathbb{E}R}{T} \le \frac{2M}{\eta}\left(\frac{1}{T} + \frac{1}{w}\right) + 2L_1\delta^2
+ L_1\eta d^2\left(\frac{24M^2}{(w\delta)^2} + 24L_0^2 + \frac{2M^2}{T\delta^2}\right)$$

**Our bound** has a *step*, a *bias* and a *variance* term. With $\kappa = d\eta L_0/\delta < 1$:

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
    summary="Residual OGD's bound, term by term",
    rate=r"$T/(\eta w) + \delta^2 T + d^2\eta T + d^2\eta T/(w\delta)^2$",
    statement=statement_in(__doc__),
    finding=r"""Residual OGD's regret went as $\eta^{<<step term: exponent in eta>>}$ where the step term rules, and as
$\delta^{<<bias term: exponent in delta>>}$ where the bias does, for the paper's $\eta^{-1}$ and $\delta^2$.
Mean regret reached at most <<regret / bound>>% of our bound, and <<regret / printed bound>>% of the
paper's.""",
    sections=[
        "algorithms#residual-ogd",
        "bounds#theorems-5-and-6-and-their-corollaries",
        *WAVE_AND_RIPPLE_SECTIONS,
        "instances#blinking-well",
    ],
    instance=WAVES_AND_RIPPLE,
    correction=r"""In our copy, the printed bound after (34) has $L_1$ for $L_1^2$, and runs with a large $L_1$
exceed it (B11). Here $L_1 = 1$. It also has $2M$ where its argument gives $4M$, but no run of ours breaks it for that
(B15). The theorem's own statement is right.""",
    limits=r"""**No run attains the variance term, because most of it is slack in the proof.** Its
$d^2\eta T$ charges for the steepest slope $L_0$ in every round, while a learner with small regret is seldom on a slope.
Charging the slope at the learner removes it once $L_1\eta d$ is a small constant, which gives the tuning of
`residual_retuned`. What remains is the part in $1/(w\delta)^2$, which the well attains up to a constant. The paper's
last term, $d^2\eta/\delta^2$, is not needed. """
    + LIMITS,
    caveat="Its variance term is slack: a sharper bound drops the largest part of it.",
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        searched(holds("regret / bound", list(SWEEPS))),
        searched(holds_as_printed("regret / printed bound", list(SWEEPS))),
        searched(exponent("step term: exponent in eta", "worst_step", "eta", -1, headline="η")),
        control(exponent("step term: a frozen learner's exponent in eta", "worst_step:frozen", "eta", 0)),
        searched(matches("step term: worst case / closed form", "worst_step")),
        searched(needed("step", "worst_step")),
        exponent("bias term: exponent in delta", "bias", "delta", 2, headline="δ"),
        control(exponent("bias term: a frozen learner's exponent in delta", "bias:frozen", "delta", 0)),
        needed("bias", "bias"),
        matches("matched wave and ripple: regret / closed form", own_instance(["step", "bias"])),
        matches("well: regret / closed form", "variance"),
    ],
    panels=[
        term_panel("Step term: worst case of the suite", "worst_step:*", "eta", "step"),
        term_panel("Step term: matched waves", "step", "eta", "step"),
        term_panel("Bias term: a ripple as fine as the probe", "bias", "delta", "bias"),
        wave_and_well_panel("grid"),
        term_panel("Variance term: slack, on the well", "variance", "eta", "variance"),
    ],
)
