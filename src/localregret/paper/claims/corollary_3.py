r"""Corollary 3: the rate of SkipOGD.

With one loss value a round, $\eta = 1/(3L_1 d)$ and $\delta = 1/\sqrt{w}$, SkipOGD has
expected local regret $O(dT/w)$.

**The paper's bound,** the last line of (43) at this tuning:

$$\frac{\mathbb{E}R}{T} \le 24L_1dM\left(\frac{1}{T} + \frac{1}{w}\right)
+ \frac{8dM^2 + (2d/3 + 2)L_1^2}{w} + \frac{L_0^2}{w^2}$$

**Our bound:**

$$\frac{\mathbb{E}R}{T} \le \frac{24L_1dM}{w} + \frac{d(L_1/2 + 2M)^2 + L_1^2}{3w}
+ \frac{(L_1/\sqrt{w} + 2L_0/w)^2}{3}$$
"""

from localregret.evidence.check import control, searched
from localregret.evidence.claim import statement_in
from localregret.evidence.kinds import broken_somewhere, exponent, holds, matches
from localregret.evidence.panel import Panel
from localregret.experiments.sweep import Builder
from localregret.learners.skip import SkipOGD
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
    tuning = Tuning(SkipOGD, step, radius)
    return {
        "worst_window": tuning.worst_case,
        "worst_dimension": tuning.worst_case,
        "window": tuning.matched_wave,
        "dimension": tuning.matched_wave,
        "horizon": tuning.horizon,
        "well_window": tuning.well,
        "well_dimension": tuning.well,
    }


CLAIM = Corollary(
    name="corollary_3",
    order=7,
    title="Corollary 3",
    summary="SkipOGD, one value a round",
    rate="$dT/w$",
    statement=statement_in(__doc__),
    finding=r"""With one value a round, SkipOGD's worst regret per round fell as
$w^{<<worst case: exponent in w>>}$ and grew as $d^{<<worst case: exponent in d>>}$, where the paper has $d/w$.
Mean regret reached at most <<regret / bound>>% of our bound, which a frozen learner broke
<<a frozen learner breaks the bound>> times over.""",
    sections=["algorithms#skipogd", "bounds#theorem-3-and-corollary-3-skipogd", *INSTANCE_SECTIONS],
    instance=INSTANCES,
    limits=LIMITS,
    notebook="rates",
    sweeps_at=sweeps,
    sweeps=sweeps(),
    checks=[
        searched(holds("regret / bound", list(sweeps()))),
        broken_somewhere("a frozen learner breaks the bound", "worst_window:frozen"),
        searched(exponent("worst case: exponent in w", "worst_window", "w", -1, headline="w")),
        control(exponent("worst case: a frozen learner's exponent in w", "worst_window:frozen", "w", 0)),
        searched(exponent("worst case: exponent in d", "worst_dimension", "d", 1, headline="d")),
        control(exponent("worst case: a frozen learner's exponent in d", "worst_dimension:frozen", "d", 0)),
        searched(matches("worst case: regret / closed form", ["worst_window", "worst_dimension"])),
        matches_wave("matched wave: regret / closed form", ["window", "dimension", "horizon"]),
        matches("well: regret / closed form", ["well_window", "well_dimension"]),
    ],
    panels=[
        worst_panel("Worst case of the suite, by window", "worst_window", "w"),
        worst_panel("Worst case of the suite, by dimension", "worst_dimension", "d"),
        Panel("Matched wave, by window", "window:*", "w", caption=BESIDE_OGD),
        Panel("Matched wave, by dimension", "dimension:*", "d", caption=BESIDE_OGD),
        Panel("Matched wave, by horizon", "horizon", "T", caption=LINEAR_IN_T),
        Panel("Well, by window", "well_window", "w", caption=ON_THE_WELL),
        Panel("Well, by dimension", "well_dimension", "d", caption=ON_THE_WELL),
    ],
)
