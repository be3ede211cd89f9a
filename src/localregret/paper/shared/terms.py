"""What Theorems 2 to 6 have in common: each term of a bound has its exponent, and cannot be left out."""

import math
from collections.abc import Iterator

from localregret.evidence.check import Check
from localregret.evidence.kinds import broken_somewhere
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows
from localregret.experiments.cell import Cell
from localregret.learners.estimator import ZerothOrderLearner
from localregret.paper.notation import term_name
from localregret.paper.shared.games import with_bounds, with_burn_in
from localregret.paper.shared.suite import (
    ABOUT_THE_SLOPE,
    ABOUT_THE_SUITE,
    BOUNDS_COVER_ALL_ROUNDS,
    beside_a_slope,
)
from localregret.streams.instances import standing_sine, stiff_wave
from localregret.streams.well import BlinkingWell

LIMITS = "Simulation can show that a term is needed, up to a constant, but not that the bound holds for all losses."
# The end of a finding. The exponents before it are measured after the burn-in, and these ratios are not.
UNDER_BOTH_BOUNDS = """Over all $T$ rounds, regret (the mean over seeds) was at most
<<total regret / the paper's upper bound>>% of the paper's bound, and at most <<total regret / our upper bound>>% of
ours, which a language model derived."""
ABOUT_THE_STEP_TERM = f"""{ABOUT_THE_SUITE}

We measure the step-size term's exponent on the worst case, and its constant on a **matched wave**, a travelling cosine
whose speed is matched to the learner's step size."""
ON_HARD_LOSSES = "Frozen is a learner that never moves."
ON_MATCHED_WAVES = "The loss is a travelling cosine whose speed is matched to the learner's step size."
ON_THE_WELL = "The learner starts at the minimum of a Gaussian well that shifts up or down every $w$ rounds."
ON_THE_RIPPLE = r"The loss is a sine of period $2\delta$, so the learner's queries reveal no slope."
WAVES_AND_RIPPLE = rf"""{ABOUT_THE_STEP_TERM}

The **ripple** is the fixed loss $\sin(kx)/k^2$ with $k = \pi/\delta$. It attains the bias term, because in one
dimension the learner can query only $x \pm \delta$, where its values are equal. {ABOUT_THE_SLOPE}"""
WAVE_AND_RIPPLE_SECTIONS = [f"instances#{name}" for name in ("matched-wave", "wave-family", "ripple", "standing-slope")]


def needed(term: str, rows: Rows) -> Check:
    """A control: without this term, the bound would be broken in some cell."""
    return broken_somewhere(f"total regret / our upper bound without its {term_name(term)}", rows, f"without_{term}")


def term_panel(title: str, rows: Rows, x: str, term: str, about_the_loss: str) -> Panel:
    band = f"The broad grey band is our bound's {term_name(term)}."
    caption = f"{about_the_loss} {band} {BOUNDS_COVER_ALL_ROUNDS}"
    return Panel(title, rows, x, lines=("bound", "printed", "restored", term, "closed_form"), caption=caption)


def on_wave_and_well(learner: ZerothOrderLearner, d: int, w: int) -> Iterator[Cell]:
    for member, stream in (("stiff wave", stiff_wave(d, w)), ("well", BlinkingWell(d))):
        yield with_bounds(with_burn_in(learner, stream, w, T=4 * w, burn_in_windows=2), member=member)


def wave_and_well_panel(rows: Rows) -> Panel:
    caption = """Each point is the larger of the regrets on a short travelling cosine and on a Gaussian well that shifts
up or down every $w$ rounds. Each smoothing radius has its own bound."""
    return Panel("A grid of step sizes and smoothing radii", rows, "eta", y="regret", lines=["bound"], caption=caption)


def on_ripple(learner: ZerothOrderLearner, w: int) -> Iterator[Cell]:
    """The two probes land a whole period apart, so the learner sees no slope."""
    ripple = standing_sine(1, math.pi / learner.delta)
    play = with_burn_in(learner, ripple, w, T=2 * w)
    return beside_a_slope(with_bounds(play, closed_form=ripple.constants.L0**2))
