"""Corollary 4: the rate of LoopOGD, and the paper's three remarks on it."""

import math
from collections.abc import Iterator

import numpy as np

from localregret.engine.constants import UNIT
from localregret.evidence.claim import Claim
from localregret.evidence.kinds import crossings, exceeds, exponent, matches, within
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, quotient
from localregret.experiments.cell import Cell
from localregret.learners.loop import LoopOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.games import on_matched_wave, with_bounds, with_burn_in
from localregret.paper.shared.rates import LIMITS, MATCHED, Rate, well_control
from localregret.paper.theory import floors
from localregret.streams.cosines import Cosines, RandomPhases
from localregret.streams.instances import direction, matched_wave, wave_family
from localregret.streams.wave import TravellingWave

RATE = Rate(LoopOGD, in_w=-1, in_d=1)


def budget(d: int, w: int, K: int) -> Cell:
    return on_matched_wave(LoopOGD.tuned(UNIT, d, w, K), d, w)


def family(d: int, w: int) -> Iterator[Cell]:
    for wave in wave_family(d, w):
        member = f"|k|={wave.wavenumber:.3g}"
        yield with_bounds(with_burn_in(LoopOGD.tuned(UNIT, d, w), wave, w), member=member)
        yield with_bounds(with_burn_in(SkipOGD.tuned(UNIT, d, w), wave, w), "one value", member)


def full_budget(d: int, w: int) -> Cell:
    play = with_burn_in(LoopOGD.tuned(UNIT, d, w, w * d), RandomPhases(1.0, direction(d)), w)
    return with_bounds(play, any_learner=floors.random_phases(1, 1, w))


def knee(w: int, share: float) -> Cell:
    """K = share w d, in d = 2. A matched wave runs along one axis, and random phases along the other."""
    learner = LoopOGD.tuned(UNIT, 2, w, math.ceil(share * w * 2))
    wave, (along, across) = matched_wave(2, w, learner.mean_step, amplitude=0.25), np.eye(2)
    terms = TravellingWave(0.25, wave.wavenumber * along, wave.frequency), RandomPhases(0.75, across)
    return with_bounds(with_burn_in(learner, Cosines(terms), w))


def _skip_over_loop(sweep: str) -> Rows:
    return quotient(f"{sweep}:one value", sweep, "rate")


KNEE = crossings("knee", "share", powers=(-1, 0))

CLAIM = Claim(
    name="corollary_4",
    order=10,
    title="Corollary 4",
    summary="LoopOGD, 2K values a round",
    rate="$dT/(wK) + T/w^2$",
    statement=r"""With $2K$ loss values a round, $\eta = 1/(2L_1 d)$ and $\delta = 1/(\sqrt{d}\,w)$, LoopOGD has
expected local regret $O(dT/(wK) + T/w^2)$. The paper remarks that (i) SkipOGD matches $K = 1$ up to a
constant, (ii) $K = wd$ reaches the $T/w^2$ of methods with many gradients, and (iii) between the two,
queries trade against regret.""",
    instance=MATCHED
    + r""" On the well LoopOGD pays only for its radius, which falls as $1/w^2$. Remark (i) uses the **wave
family**, which is fixed for both learners and scored by its worst member. Remark (ii) uses **random
phases**, on which every learner pays at least $1/(2w^2)$ a round. Remark (iii) adds a matched wave to
random phases. The share of each sets the constant in the knee, so its scaling with $w$ is the real test.""",
    correction="""At $K = 1$, LoopOGD is two-point OGD delayed by one round. The rate is the same (erratum B8).""",
    limits=LIMITS,
    notebook="rates",
    sweeps={
        **RATE.sweeps,
        "budget": budget,
        "well": RATE.well,
        "family_window": family,
        "family_dimension": family,
        "full_budget": full_budget,
        "knee": knee,
    },
    checks=[
        *RATE.checks("budget", "well", "family_window", "family_dimension", "full_budget", "knee"),
        exponent("matched wave: exponent in K", "budget", "K", -1, headline="K"),
        matches("matched wave: regret / closed form, by K", "budget"),
        within("queries / 2K, by K", "budget", "queries", lambda _: (1, 1), per="allowed"),
        exponent("well: exponent in w", "well", "w", -2),
        matches("well: regret / closed form", "well"),
        well_control("well"),
        exponent("(i) SkipOGD / LoopOGD: exponent in w", _skip_over_loop("family_window"), "w", 0),
        exponent("(i) SkipOGD / LoopOGD: exponent in d", _skip_over_loop("family_dimension"), "d", 0),
        exponent("(ii) K = wd: exponent in w", "full_budget", "w", -2, slow=True),
        exceeds("(ii) K = wd: regret / floor of any learner", "full_budget", "any_learner"),
        within("(iii) the knee in K, over wd", KNEE, "crossing", lambda tol: (1 / tol.knee, tol.knee)),
        exponent("(iii) the knee over wd: exponent in w", KNEE, "w", 0, measure="crossing", slow=True),
    ],
    panels=[
        *RATE.panels,
        Panel("Matched wave, by budget", "budget", "K"),
        Panel("Well, by window", "well", "w"),
        Panel("(i) Worst of the wave family, by window", "family_window:*", "w", lines=()),
        Panel("(i) Worst of the wave family, by dimension", "family_dimension:*", "d", lines=()),
        Panel("(ii) Random phases, K = wd", "full_budget", "w", lines=("bound", "any_learner")),
        Panel("(iii) Queries against regret", "knee", "share", lines=()),
    ],
)
