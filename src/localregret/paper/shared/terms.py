"""What Theorems 2 to 6 have in common: each term of a bound is attained, and cannot be left out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from localregret.evidence.check import Check
from localregret.evidence.kinds import attains, breaks, exponent, holds
from localregret.evidence.panel import Panel
from localregret.evidence.rows import Rows, where
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder
from localregret.learners.one_point import OnePointOGD
from localregret.learners.residual import ResidualOGD
from localregret.paper.shared.games import on_matched_wave, with_bounds, with_burn_in
from localregret.streams.instances import standing_sine, stiff_wave
from localregret.streams.well import BlinkingWell

LIMITS = "Runs can show that a term is needed, up to a constant, but not that the bound holds for all losses."


def needed(term: str, rows: Rows) -> list[Check]:
    """A run reaches a fair share of the term, and exceeds the bound without it."""
    return [
        attains(f"{term} term: regret / term", rows, term),
        breaks(f"the bound without its {term} term is broken", rows, f"without_{term}"),
    ]


def term_panel(title: str, rows: Rows, x: str, term: str) -> Panel:
    return Panel(title, rows, x, lines=("bound", "printed", term, "closed_form"))


@dataclass(frozen=True)
class BiasedDescent:
    """Theorems 5 and 6, whose bounds differ only in the variance term."""

    kind: type[OnePointOGD] | type[ResidualOGD]

    def grid(self, d: int, w: int, eta: float, delta: float) -> Iterator[Cell]:
        for member, stream in (("stiff wave", stiff_wave(d, w)), ("well", BlinkingWell(d))):
            yield with_bounds(with_burn_in(self.kind(eta, delta), stream, w, T=4 * w, burn_in_windows=2), member=member)

    def step(self, d: int, w: int, eta: float, delta: float) -> Cell:
        return on_matched_wave(self.kind(eta, delta), d, w)

    def bias(self, w: int, eta: float, delta: float) -> Cell:
        """The two probes land a whole period apart, so the learner sees no slope."""
        ripple = standing_sine(1, math.pi / delta)
        play = with_burn_in(self.kind(eta, delta), ripple, w, T=2 * w)
        return with_bounds(play, closed_form=ripple.constants.L0**2)

    @property
    def sweeps(self) -> dict[str, Builder]:
        return {"grid": self.grid, "step": self.step, "bias": self.bias}

    @property
    def checks(self) -> list[Check]:
        return [
            holds("regret / bound", ["grid", "step", "bias", "variance"]),
            exponent("step term: exponent in eta", "step", "eta", -1, headline="η"),
            *needed("step", where("step", "eta == eta.min()")),
            exponent("bias term: exponent in delta", "bias", "delta", 2, headline="δ"),
            *needed("bias", where("bias", "delta == delta.max()")),
        ]

    @property
    def panels(self) -> list[Panel]:
        return [
            term_panel("Step term: matched waves", "step", "eta", "step"),
            term_panel("Bias term: a ripple as fine as the probe", "bias", "delta", "bias"),
            Panel("Worst of wave and well", "grid", "eta", y="regret", lines=["bound"]),
        ]
