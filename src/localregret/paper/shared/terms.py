"""What Theorems 2 to 6 have in common: each term of a bound has its exponent, and cannot be left out."""

import math
from collections.abc import Iterator

from localregret.evidence.check import Check
from localregret.evidence.kinds import broken_somewhere
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows
from localregret.experiments.cell import Cell
from localregret.learners.estimator import ZerothOrderLearner
from localregret.paper.shared.games import with_bounds, with_burn_in
from localregret.paper.shared.suite import (
    ABOUT_THE_SLOPE,
    ABOUT_THE_SUITE,
    beside_a_slope,
)
from localregret.streams.instances import standing_sine, stiff_wave
from localregret.streams.well import BlinkingWell

LIMITS = "Runs can show that a term is needed, up to a constant, but not that the bound holds for all losses."
WAVES_AND_RIPPLE = rf"""{ABOUT_THE_SUITE} It gives the step term, and **matched waves** give that term's constant.
A **ripple** $\sin(kx)/k^2$ with $k = \pi/\delta$ attains the bias term, because both probes return the same value.
{ABOUT_THE_SLOPE}"""
WAVE_AND_RIPPLE_SECTIONS = [f"instances#{name}" for name in ("matched-wave", "wave-family", "ripple", "standing-slope")]


def needed(term: str, rows: Rows) -> Check:
    """A control: without this term, the bound would be broken in some cell."""
    return broken_somewhere(f"the bound without its {term} term is broken", rows, f"without_{term}")


def term_panel(title: str, rows: Rows, x: str, term: str, caption: str = "") -> Panel:
    caption = caption or f"Runs that are parallel to the band of the {term} term have that term's exponent."
    return Panel(title, rows, x, lines=("bound", "printed", "restored", term, "closed_form"), caption=caption)


def on_wave_and_well(learner: ZerothOrderLearner, d: int, w: int) -> Iterator[Cell]:
    for member, stream in (("stiff wave", stiff_wave(d, w)), ("well", BlinkingWell(d))):
        yield with_bounds(with_burn_in(learner, stream, w, T=4 * w, burn_in_windows=2), member=member)


def wave_and_well_panel(rows: Rows) -> Panel:
    caption = "Each point is the worse of the stiff wave and the well, and each radius has its own bound."
    return Panel("Worst of wave and well", rows, "eta", y="regret", lines=["bound"], caption=caption)


def on_ripple(learner: ZerothOrderLearner, w: int) -> Iterator[Cell]:
    """The two probes land a whole period apart, so the learner sees no slope."""
    ripple = standing_sine(1, math.pi / learner.delta)
    play = with_burn_in(learner, ripple, w, T=2 * w)
    return beside_a_slope(with_bounds(play, closed_form=ripple.constants.L0**2))
