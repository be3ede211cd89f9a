r"""Theorem 5, term by term.

One-point OGD has expected regret $O(T/(\eta w) + \delta^2 T + d^2\eta T/\delta^2)$: a *step*,
a *bias* and a *variance* term.

**The paper's bound,** (26) with its $T$ restored (B10):

$$\frac{\mathbb{E}R}{T} \le \frac{4M}{\eta}\left(\frac{1}{T} + \frac{1}{w}\right) + 2L_1^2\delta^2
+ \frac{2L_1\eta d^2M^2}{\delta^2}$$

**Our bound:**

$$\frac{\mathbb{E}R}{T} \le \frac{4M}{\eta w} + L_1^2\delta^2 + \frac{L_1\eta d^2 M^2}{\delta^2}.$$
"""

import math
from collections.abc import Iterator

from localregret.evidence.check import control, searched
from localregret.evidence.claim import Claim, statement_in
from localregret.evidence.kinds import attains, exponent, holds, holds_as_printed, matches
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.one_point import OnePointOGD
from localregret.paper.shared.games import on_matched_wave, with_bounds, with_burn_in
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
from localregret.streams.instances import standing_sine


def grid(d: int, w: int, eta: float, delta: float) -> Iterator[Cell]:
    return on_wave_and_well(OnePointOGD(eta, delta), d, w)


def worst_step(d: int, w: int, eta: float, delta: float, repeats: int) -> Iterator[Cell]:
    return worst_case(OnePointOGD(eta, delta), d, w, repeats)


def step(d: int, w: int, eta: float, delta: float) -> Cell:
    return on_matched_wave(OnePointOGD(eta, delta), d, w)


def bias(w: int, eta: float, delta: float) -> Iterator[Cell]:
    return on_ripple(OnePointOGD(eta, delta), w)


def variance(w: int, eta: float, delta: float) -> Cell:
    return with_bounds(with_burn_in(OnePointOGD(eta, delta), standing_sine(1, at=-math.pi / 2), w))


SWEEPS: dict[str, Builder] = {"grid": grid, "worst_step": worst_step, "step": step, "bias": bias, "variance": variance}

CLAIM = Claim(
    name="theorem_5",
    order=11,
    title="Theorem 5",
    summary="One-point OGD's bound, term by term",
    rate=r"$T/(\eta w) + \delta^2 T + d^2\eta T/\delta^2$",
    statement=statement_in(__doc__),
    finding=r"""One-point OGD's regret went as $\eta^{<<step term: exponent in eta>>}$ where the step term rules, and as
$\delta^{<<bias term: exponent in delta>>}$ where the bias does, for the paper's $\eta^{-1}$ and $\delta^2$.
At the longest step it reached <<variance term: regret / term>>% of the variance term. Mean regret reached at most
<<regret / bound>>% of our bound.""",
    sections=[
        "algorithms#one-point-ogd",
        "bounds#theorems-5-and-6-and-their-corollaries",
        *WAVE_AND_RIPPLE_SECTIONS,
        "instances#standing-valley",
    ],
    instance=WAVES_AND_RIPPLE
    + r""" The bottom of $-\cos x$ attains the variance term: the loss there is far from zero, and the estimator turns
that level into noise.""",
    correction="""In our copy of the paper, the last lines of (26) lack a factor $T$ on the variance term, and the runs
in the last figure exceed that line (B10). We check (26) with the $T$ restored. Algorithm 4 lacks $u_t$ in our
copy (B12). Both may be artefacts of that copy, and the theorem's own statement is right.""",
    limits="All three terms are attained, the last two in one dimension only. " + LIMITS,
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        searched(holds("regret / bound", list(SWEEPS))),
        searched(holds_as_printed("regret / printed bound, with its T restored", list(SWEEPS), "restored")),
        searched(exponent("step term: exponent in eta", "worst_step", "eta", -1, headline="η")),
        control(exponent("step term: a frozen learner's exponent in eta", "worst_step:frozen", "eta", 0)),
        searched(matches("step term: worst case / closed form", "worst_step")),
        searched(needed("step", "worst_step")),
        exponent("bias term: exponent in delta", "bias", "delta", 2, headline="δ"),
        control(exponent("bias term: a frozen learner's exponent in delta", "bias:frozen", "delta", 0)),
        needed("bias", "bias"),
        matches("matched wave and ripple: regret / closed form", own_instance(["step", "bias"])),
        attains("variance term: regret / term", where("variance", "eta == eta.max()"), "variance"),
        needed("variance", "variance"),
    ],
    panels=[
        term_panel("Step term: worst case of the suite", "worst_step:*", "eta", "step"),
        term_panel("Step term: matched waves", "step", "eta", "step"),
        term_panel("Bias term: a ripple as fine as the probe", "bias", "delta", "bias"),
        wave_and_well_panel("grid"),
        term_panel("Variance term: the bottom of a cosine", "variance", "eta", "variance"),
    ],
)
