r"""Corollary 5: the rate of OGD with the one-point estimator.

With $\eta = 1/(d w^{2/3})$ and $\delta = w^{-1/6}$, OGD with the one-point estimator (4) has
expected local regret $O(dT/w^{1/3})$.

**The paper's bound,** (26) with its $T$ restored (B10), at this tuning:

$$\frac{\mathbb{E}R}{T} \le 4dMw^{2/3}\left(\frac{1}{T} + \frac{1}{w}\right)
+ \frac{2L_1^2 + 2L_1dM^2}{w^{1/3}}$$

**Our bound:**

$$\frac{\mathbb{E}R}{T} \le \frac{4dM + L_1^2 + L_1dM^2}{w^{1/3}}$$
"""

from localregret.evidence.check import control, searched
from localregret.evidence.claim import statement_in
from localregret.evidence.kinds import broken_somewhere, exponent, holds, matches
from localregret.evidence.panel import Panel
from localregret.experiments.sweep import Builder
from localregret.learners.one_point import OnePointOGD
from localregret.paper.shared.corollary import Corollary
from localregret.paper.shared.rates import (
    BESIDE_OGD,
    INSTANCE_SECTIONS,
    INSTANCES,
    LIMITS,
    LINEAR_IN_T,
    ON_THE_WELL,
    Tuning,
    matches_wave,
)
from localregret.paper.shared.suite import worst_panel


def sweeps(step: float = 1, radius: float = 1) -> dict[str, Builder]:
    tuning = Tuning(OnePointOGD, step, radius)
    return {
        "worst_window": tuning.worst_case,
        "worst_dimension": tuning.worst_case,
        "window": tuning.matched_wave,
        "dimension": tuning.matched_wave,
        "horizon": tuning.horizon,
        "well": tuning.well,
    }


CLAIM = Corollary(
    name="corollary_5",
    order=12,
    title="Corollary 5",
    summary="One-point OGD, one value a round",
    rate="$dT/w^{1/3}$",
    statement=statement_in(__doc__),
    finding=r"""One-point OGD's worst regret per round fell as $w^{<<worst case: exponent in w>>}$ and grew as
$d^{<<worst case: exponent in d>>}$, where the paper has $d/w^{1/3}$.
Mean regret reached at most <<regret / bound>>% of our bound, which a frozen learner broke
<<a frozen learner breaks the bound>> times over.""",
    sections=["algorithms#one-point-ogd", "bounds#theorems-5-and-6-and-their-corollaries", *INSTANCE_SECTIONS],
    instance=INSTANCES + " The well's closed form is approached slowly here, so only its exponent is checked.",
    correction=r"""In our copy of the paper, Algorithm 4 lacks the factor $u_t$ that (4) has, and we restore it (B12).
The corollary is true, but its tuning is not the best that Theorem 5 allows: another gives $d^{2/3}$ for $d$ (B22), as
`residual_retuned` confirms.""",
    limits="""This rate is slow: at the shortest window and at the largest dimension, the learner does no better than a
frozen one. Only the exponents, and the bound at the longest window, tell them apart. """
    + LIMITS,
    notebook="rates",
    sweeps_at=sweeps,
    sweeps=sweeps(),
    checks=[
        searched(holds("regret / bound", list(sweeps()))),
        broken_somewhere("a frozen learner breaks the bound", "worst_window:frozen"),
        searched(exponent("worst case: exponent in w", "worst_window", "w", -1 / 3, headline="w")),
        control(exponent("worst case: a frozen learner's exponent in w", "worst_window:frozen", "w", 0)),
        searched(exponent("worst case: exponent in d", "worst_dimension", "d", 1, headline="d")),
        control(exponent("worst case: a frozen learner's exponent in d", "worst_dimension:frozen", "d", 0)),
        searched(matches("worst case: regret / closed form", ["worst_window", "worst_dimension"])),
        matches_wave("matched wave: regret / closed form", ["window", "dimension", "horizon"]),
        exponent("well: exponent in w", "well", "w", -1 / 3),
    ],
    panels=[
        worst_panel("Worst case of the suite, by window", "worst_window", "w"),
        worst_panel("Worst case of the suite, by dimension", "worst_dimension", "d"),
        Panel("Matched wave, by window", "window:*", "w", caption=BESIDE_OGD),
        Panel("Matched wave, by dimension", "dimension:*", "d", caption=BESIDE_OGD),
        Panel("Matched wave, by horizon", "horizon", "T", caption=LINEAR_IN_T),
        Panel("Well, by window", "well", "w", caption=ON_THE_WELL),
    ],
)
