r"""Corollary 5: the rate of OGD with the one-point estimator.

One-point OGD (Algorithm 4) is online gradient descent with the one-point estimator (4). With the step size
$\eta = 1/(d w^{2/3})$ and the smoothing radius $\delta = w^{-1/6}$, it has expected local regret
$\mathbb{E}R = O(dT/w^{1/3})$.

**The paper's bound,** (26) at these parameters, with its missing factor $T$ restored (B10), which the figures call
"corrected":

$$\frac{\mathbb{E}R}{T} \le 4dMw^{2/3}\left(\frac{1}{T} + \frac{1}{w}\right)
+ \frac{2L_1^2 + 2L_1dM^2}{w^{1/3}}$$

**Our bound,** which a language model derived:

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
    WITH_ITS_CONTROL,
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
    summary="One-point OGD, one function value per round",
    rate="$dT/w^{1/3}$",
    statement=statement_in(__doc__),
    finding=f"""One-point OGD is online gradient descent with each gradient estimated from a single function value. Its
worst-case regret per round over our hard losses, measured after a burn-in of a few windows, scaled as
$w^{{<<worst case: exponent in w of the regret per round after the burn-in>>}}$ and as
$d^{{<<worst case: exponent in d of the regret per round after the burn-in>>}}$, where the paper claims $d/w^{{1/3}}$.
{WITH_ITS_CONTROL}""",
    sections=["algorithms#one-point-ogd", "bounds#theorems-5-and-6-and-their-corollaries", *INSTANCE_SECTIONS],
    instance=f"""{INSTANCES} One-point OGD's regret on the well approaches its closed form slowly, so we check only its
exponent.""",
    correction="""In our copy of the paper, Algorithm 4 lacks the factor $u_t$ of the estimator (4), which we restore
(B12). The corollary is true, but its parameters are not the best that Theorem 5 allows. Another choice improves the
factor $d$ to $d^{2/3}$ (B22), as our runs confirm (`residual_retuned`).""",
    limits=f"""At short windows and in high dimension, the worst case of one-point OGD is within a small factor of that
of a learner that never moves. The two differ in their exponents, and at long windows only the latter violates the
bound. {LIMITS}""",
    notebook="rates",
    sweeps_at=sweeps,
    sweeps=sweeps(),
    checks=[
        searched(holds("total regret / our upper bound", list(sweeps()))),
        broken_somewhere("a learner that never moves: total regret / our upper bound", "worst_window:frozen"),
        searched(
            exponent(
                "worst case: exponent in w of the regret per round after the burn-in",
                "worst_window",
                "w",
                -1 / 3,
                headline="w",
            )
        ),
        control(exponent("worst case of a learner that never moves: exponent in w", "worst_window:frozen", "w", 0)),
        searched(
            exponent(
                "worst case: exponent in d of the regret per round after the burn-in",
                "worst_dimension",
                "d",
                1,
                headline="d",
            )
        ),
        control(exponent("worst case of a learner that never moves: exponent in d", "worst_dimension:frozen", "d", 0)),
        searched(
            matches("worst case: regret per round after the burn-in / closed form", ["worst_window", "worst_dimension"])
        ),
        matches_wave(
            "matched wave: regret per round after the burn-in / closed form", ["window", "dimension", "horizon"]
        ),
        exponent("blinking well: exponent in w of the regret per round after the burn-in", "well", "w", -1 / 3),
    ],
    panels=[
        worst_panel("Worst case over our hard losses, by window", "worst_window", "w"),
        worst_panel("Worst case over our hard losses, by dimension", "worst_dimension", "d"),
        Panel("Matched wave, by window", "window:*", "w", caption=BESIDE_OGD),
        Panel("Matched wave, by dimension", "dimension:*", "d", caption=BESIDE_OGD),
        Panel("Matched wave, by horizon", "horizon", "T", caption=LINEAR_IN_T),
        Panel("Blinking well, by window", "well", "w", caption=ON_THE_WELL),
    ],
)
