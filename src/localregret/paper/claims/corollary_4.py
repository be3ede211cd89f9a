r"""Corollary 4: the rate of LoopOGD, and the paper's three remarks on it.

LoopOGD (Algorithm 3) queries $2K$ function values per round. With the step size $\eta = 1/(2L_1 d)$ and the smoothing
radius $\delta = 1/(\sqrt{d}\,w)$, it has expected local regret $\mathbb{E}R = O(dT/(wK) + T/w^2)$. The paper remarks
that (i) SkipOGD, with one function value per round, matches LoopOGD at $K = 1$ up to a constant, (ii) $K = wd$ gives
the regret $O(T/w^2)$ of methods with many gradients per round, and (iii) in between, more queries give less regret.

**The paper's bound,** the last line of (51) at these parameters:

$$\frac{\mathbb{E}R}{T} \le 16L_1dM\left(\frac{1}{T} + \frac{1}{wK}\right)
+ \frac{8L_0^2 + (1 + 4/d)L_1^2}{w^2}$$

**Our bound,** which a language model derived:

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
    UNDER_OUR_BOUND,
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
WITH_SKIPOGD = "SkipOGD is shown for remark (i). The bounds are LoopOGD's."

CLAIM = Corollary(
    name="corollary_4",
    order=10,
    title="Corollary 4",
    summary="LoopOGD, 2K function values per round",
    rate="$dT/(wK) + T/w^2$",
    statement=statement_in(__doc__),
    finding=f"""LoopOGD takes $K$ inner steps per round, each from two function values. Its worst-case regret per round
over our hard losses, measured after a burn-in of a few windows, scaled as
$w^{{<<worst case: exponent in w of the regret per round after the burn-in>>}}$,
$d^{{<<worst case: exponent in d of the regret per round after the burn-in>>}}$ and
$K^{{<<worst case: exponent in K of the regret per round after the burn-in>>}}$, where the paper claims $d/(wK)$. With
$K = wd$, on cosines with random phases, regret per round after the burn-in scaled as
$w^{{<<remark (ii), K = wd: exponent in w of the regret per round after the burn-in>>}}$, where the paper claims
$w^{{-2}}$. {UNDER_OUR_BOUND}""",
    sections=["algorithms#loopogd", "bounds#theorem-4-and-corollary-4-loopogd", *INSTANCE_SECTIONS],
    instance=f"""{INSTANCES} LoopOGD's regret on the well comes only from its smoothing radius, and falls as $1/w^2$ per
round.

For remark (i) we compare the worst cases of SkipOGD and LoopOGD. For remark (ii) we use **random phases**, a cosine
whose phase is drawn afresh in every round. On that loss every learner has expected regret at least $1/(2w^2)$ per
round. For remark (iii) we add a matched wave to random phases, and find the $K$ beyond which more queries stop reducing
regret. That $K$ depends on the two amplitudes, so the main test is whether it is proportional to $w$.""",
    correction="""The paper's discussion says that LoopOGD with $K = 1$ is OGD with the two-point estimator. It is that
algorithm delayed by one round, which has the same rate (B8).""",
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
        searched(
            exponent(
                "worst case: exponent in K of the regret per round after the burn-in",
                "worst_budget",
                "K",
                -1,
                headline="K",
            )
        ),
        control(exponent("worst case of a learner that never moves: exponent in K", "worst_budget:frozen", "K", 0)),
        matches_wave("matched wave, as K varies: regret per round after the burn-in / closed form", "budget"),
        matches("blinking well: regret per round after the burn-in / closed form", "well"),
        searched(
            exponent(
                "remark (i): exponent in w of SkipOGD's worst case / LoopOGD's",
                skipping_over_loop("worst_window"),
                "w",
                0,
            )
        ),
        searched(
            exponent(
                "remark (i): exponent in d of SkipOGD's worst case / LoopOGD's",
                skipping_over_loop("worst_dimension"),
                "d",
                0,
            )
        ),
        exponent(
            "remark (ii), K = wd: exponent in w of the regret per round after the burn-in",
            "full_budget",
            "w",
            -2,
            slow=True,
        ),
        exceeds("remark (ii), K = wd: total regret / lower bound for any learner", "full_budget", "any_learner"),
        within(
            "remark (iii): K/(wd) at which more queries stop reducing regret",
            KNEE,
            "crossing",
            lambda tol: (1 / tol.knee, tol.knee),
        ),
        exponent(
            "remark (iii): exponent in w of the K/(wd) at which more queries stop helping",
            KNEE,
            "w",
            0,
            measure="crossing",
            slow=True,
        ),
    ],
    panels=[
        worst_panel("Worst case over our hard losses, by window", "worst_window", "w", WITH_SKIPOGD),
        worst_panel("Worst case over our hard losses, by dimension", "worst_dimension", "d", WITH_SKIPOGD),
        Panel("Matched wave, by window", "window:*", "w", caption=BESIDE_OGD),
        Panel("Matched wave, by dimension", "dimension:*", "d", caption=BESIDE_OGD),
        Panel("Matched wave, by horizon", "horizon", "T", caption=LINEAR_IN_T),
        worst_panel("Worst case over our hard losses, by query budget", "worst_budget", "K"),
        Panel(
            "Matched wave, by query budget",
            "budget",
            "K",
            caption="""With more inner steps, LoopOGD can follow a longer and flatter travelling cosine, on which its
regret is lower.""",
        ),
        Panel("Blinking well, by window", "well", "w", caption=ON_THE_WELL),
        Panel(
            "Remark (ii): random phases, at K = wd",
            "full_budget",
            "w",
            lines=("bound", "any_learner"),
            caption="""The lower bound holds because no learner can predict the cosine's newest phase.""",
        ),
        Panel(
            "Remark (iii): regret against the number of queries",
            "knee",
            "share",
            lines=(),
            caption="""The loss is the sum of a matched wave and a cosine with random phases. Each curve flattens where
more queries stop reducing regret.""",
        ),
    ],
)
