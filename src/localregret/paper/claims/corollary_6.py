r"""Corollary 6: the rate of OGD with the residual estimator.

Residual OGD (Algorithm 5) is online gradient descent with the residual estimator (5). With the step size
$\eta = 1/(3L_0 d\sqrt{w})$ and the smoothing radius $\delta = 1/\sqrt{w}$, it has expected local regret
$\mathbb{E}R = O(dT/\sqrt{w})$.

**The paper's bound,** displayed after (34), at these parameters and with its two errors uncorrected (B11, B15):

$$\frac{\mathbb{E}R}{T} \le 6L_0dM\sqrt{w}\left(\frac{1}{T} + \frac{1}{w}\right) + \frac{2L_1}{w}
+ \frac{2L_1d}{3L_0\sqrt{w}}\left(12L_0^2 + \frac{12M^2}{w} + \frac{M^2w}{T}\right)$$

**Our bound,** which a language model derived:

$$\frac{\mathbb{E}R}{T} \le \frac{12L_0dM}{\sqrt{w}} + \frac{L_1^2}{w}
+ \frac{3L_1d}{4L_0\sqrt{w}}\left(\frac{2M}{\sqrt{w}} + \sqrt{2}L_0\right)^2$$
"""

from localregret.evidence.check import control, searched
from localregret.evidence.claim import statement_in
from localregret.evidence.kinds import broken_somewhere, exponent, holds, matches
from localregret.evidence.panel import Panel
from localregret.experiments.sweep import Builder
from localregret.learners.residual import ResidualOGD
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
    tuning = Tuning(ResidualOGD, step, radius)
    return {
        "worst_window": tuning.worst_case,
        "worst_dimension": tuning.worst_case,
        "window": tuning.matched_wave,
        "dimension": tuning.matched_wave,
        "horizon": tuning.horizon,
        "well": tuning.well,
    }


CLAIM = Corollary(
    name="corollary_6",
    order=15,
    title="Corollary 6",
    summary="Residual OGD, one function value per round",
    rate=r"$dT/\sqrt{w}$",
    statement=statement_in(__doc__),
    finding=rf"""Residual OGD is online gradient descent with one function value per round, and estimates each gradient
from the difference of the last two values. Its worst-case regret per round over our hard losses, measured after a
burn-in of a few windows, scaled as $w^{{<<worst case: exponent in w of the regret per round after the burn-in>>}}$ and
as $d^{{<<worst case: exponent in d of the regret per round after the burn-in>>}}$, where the paper claims
$d/\sqrt{{w}}$. {WITH_ITS_CONTROL}""",
    sections=["algorithms#residual-ogd", "bounds#theorems-5-and-6-and-their-corollaries", *INSTANCE_SECTIONS],
    instance=INSTANCES,
    correction="""The corollary is true, but its parameters are not the best for this algorithm. A larger smoothing
radius and a larger step size give regret $O(dT/w^{2/3})$ (B22), as our runs confirm (`residual_retuned`).""",
    limits=rf"""On the blinking well, regret per round falls as $w^{{-3/2}}$. So the runs do **not** show that the
estimator forces the rate $d/\sqrt{{w}}$, which comes from the paper's small step size. {LIMITS}""",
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
                -1 / 2,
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
        matches("blinking well: regret per round after the burn-in / closed form", "well"),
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
