r"""Corollary 6: the rate of OGD with the residual estimator.

With $\eta = 1/(3L_0 d\sqrt{w})$ and $\delta = 1/\sqrt{w}$, OGD with the residual estimator
(5) has expected local regret $O(dT/\sqrt{w})$.

**The paper's bound,** the display after (34) at this tuning, slips included (B11, B15):

$$\frac{\mathbb{E}R}{T} \le 6L_0dM\sqrt{w}\left(\frac{1}{T} + \frac{1}{w}\right) + \frac{2L_1}{w}
+ \frac{2L_1d}{3L_0\sqrt{w}}\left(12L_0^2 + \frac{12M^2}{w} + \frac{M^2w}{T}\right)$$

**Our bound:**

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
    summary="Residual OGD, one value a round",
    rate=r"$dT/\sqrt{w}$",
    statement=statement_in(__doc__),
    finding=r"""Residual OGD's worst regret per round fell as $w^{<<worst case: exponent in w>>}$ and grew as
$d^{<<worst case: exponent in d>>}$, where the paper has $d/\sqrt{w}$.
Mean regret reached at most <<regret / bound>>% of our bound, which a frozen learner broke
<<a frozen learner breaks the bound>> times over.""",
    sections=["algorithms#residual-ogd", "bounds#theorems-5-and-6-and-their-corollaries", *INSTANCE_SECTIONS],
    instance=INSTANCES,
    correction=r"""The corollary is true, but its tuning is not the best for this learner: a wider radius and a longer
step give $dT/w^{2/3}$ (B22), as `residual_retuned` confirms.""",
    limits=r"""The well does **not** attain this rate: its regret falls as $w^{-3/2}$. So the runs show that the
small step costs $d/\sqrt{w}$, and not that the estimator does. """
    + LIMITS,
    notebook="rates",
    sweeps_at=sweeps,
    sweeps=sweeps(),
    checks=[
        searched(holds("regret / bound", list(sweeps()))),
        broken_somewhere("a frozen learner breaks the bound", "worst_window:frozen"),
        searched(exponent("worst case: exponent in w", "worst_window", "w", -1 / 2, headline="w")),
        control(exponent("worst case: a frozen learner's exponent in w", "worst_window:frozen", "w", 0)),
        searched(exponent("worst case: exponent in d", "worst_dimension", "d", 1, headline="d")),
        control(exponent("worst case: a frozen learner's exponent in d", "worst_dimension:frozen", "d", 0)),
        searched(matches("worst case: regret / closed form", ["worst_window", "worst_dimension"])),
        matches_wave("matched wave: regret / closed form", ["window", "dimension", "horizon"]),
        matches("well: regret / closed form", "well"),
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
