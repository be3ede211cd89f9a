"""Theorem 5, term by term."""

import math

from localregret.evidence.claim import CORRECTED, Claim
from localregret.evidence.rows import where
from localregret.experiments.cell import Cell
from localregret.learners.one_point import OnePointOGD
from localregret.paper.shared.games import with_bounds, with_burn_in
from localregret.paper.shared.terms import LIMITS, BiasedDescent, needed, term_panel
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
a *bias* and a *variance* term. With constants, we test

$$\frac{\mathbb{E}R}{T} \le \frac{4M}{\eta w} + L_1^2\delta^2 + \frac{L_1\eta d^2 M^2}{\delta^2}.$$""",
    instance=r"""**Matched waves** attain the step term. A **ripple** $\sin(kx)/k^2$ with $k = \pi/\delta$ attains
the bias term, because both probes return the same value. The bottom of $-\cos x$ attains the variance term:
the loss there is far from zero, and the estimator turns that level into noise.""",
    correction="""The printed bound (26) lacks a factor $T$ on its variance term, so runs can exceed it (erratum
B10), and Algorithm 4 lacks $u_t$ in our copy (B12). The theorem's own statement is right.""",
    limits="All three terms are attained, the last two in one dimension only. " + LIMITS,
    status=CORRECTED,
    notebook="terms",
    sweeps={**TERMS.sweeps, "variance": variance},
    checks=[*TERMS.checks, *needed("variance", where("variance", "eta == eta.max()"))],
    panels=[
        *TERMS.panels,
        term_panel("Variance term: the bottom of a cosine", "variance", "eta", "variance"),
    ],
)
