r"""Corollary 3: the rate of SkipOGD.

SkipOGD (Algorithm 2) queries one function value per round. With the step size $\eta = 1/(3L_1 d)$ and the smoothing
radius $\delta = 1/\sqrt{w}$, it has expected local regret $\mathbb{E}R = O(dT/w)$.

**The paper's bound,** the last line of (43) at these parameters:

$$\frac{\mathbb{E}R}{T} \le 24L_1dM\left(\frac{1}{T} + \frac{1}{w}\right)
+ \frac{8dM^2 + (2d/3 + 2)L_1^2}{w} + \frac{L_0^2}{w^2}$$

**Our bound,** which a language model derived:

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
    WITH_ITS_CONTROL,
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
    summary="SkipOGD, one function value per round",
    rate="$dT/w$",
    statement=statement_in(__doc__),
    finding=f"""SkipOGD queries one function value per round, and updates its iterate in every second round. Its
worst-case regret per round over our hard losses, measured after a burn-in of a few windows, scaled as
$w^{{<<worst case: exponent in w of the regret per round after the burn-in>>}}$ and as
$d^{{<<worst case: exponent in d of the regret per round after the burn-in>>}}$, where the paper claims $d/w$.
{WITH_ITS_CONTROL}""",
    sections=["algorithms#skipogd", "bounds#theorem-3-and-corollary-3-skipogd", *INSTANCE_SECTIONS],
    instance=INSTANCES,
    limits=LIMITS,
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
                -1,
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
        matches("blinking well: regret per round after the burn-in / closed form", ["well_window", "well_dimension"]),
    ],
    panels=[
        worst_panel("Worst case over our hard losses, by window", "worst_window", "w"),
        worst_panel("Worst case over our hard losses, by dimension", "worst_dimension", "d"),
        Panel("Matched wave, by window", "window:*", "w", caption=BESIDE_OGD),
        Panel("Matched wave, by dimension", "dimension:*", "d", caption=BESIDE_OGD),
        Panel("Matched wave, by horizon", "horizon", "T", caption=LINEAR_IN_T),
        Panel("Blinking well, by window", "well_window", "w", caption=ON_THE_WELL),
        Panel("Blinking well, by dimension", "well_dimension", "d", caption=ON_THE_WELL),
    ],
)
