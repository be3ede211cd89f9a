r"""Theorem 5, term by term.

One-point OGD (Algorithm 4) is online gradient descent with the one-point estimator (4). With the step size $\eta$ and
the smoothing radius $\delta$, it has expected local regret
$\mathbb{E}R = O(T/(\eta w) + \delta^2 T + d^2\eta T/\delta^2)$. We call these the *step-size* term, the *bias* term and
the *variance* term.

**The paper's bound,** (26) with its missing factor $T$ restored (B10), which the figures call "corrected":

$$\frac{\mathbb{E}R}{T} \le \frac{4M}{\eta}\left(\frac{1}{T} + \frac{1}{w}\right) + 2L_1^2\delta^2
+ \frac{2L_1\eta d^2M^2}{\delta^2}$$

**Our bound,** which a language model derived:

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
    ON_HARD_LOSSES,
    ON_MATCHED_WAVES,
    ON_THE_RIPPLE,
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
AT_THE_MINIMUM = r"The learner starts at the minimum of the fixed loss $-\cos x$."

CLAIM = Claim(
    name="theorem_5",
    order=11,
    title="Theorem 5",
    summary="One-point OGD's regret bound, term by term",
    rate=r"$T/(\eta w) + \delta^2 T + d^2\eta T/\delta^2$",
    statement=statement_in(__doc__),
    finding=r"""One-point OGD is online gradient descent with each gradient estimated from a single function value. We
chose losses on which each term of its bound dominates. After a burn-in of a few windows, its regret per round scaled as
$\eta^{<<step-size term: exponent in η of the regret per round after the burn-in>>}$ in the step size, and as
$\delta^{<<bias term: exponent in δ of the regret per round after the burn-in>>}$ in the smoothing radius, where the
paper claims $\eta^{-1}$ and $\delta^2$. Over all $T$ rounds, regret (the mean over seeds) was at most
<<total regret / our upper bound>>% of our upper bound, which a language model derived. At the largest step size, regret
per round after the burn-in was <<largest step size: regret per round after the burn-in / variance term>>% of our
bound's term for the estimator's variance.""",
    sections=[
        "algorithms#one-point-ogd",
        "bounds#theorems-5-and-6-and-their-corollaries",
        *WAVE_AND_RIPPLE_SECTIONS,
        "instances#standing-valley",
    ],
    instance=rf"""{WAVES_AND_RIPPLE}

The fixed loss $-\cos x$ attains the variance term. Its value at the minimum is far from 0, and the one-point estimator
turns that value into noise.""",
    correction="""In our copy of the paper, the last lines of (26) lack a factor $T$ on the variance term, and the runs
in the last figure exceed the bound as printed (B10). Algorithm 4 also lacks the factor $u_t$ (B12). Both errors may
come from our machine conversion of the PDF. The statement of the theorem is correct.""",
    limits=f"The runs attain all three terms, but the bias and variance terms only in one dimension. {LIMITS}",
    notebook="terms",
    sweeps=SWEEPS,
    checks=[
        searched(holds("total regret / our upper bound", list(SWEEPS))),
        searched(
            holds_as_printed(
                "total regret / the paper's upper bound, with its factor T restored", list(SWEEPS), "restored"
            )
        ),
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
        attains(
            "largest step size: regret per round after the burn-in / variance term",
            where("variance", "eta == eta.max()"),
            "variance",
        ),
        needed("variance", "variance"),
    ],
    panels=[
        term_panel("Step-size term: worst case over our hard losses", "worst_step:*", "eta", "step", ON_HARD_LOSSES),
        term_panel("Step-size term: matched waves", "step", "eta", "step", ON_MATCHED_WAVES),
        term_panel("Bias term: a ripple on the scale of the smoothing radius", "bias", "delta", "bias", ON_THE_RIPPLE),
        wave_and_well_panel("grid"),
        term_panel("Variance term: the minimum of a cosine", "variance", "eta", "variance", AT_THE_MINIMUM),
    ],
)
