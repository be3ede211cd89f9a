"""Theorem 5, term by term."""

import math

from localregret.evidence.claim import Claim
from localregret.evidence.kinds import attains
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell
from localregret.learners.one_point import OnePointOGD
from localregret.paper.shared.games import with_bounds, with_burn_in
from localregret.paper.shared.terms import (
    LIMITS,
    WAVE_AND_RIPPLE_SECTIONS,
    WAVES_AND_RIPPLE,
    BiasedDescent,
    needed,
    term_panel,
)
from localregret.streams.instances import standing_sine

TERMS = BiasedDescent(OnePointOGD)


def variance(w: int, eta: float, delta: float) -> Cell:
    return with_bounds(with_burn_in(OnePointOGD(eta, delta), standing_sine(1, at=-math.pi / 2), w))


CLAIM = Claim(
    name="theorem_5",
    order=11,
    title="Theorem 5",
    summary="One-point OGD's bound, term by term",
    rate=r"$T/(\eta w) + \delta^2 T + d^2\eta T/\delta^2$",
    statement=r"""One-point OGD has expected regret $O(T/(\eta w) + \delta^2 T + d^2\eta T/\delta^2)$: a *step*,
a *bias* and a *variance* term.

**The paper's bound,** (26) with its $T$ restored (B10):

$$\frac{\mathbb{E}R}{T} \le \frac{4M}{\eta}\left(\frac{1}{T} + \frac{1}{w}\right) + 2L_1^2\delta^2
+ \frac{2L_1\eta d^2M^2}{\delta^2}$$

**Our bound:**

$$\frac{\mathbb{E}R}{T} \le \frac{4M}{\eta w} + L_1^2\delta^2 + \frac{L_1\eta d^2 M^2}{\delta^2}.$$""",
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
    sweeps={**TERMS.sweeps, "variance": variance},
    checks=[
        *TERMS.checks("restored"),
        attains("variance term: regret / term", where("variance", "eta == eta.max()"), "variance"),
        needed("variance", "variance"),
    ],
    panels=[
        *TERMS.panels,
        term_panel("Variance term: the bottom of a cosine", "variance", "eta", "variance"),
    ],
)
