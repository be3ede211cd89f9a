"""Corollary 3: the rate of SkipOGD."""

from functools import partial

from localregret.evidence.kinds import matches
from localregret.evidence.panel import Panel
from localregret.experiments.sweep import Builder
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.corollary import Corollary
from localregret.paper.shared.rates import INSTANCE_SECTIONS, INSTANCES, LIMITS, ON_THE_WELL, Rate

RATE = Rate(SkipOGD, in_w=-1, in_d=1)
WELLS = ["well_window", "well_dimension"]


def sweeps(rate: Rate) -> dict[str, Builder]:
    return rate.sweeps | dict.fromkeys(WELLS, rate.well)


CLAIM = Corollary(
    name="corollary_3",
    order=7,
    title="Corollary 3",
    summary="SkipOGD, one value a round",
    rate="$dT/w$",
    statement=r"""With one loss value a round, $\eta = 1/(3L_1 d)$ and $\delta = 1/\sqrt{w}$, SkipOGD has
expected local regret $O(dT/w)$.

**The paper's bound,** the last line of (43) at this tuning:

$$\frac{\mathbb{E}R}{T} \le 24L_1dM\left(\frac{1}{T} + \frac{1}{w}\right)
+ \frac{8dM^2 + (2d/3 + 2)L_1^2}{w} + \frac{L_0^2}{w^2}$$

**Our bound:**

$$\frac{\mathbb{E}R}{T} \le \frac{24L_1dM}{w} + \frac{d(L_1/2 + 2M)^2 + L_1^2}{3w}
+ \frac{(L_1/\sqrt{w} + 2L_0/w)^2}{3}$$""",
    finding=r"""With one value a round, SkipOGD's worst regret per round fell as
$w^{<<worst case: exponent in w>>}$ and grew as $d^{<<worst case: exponent in d>>}$, where the paper has $d/w$.
Mean regret reached at most <<regret / bound>>% of our bound, which a frozen learner broke
<<a frozen learner breaks the bound>> times over.""",
    sections=["algorithms#skipogd", "bounds#theorem-3-and-corollary-3-skipogd", *INSTANCE_SECTIONS],
    instance=INSTANCES,
    limits=LIMITS,
    notebook="rates",
    sweeps_at=partial(RATE.sweeps_at, sweeps),
    sweeps=sweeps(RATE),
    checks=[*RATE.checks(*WELLS), matches("well: regret / closed form", WELLS)],
    panels=[
        *RATE.panels,
        Panel("Well, by window", "well_window", "w", caption=ON_THE_WELL),
        Panel("Well, by dimension", "well_dimension", "d", caption=ON_THE_WELL),
    ],
)
