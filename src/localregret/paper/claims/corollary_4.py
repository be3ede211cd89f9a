r"""Corollary 4: the rate of LoopOGD, and the paper's three remarks on it.

With $2K$ loss values a round, $\eta = 1/(2L_1 d)$ and $\delta = 1/(\sqrt{d}\,w)$, LoopOGD has
expected local regret $O(dT/(wK) + T/w^2)$. The paper remarks that (i) SkipOGD matches $K = 1$ up to a
constant, (ii) $K = wd$ reaches the $T/w^2$ of methods with many gradients, and (iii) between the two,
queries trade against regret.

**The paper's bound,** the last line of (51) at this tuning:

$$\frac{\mathbb{E}R}{T} \le 16L_1dM\left(\frac{1}{T} + \frac{1}{wK}\right)
+ \frac{8L_0^2 + (1 + 4/d)L_1^2}{w^2}$$

**Our bound:**

$$\frac{\mathbb{E}R}{T} \le \frac{16L_1dM}{wK} + \frac{8L_0^2 + (1/4 + 1/d)L_1^2}{w^2}$$
"""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from localregret.engine.constants import UNIT
from localregret.evidence.check import control, searched
from localregret.evidence.claim import statement_in
from localregret.evidence.kinds import (
    broken_somewhere,
    crossings,
    exceeds,
    exponent,
    holds,
    matches,
    within,
)
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, quotient
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.loop import LoopOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.corollary import Corollary
from localregret.paper.shared.games import with_bounds, with_burn_in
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
from localregret.paper.shared.suite import worst_case, worst_panel
from localregret.paper.theory import lower_bounds
from localregret.streams.cosines import Cosines, RandomPhases
from localregret.streams.instances import direction, matched_wave
from localregret.streams.wave import TravellingWave


def budget(tuning: Tuning, d: int, w: int, K: int) -> Cell:
    return tuning.on_wave(tuning.learner(d, w, K), d, w)


def worst_budget(tuning: Tuning, d: int, w: int, K: int, repeats: int) -> Iterator[Cell]:
    return worst_case(tuning.learner(d, w, K), d, w, repeats)


def beside_skipping(tuning: Tuning, d: int, w: int, repeats: int) -> Iterator[Cell]:
    yield from tuning.worst_case(d, w, repeats)
    skipping = next(worst_case(SkipOGD.tuned(UNIT, d, w), d, w, repeats))
    yield Cell(skipping.experiment, "one value")


def full_budget(tuning: Tuning, d: int, w: int) -> Cell:
    play = with_burn_in(tuning.learner(d, w, w * d), RandomPhases(1.0, direction(d)), w)
    return with_bounds(play, any_learner=lower_bounds.random_phases(1, 1, w))


def knee(tuning: Tuning, w: int, share: float) -> Cell:
    """K = share w d, in d = 2. A matched wave runs along one axis, and random phases along the other."""
    learner = tuning.learner(2, w, math.ceil(share * w * 2))
    wave, (along, across) = matched_wave(2, w, learner.mean_step, amplitude=0.25), np.eye(2)
    terms = TravellingWave(0.25, wave.wavenumber * along, wave.frequency), RandomPhases(0.75, across)
    return with_bounds(with_burn_in(learner, Cosines(terms), w))


def sweeps(step: float = 1, radius: float = 1) -> dict[str, Builder]:
    tuning = Tuning(LoopOGD, step, radius)
    return {
        "worst_window": partial(beside_skipping, tuning),
        "worst_dimension": partial(beside_skipping, tuning),
        "window": tuning.matched_wave,
        "dimension": tuning.matched_wave,
        "horizon": tuning.horizon,
        "worst_budget": partial(worst_budget, tuning),
        "budget": partial(budget, tuning),
        "well": tuning.well,
        "full_budget": partial(full_budget, tuning),
        "knee": partial(knee, tuning),
    }


def skipping_over_loop(sweep: str) -> Rows:
    return quotient(f"{sweep}:one value", sweep, "rate")


KNEE = crossings("knee", "share", powers=(-1, 0))

CLAIM = Corollary(
    name="corollary_4",
    order=10,
    title="Corollary 4",
    summary="LoopOGD, 2K values a round",
    rate="$dT/(wK) + T/w^2$",
    statement=statement_in(__doc__),
    finding=r"""With $2K$ values a round, LoopOGD's worst regret per round went as
$w^{<<worst case: exponent in w>>}$, $d^{<<worst case: exponent in d>>}$ and
$K^{<<worst case: exponent in K>>}$, where the paper has $d/(wK)$. At $K = wd$ it fell as
$w^{<<(ii) K = wd: exponent in w>>}$.
Mean regret reached at most <<regret / bound>>% of our bound.""",
    sections=["algorithms#loopogd", "bounds#theorem-4-and-corollary-4-loopogd", *INSTANCE_SECTIONS],
    instance=INSTANCES
    + r""" On the well LoopOGD pays only for its radius, which falls as $1/w^2$. Remark (i) compares the two
learners' worst cases. Remark (ii) uses **random
phases**, on which every learner pays at least $1/(2w^2)$ a round. Remark (iii) adds a matched wave to
random phases. The share of each sets the constant in the knee, so its scaling with $w$ is the real test.""",
    correction="""The discussion calls LoopOGD at $K = 1$ two-point OGD. It is that, one round late,
at the same rate (B8).""",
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
        searched(exponent("worst case: exponent in K", "worst_budget", "K", -1, headline="K")),
        control(exponent("worst case: a frozen learner's exponent in K", "worst_budget:frozen", "K", 0)),
        matches_wave("matched wave: regret / closed form, by K", "budget"),
        matches("well: regret / closed form", "well"),
        searched(exponent("(i) SkipOGD / LoopOGD: exponent in w", skipping_over_loop("worst_window"), "w", 0)),
        searched(exponent("(i) SkipOGD / LoopOGD: exponent in d", skipping_over_loop("worst_dimension"), "d", 0)),
        exponent("(ii) K = wd: exponent in w", "full_budget", "w", -2, slow=True),
        exceeds("(ii) K = wd: regret / floor of any learner", "full_budget", "any_learner"),
        within("(iii) the knee in K, over wd", KNEE, "crossing", lambda tol: (1 / tol.knee, tol.knee)),
        exponent("(iii) the knee over wd: exponent in w", KNEE, "w", 0, measure="crossing", slow=True),
    ],
    panels=[
        worst_panel("Worst case of the suite, by window", "worst_window", "w"),
        worst_panel("Worst case of the suite, by dimension", "worst_dimension", "d"),
        Panel("Matched wave, by window", "window:*", "w", caption=BESIDE_OGD),
        Panel("Matched wave, by dimension", "dimension:*", "d", caption=BESIDE_OGD),
        Panel("Matched wave, by horizon", "horizon", "T", caption=LINEAR_IN_T),
        worst_panel("Worst case of the suite, by budget", "worst_budget", "K"),
        Panel("Matched wave, by budget", "budget", "K", caption="More inner steps keep up with longer, gentler waves."),
        Panel("Well, by window", "well", "w", caption=ON_THE_WELL),
        Panel(
            "(ii) Random phases, K = wd",
            "full_budget",
            "w",
            lines=("bound", "any_learner"),
            caption="No learner can foresee the newest phase, so none goes below the floor.",
        ),
        Panel(
            "(iii) Queries against regret",
            "knee",
            "share",
            lines=(),
            caption="A matched wave plus random phases. The knee is where more queries stop helping.",
        ),
    ],
)
