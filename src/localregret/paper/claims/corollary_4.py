"""Corollary 4: the rate of LoopOGD, and the paper's three remarks on it."""

import math
from collections.abc import Iterator

import numpy as np

from localregret.engine.constants import UNIT
from localregret.evidence.check import Check, searched
from localregret.evidence.claim import Claim
from localregret.evidence.kinds import crossings, exceeds, exponent, matches, within
from localregret.evidence.panel import Panel
from localregret.evidence.rows import quotient
from localregret.experiments.cell import Cell
from localregret.learners.loop import LoopOGD
from localregret.learners.skip import SkipOGD
from localregret.paper.shared.games import on_matched_wave, with_bounds, with_burn_in
from localregret.paper.shared.rates import INSTANCES, LIMITS, Rate
from localregret.paper.shared.suite import worst_case, worst_exponent, worst_panel
from localregret.paper.theory import floors
from localregret.streams.cosines import Cosines, RandomPhases
from localregret.streams.instances import direction, matched_wave
from localregret.streams.wave import TravellingWave

RATE = Rate(LoopOGD, in_w=-1, in_d=1)


def budget(d: int, w: int, K: int) -> Cell:
    return on_matched_wave(LoopOGD.tuned(UNIT, d, w, K), d, w)


def worst_budget(d: int, w: int, K: int, repeats: int) -> Iterator[Cell]:
    return worst_case(LoopOGD.tuned(UNIT, d, w, K), d, w, repeats)


def beside_skipping(d: int, w: int, repeats: int) -> Iterator[Cell]:
    yield from RATE.worst(d, w, repeats)
    skipping = next(worst_case(SkipOGD.tuned(UNIT, d, w), d, w, repeats))
    yield Cell(skipping.experiment, "one value")


def full_budget(d: int, w: int) -> Cell:
    play = with_burn_in(LoopOGD.tuned(UNIT, d, w, w * d), RandomPhases(1.0, direction(d)), w)
    return with_bounds(play, any_learner=floors.random_phases(1, 1, w))


def knee(w: int, share: float) -> Cell:
    """K = share w d, in d = 2. A matched wave runs along one axis, and random phases along the other."""
    learner = LoopOGD.tuned(UNIT, 2, w, math.ceil(share * w * 2))
    wave, (along, across) = matched_wave(2, w, learner.mean_step, amplitude=0.25), np.eye(2)
    terms = TravellingWave(0.25, wave.wavenumber * along, wave.frequency), RandomPhases(0.75, across)
    return with_bounds(with_burn_in(learner, Cosines(terms), w))


def _matched_by_skipping(sweep: str, x: str) -> Check:
    ratio = quotient(f"{sweep}:one value", sweep, "rate")
    return searched(exponent(f"(i) SkipOGD / LoopOGD: exponent in {x}", ratio, x, 0))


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
    instance=INSTANCES
    + r""" On the well LoopOGD pays only for its radius, which falls as $1/w^2$. Remark (i) compares the two
learners' worst cases. Remark (ii) uses **random
phases**, on which every learner pays at least $1/(2w^2)$ a round. Remark (iii) adds a matched wave to
random phases. The share of each sets the constant in the knee, so its scaling with $w$ is the real test.""",
    correction="""The discussion calls LoopOGD at $K = 1$ two-point OGD. It is that, one round late,
at the same rate (B8).""",
    limits=LIMITS,
    notebook="rates",
    sweeps={
        **RATE.sweeps,
        "worst_window": beside_skipping,
        "worst_dimension": beside_skipping,
        "worst_budget": worst_budget,
        "budget": budget,
        "well": RATE.well,
        "full_budget": full_budget,
        "knee": knee,
    },
    checks=[
        *RATE.checks("worst_budget", "budget", "well", "full_budget", "knee"),
        *worst_exponent("worst_budget", "K", -1, "K"),
        matches("matched wave: regret / closed form, by K", "budget"),
        matches("well: regret / closed form", "well"),
        _matched_by_skipping("worst_window", "w"),
        _matched_by_skipping("worst_dimension", "d"),
        exponent("(ii) K = wd: exponent in w", "full_budget", "w", -2, slow=True),
        exceeds("(ii) K = wd: regret / floor of any learner", "full_budget", "any_learner"),
        within("(iii) the knee in K, over wd", KNEE, "crossing", lambda tol: (1 / tol.knee, tol.knee)),
        exponent("(iii) the knee over wd: exponent in w", KNEE, "w", 0, measure="crossing", slow=True),
    ],
    panels=[
        *RATE.panels,
        worst_panel("Worst case of the suite, by budget", "worst_budget", "K"),
        Panel("Matched wave, by budget", "budget", "K"),
        Panel("Well, by window", "well", "w"),
        Panel("(ii) Random phases, K = wd", "full_budget", "w", lines=("bound", "any_learner")),
        Panel("(iii) Queries against regret", "knee", "share", lines=()),
    ],
)
