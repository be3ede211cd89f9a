"""What Theorems 2 to 6 have in common: each term of a bound has its exponent, and cannot be left out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from localregret.evidence.check import Check, searched
from localregret.evidence.kinds import broken_somewhere, holds, holds_as_printed, matches
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.paper.shared.games import on_matched_wave, with_bounds, with_burn_in
from localregret.paper.shared.suite import (
    SLOPE,
    SUITE,
    beside_a_slope,
    own_instance,
    term_exponent,
    worst_case,
    worst_exponent,
)
from localregret.streams.instances import standing_sine, stiff_wave
from localregret.streams.well import BlinkingWell

LIMITS = "Runs can show that a term is needed, up to a constant, but not that the bound holds for all losses."
WAVES_AND_RIPPLE = rf"""{SUITE} It gives the step term, and **matched waves** give that term's constant.
A **ripple** $\sin(kx)/k^2$ with $k = \pi/\delta$ attains the bias term, because both probes return the same value.
{SLOPE}"""
WAVE_AND_RIPPLE_SECTIONS = [f"instances#{name}" for name in ("matched-wave", "wave-family", "ripple", "standing-slope")]
BOUND_NAMES = {"printed": "printed bound", "restored": "printed bound, with its T restored"}


def both_bounds(sweeps: Sequence[str], printed: str = "printed") -> list[Check]:
    """Ours and the paper's, on the same cells."""
    return [
        searched(holds("regret / bound", sweeps)),
        searched(holds_as_printed(f"regret / {BOUND_NAMES[printed]}", sweeps, printed)),
    ]


def needed(term: str, rows: Rows) -> Check:
    return broken_somewhere(f"the bound without its {term} term is broken", rows, f"without_{term}")


def term_panel(title: str, rows: Rows, x: str, term: str, caption: str = "") -> Panel:
    caption = caption or f"Runs that are parallel to the band of the {term} term have that term's exponent."
    return Panel(title, rows, x, lines=("bound", "printed", "restored", term, "closed_form"), caption=caption)


@dataclass(frozen=True)
class BiasedDescent:
    """Theorems 5 and 6, whose bounds differ only in the variance term."""

    kind: type[OnePointOGD] | type[ResidualOGD]

    def grid(self, d: int, w: int, eta: float, delta: float) -> Iterator[Cell]:
        for member, stream in (("stiff wave", stiff_wave(d, w)), ("well", BlinkingWell(d))):
            yield with_bounds(with_burn_in(self.kind(eta, delta), stream, w, T=4 * w, burn_in_windows=2), member=member)

    def worst_step(self, d: int, w: int, eta: float, delta: float, repeats: int) -> Iterator[Cell]:
        return worst_case(self.kind(eta, delta), d, w, repeats)

    def step(self, d: int, w: int, eta: float, delta: float) -> Cell:
        return on_matched_wave(self.kind(eta, delta), d, w)

    def bias(self, w: int, eta: float, delta: float) -> Iterator[Cell]:
        """The two probes land a whole period apart, so the learner sees no slope."""
        ripple = standing_sine(1, math.pi / delta)
        play = with_burn_in(self.kind(eta, delta), ripple, w, T=2 * w)
        return beside_a_slope(with_bounds(play, closed_form=ripple.constants.L0**2))

    @property
    def sweeps(self) -> dict[str, Builder]:
        return {"grid": self.grid, "worst_step": self.worst_step, "step": self.step, "bias": self.bias}

    def checks(self, printed: str) -> list[Check]:
        return [
            *both_bounds([*self.sweeps, "variance"], printed),
            *worst_exponent("worst_step", "eta", -1, "η", "step term"),
            searched(matches("step term: worst case / closed form", "worst_step")),
            searched(needed("step", "worst_step")),
            *term_exponent("bias", "bias", "delta", 2, "δ"),
            needed("bias", "bias"),
            matches("matched wave and ripple: regret / closed form", own_instance(["step", "bias"])),
        ]

    @property
    def panels(self) -> list[Panel]:
        return [
            term_panel("Step term: worst case of the suite", "worst_step:*", "eta", "step"),
            term_panel("Step term: matched waves", "step", "eta", "step"),
            term_panel("Bias term: a ripple as fine as the probe", "bias", "delta", "bias"),
            Panel(
                "Worst of wave and well",
                "grid",
                "eta",
                y="regret",
                lines=["bound"],
                caption="Each point is the worse of the stiff wave and the well, and each radius has its own bound.",
            ),
        ]
